"""Layer by layer: how large the gradient is, and how many units never fire."""

from itertools import islice

import numpy as np

from verify.experiments.experiment import UNITS, Experiment, Row, layer_rows
from verify.experiments.lab import Lab
from verify.experiments.settings import Distinct, require
from verify.experiments.setup import Setup
from verify.numerics.linear import norm
from verify.numerics.network import Network
from verify.numerics.training import gradient
from verify.table import COUNT, Cells, column
from verify.text import Text, phrase


class Layers(Experiment[tuple[str, int]]):
    corner = Text("층", "layer")
    measures = {
        "units": UNITS,
        "initial": column("처음 기울기 크기", "initial gradient norm"),
        "final": column("끝 기울기 크기", "final gradient norm"),
        "dead_initial": column("처음 죽은 단위", "dead at first", COUNT),
        "dead": column("끝에 죽은 단위", "dead at the end", COUNT),
    }

    networks: Distinct[str]

    def rows(self, setup: Setup) -> dict[str, Row[tuple[str, int]]]:
        rows = {}
        for i, name in enumerate(self.networks):
            depth = len(setup.recipe(name, "networks", i).sizes) - 2
            require(depth > 0, f"'{name}' has no hidden layer", "networks", i)
            for label, layer in layer_rows(range(1, depth + 1)).values():
                full_label = phrase("{}, {}", setup.label(name), label)
                rows[f"{name}_{layer}"] = Row(full_label, (name, layer))
        return rows

    def trains(self, subject: tuple[str, int]) -> list[str]:
        return [subject[0]]

    def measure(self, subject: tuple[str, int], lab: Lab) -> Cells:
        name, layer = subject
        samples = lab.data(name).train

        def survey(network: Network) -> list[tuple[float, int]]:
            hidden = islice(network.signals(samples.inputs), 1, len(network.layers))
            dead = (int(np.count_nonzero(~signal.any(axis=0))) for signal in hidden)
            slopes = gradient(network, samples).layers
            return [(norm(w[:-1]), count) for w, count in zip(slopes, dead, strict=False)]

        before, after = lab.once(
            ("layers", lab.recipe(name)),
            lambda: (survey(lab.untrained(name)), survey(lab.trained(name))),
        )
        (initial, dead_initial), (final, dead) = before[layer - 1], after[layer - 1]
        return {
            "units": lab.recipe(name).sizes[layer],
            "initial": initial,
            "final": final,
            "dead_initial": dead_initial,
            "dead": dead,
        }
