"""Layer by layer: how large the gradient is, and how many units never fire."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

import numpy as np

from verify.experiments.experiment import UNITS, Experiment, Measured, Row, layer_rows
from verify.experiments.lab import Lab
from verify.experiments.settings import Distinct, require
from verify.experiments.setup import Setup
from verify.numerics.linear import norm
from verify.numerics.network import Network, Samples
from verify.numerics.training import gradient
from verify.table import COUNT, column
from verify.text import Text, phrase


class Layers(Experiment[tuple[str, int]]):
    corner = Text("층", "layer")
    measures = {
        "units": UNITS,
        "initial": column("기울기 크기(학습 전)", "initial gradient norm"),
        "final": column("기울기 크기(학습 후)", "final gradient norm"),
        "dead_initial": column("죽은 단위(학습 전)", "dead at first", COUNT),
        "dead": column("죽은 단위(학습 후)", "dead at the end", COUNT),
    }

    networks: Distinct[str]

    def rows(self, setup: Setup) -> dict[str, Row[tuple[str, int]]]:
        rows, labels = {}, setup.labels(self.networks, "networks")
        for i, name in enumerate(self.networks):
            depth = len(setup.recipe(name).sizes) - 2
            require(depth > 0, f"'{name}' has no hidden layer", "networks", i)
            for label, layer in layer_rows(range(1, depth + 1)).values():
                full_label = phrase("{}, {}", labels[name], label)
                rows[f"{name}_{layer}"] = Row(full_label, (name, layer))
        return rows

    def trains(self, subject: tuple[str, int]) -> list[str]:
        return [subject[0]]

    def measure(self, subject: tuple[str, int], lab: Lab) -> Measured:
        name, layer = subject
        recipe, samples = lab.recipe(name), lab.data(name).train

        def health(state: Callable[[str], Network]) -> _Health:
            key = ("health", recipe, state.__name__)
            return lab.once(key, lambda: _survey(state(name), samples))[layer - 1]

        return {
            "units": recipe.sizes[layer],
            "initial": lambda: health(lab.untrained).gradient_norm,
            "final": lambda: health(lab.trained).gradient_norm,
            "dead_initial": lambda: health(lab.untrained).dead,
            "dead": lambda: health(lab.trained).dead,
        }


class _Health(NamedTuple):
    gradient_norm: float
    dead: int


def _survey(network: Network, samples: Samples) -> list[_Health]:
    hidden = islice(network.signals(samples.inputs), 1, len(network.layers))
    return [
        _Health(norm(slopes[:-1]), int(np.count_nonzero(~signal.any(axis=0))))
        for slopes, signal in zip(gradient(network, samples).layers[:-1], hidden, strict=True)
    ]
