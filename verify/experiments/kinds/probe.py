"""Logistic regression on a network's layers: by a fixed run of descent, and to convergence."""

from pydantic import Field

from verify.experiments.experiment import DIMENSION, TEST, TRAIN, OneNetwork, Row, layer_rows
from verify.experiments.lab import Lab
from verify.experiments.settings import Distinct, Index, Positive, Steps, require
from verify.experiments.setup import Setup, require_probe
from verify.numerics.probes import blank_probe, converge_probe, descend_probe
from verify.numerics.training import Optimiser
from verify.table import ROUGH, Cells, Value, column
from verify.text import Text


class Probe(OneNetwork[int]):
    corner = Text("층", "layer")
    measures = {
        "dimension": DIMENSION,
        "train": TRAIN,
        "test": TEST,
        "start_loss": column("처음 손실", "starting loss", ROUGH),
        "loss": column("끝 손실", "final loss", ROUGH),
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
        require_probe(recipe.dataset, max(recipe.sizes), "network")
        return layer_rows(self.layers)

    def measure(self, layer: int, lab: Lab) -> Cells:
        network, data, recipe = (
            lab.trained(self.network),
            lab.data(self.network),
            lab.recipe(self.network),
        )
        train, test = data.train.through(network, layer), data.test.through(network, layer)
        optimiser = Optimiser(self.rate, self.steps, l2=self.l2)
        features = (recipe, layer) if layer else recipe.dataset
        probe = lab.once((features, optimiser), lambda: descend_probe(train, optimiser))
        cells: dict[str, Value] = {
            "dimension": network.sizes[layer],
            "train": probe.accuracy(train),
            "test": probe.accuracy(test),
            "start_loss": blank_probe(network.sizes[layer]).loss(train),
            "loss": probe.loss(train),
        }
        if self.shown().keys() - cells.keys():
            converged = converge_probe(train, self.l2)
            cells["converged_loss"] = converged.loss(train)
            cells["converged_test"] = converged.accuracy(test)
        return cells
