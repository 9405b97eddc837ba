"""How well trained networks classify."""

from functools import partial

import numpy as np
from pydantic import Field

from verify.experiments.experiment import PARAMETERS, TEST, TRAIN, UNITS, Measured, PerNetwork, Row
from verify.experiments.lab import Lab
from verify.experiments.settings import Distinct
from verify.experiments.setup import Setup
from verify.numerics.linear import largest_gap
from verify.numerics.network import count_parameters
from verify.table import COUNT, SCIENTIFIC, YES_NO, column


class Accuracy(PerNetwork):
    measures = {
        "hidden_layers": column("은닉층 수", "hidden layers", COUNT),
        "layers": column("가중치 층 수", "weight layers", COUNT),
        "units": UNITS,
        "parameters": PARAMETERS,
        "samples_seen": column("사용한 표본 수", "samples seen", COUNT),
        "diverged": column("발산 여부", "diverged", YES_NO),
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
        setup.labels(self.twins, "twins")
        return super().rows(setup)

    def measure(self, name: str, lab: Lab) -> Measured:
        recipe, data, network = lab.recipe(name), lab.data(name), partial(lab.trained, name)
        commonest = np.bincount(data.train.labels).argmax()
        inputs = data.all.inputs
        return {
            "hidden_layers": len(recipe.sizes) - 2,
            "layers": len(recipe.sizes) - 1,
            "units": sum(recipe.sizes[1:-1]),
            "parameters": count_parameters(recipe.sizes),
            "samples_seen": recipe.samples_seen,
            "diverged": lab.diverges(name),
            "loss": lambda: network().loss(data.train),
            "train": lambda: network().accuracy(data.train),
            "test": lambda: network().accuracy(data.test),
            "majority_train": data.train.share(commonest),
            "majority_test": data.test.share(commonest),
            "merged_gap": lambda: largest_gap(network()(inputs), network().merged()(inputs)),
        }
