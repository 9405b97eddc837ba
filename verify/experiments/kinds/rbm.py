"""A restricted Boltzmann machine learns a few patterns, and its exact likelihood is watched."""

from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from verify.experiments.experiment import Experiment, Row, numbered_rows
from verify.experiments.lab import Lab
from verify.experiments.settings import (
    Bit,
    Distinct,
    FewSteps,
    NotNegative,
    Positive,
    Seed,
    Settings,
    Width,
    require,
)
from verify.experiments.setup import Setup
from verify.numerics.boltzmann import Machine, train_machine
from verify.numerics.functions import log
from verify.numerics.linear import Floats
from verify.table import Cells, column
from verify.text import Text

Pattern = Annotated[list[Bit], Field(min_length=1, max_length=12)]


class MachineSettings(Settings):
    patterns: Distinct[Pattern] = Field(min_length=2, max_length=64)
    copies: Width = Field(le=256, description="Of each pattern, in the machine's data.")
    hidden: Width = Field(le=8)
    deviation: NotNegative
    rate: Positive
    seed: Seed

    @model_validator(mode="after")
    def _even(self) -> Self:
        even = len({len(pattern) for pattern in self.patterns}) == 1
        require(even, "the patterns differ in length", "patterns")
        return self

    def data(self) -> Floats:
        return np.array(self.patterns * self.copies, np.float64)

    def trained(self, steps: int, lab: Lab) -> Machine:
        def learn() -> Machine:
            rng, shape = lab.generator(self.seed), (len(self.patterns[0]), self.hidden)
            couplings = lab.nudged(self.deviation * rng.standard_normal(shape))
            return train_machine(self.data(), couplings, self.rate, steps, rng)

        return lab.once((repr(self), steps, lab.variation), learn)


class Rbm(Experiment[int]):
    corner = Text("걸음 수", "steps")
    measures = {
        "likelihood": column("정확한 로그 가능도", "exact log-likelihood"),
        "best": column("가능한 최댓값", "best possible"),
    }

    machine: MachineSettings
    steps: Distinct[FewSteps]

    def rows(self, setup: Setup) -> dict[str, Row[int]]:
        return numbered_rows("t", self.steps)

    def measure(self, steps: int, lab: Lab) -> Cells:
        return {
            "likelihood": self.machine.trained(steps, lab).log_likelihood(self.machine.data()),
            "best": -float(log(len(self.machine.patterns))),
        }
