"""Logistic regression on a network's layers: by a fixed run of descent, and to convergence."""

from functools import partial

from pydantic import Field

from verify.experiments.experiment import (
    DIMENSION,
    TEST,
    TRAIN,
    Measured,
    OneNetwork,
    Row,
    layer_rows,
)
from verify.experiments.lab import Lab
from verify.experiments.settings import Distinct, Index, Positive, Steps, require
from verify.experiments.setup import Setup, require_solvable, require_two_classes
from verify.numerics.probes import blank_probe, converge_probe, descend_probe
from verify.numerics.training import Optimiser
from verify.table import ROUGH, column
from verify.text import Text


class Probe(OneNetwork[int]):
    corner = Text("층", "layer")
    measures = {
        "dimension": DIMENSION,
        "train": TRAIN,
        "test": TEST,
        "start_loss": column("처음 손실", "starting loss", ROUGH),
        "loss": column("최종 손실", "final loss", ROUGH),
        "converged_loss": column("수렴 후 손실", "converged loss", ROUGH),
        "converged_test": column("수렴 후 따로 뗀 정확도", "converged held-out"),
    }

    layers: Distinct[Index] = Field(description="0 is the input, 1 the first hidden layer.")
    rate: Positive = 0.5
    steps: Steps = 2000
    l2: Positive = 1e-4

    def rows(self, setup: Setup) -> dict[str, Row[int]]:
        recipe = setup.recipe(self.network, "network")
        depth = len(recipe.sizes) - 2
        require(max(self.layers) <= depth, f"'{self.network}' has {depth} hidden layers", "layers")
        require_two_classes(recipe.dataset, "network")
        if any(name.startswith("converged") for name in self.shown()):
            require_solvable(max(recipe.sizes[layer] for layer in self.layers), "layers")
        return layer_rows(self.layers)

    def measure(self, layer: int, lab: Lab) -> Measured:
        network, data = lab.trained(self.network), lab.data(self.network)
        train, test = data.train.through(network, layer), data.test.through(network, layer)
        recipe, optimiser = lab.recipe(self.network), Optimiser(self.rate, self.steps, l2=self.l2)
        features = (recipe, layer) if layer else recipe.dataset
        descended = partial(
            lab.once, (features, optimiser), lambda: descend_probe(train, optimiser)
        )
        converged = partial(lab.once, (features, self.l2), lambda: converge_probe(train, self.l2))
        return {
            "dimension": network.sizes[layer],
            "train": lambda: descended().accuracy(train),
            "test": lambda: descended().accuracy(test),
            "start_loss": lambda: blank_probe(network.sizes[layer]).loss(train),
            "loss": lambda: descended().loss(train),
            "converged_loss": lambda: converged().loss(train),
            "converged_test": lambda: converged().accuracy(test),
        }
