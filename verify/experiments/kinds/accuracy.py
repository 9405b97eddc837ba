"""How well trained networks classify."""

from collections.abc import Callable

import numpy as np
from pydantic import Field

from verify.experiments.experiment import PARAMETERS, TEST, TRAIN, UNITS, PerNetwork, Row
from verify.experiments.lab import Lab
from verify.experiments.settings import Distinct
from verify.experiments.setup import Setup
from verify.numerics.linear import largest_gap
from verify.table import COUNT, SCIENTIFIC, Cells, Value, column


class Accuracy(PerNetwork):
    measures = {
        "hidden_layers": column("은닉층 수", "hidden layers", COUNT),
        "layers": column("가중치 층 수", "weight layers", COUNT),
        "units": UNITS,
        "parameters": PARAMETERS,
        "samples_seen": column("본 표본 수", "samples seen", COUNT),
        "loss": column("학습 손실", "train loss"),
        "train": TRAIN,
        "test": TEST,
        "majority_train": column("다수결(학습)", "majority (train)"),
        "majority_test": column("다수결(따로 뗀)", "majority (held-out)"),
        "merged_gap": column("합친 행렬과의 차", "gap to merged matrix", SCIENTIFIC),
    }

    columns: Distinct[str] = Field(["parameters", "train", "test"])
    twins: list[str] = Field([], description="Networks whose one-ulp twins the report draws.")

    def rows(self, setup: Setup) -> dict[str, Row[str]]:
        for i, name in enumerate(self.twins):
            setup.recipe(name, "twins", i)
        return super().rows(setup)

    def measure(self, name: str, lab: Lab) -> Cells:
        network, data, optimiser = lab.trained(name), lab.data(name), lab.recipe(name).optimiser
        commonest = np.bincount(data.train.labels).argmax()
        inputs = data.all.inputs
        available: dict[str, Callable[[], Value]] = {  # each is computed only if it is shown
            "hidden_layers": lambda: len(network.layers) - 1,
            "layers": lambda: len(network.layers),
            "units": lambda: network.units,
            "parameters": lambda: len(network.parameters),
            "samples_seen": lambda: optimiser.steps * optimiser.batch_size(len(data.train.labels)),
            "loss": lambda: network.loss(data.train),
            "train": lambda: network.accuracy(data.train),
            "test": lambda: network.accuracy(data.test),
            "majority_train": lambda: data.train.share(commonest),
            "majority_test": lambda: data.test.share(commonest),
            "merged_gap": lambda: largest_gap(network(inputs), network.merged()(inputs)),
        }
        return {column: available[column]() for column in self.columns}
