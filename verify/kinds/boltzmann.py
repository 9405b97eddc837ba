"""Kinds about restricted Boltzmann machines."""

from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from verify.engine.experiment import Experiment, Row, accuracy, numbered_rows
from verify.engine.lab import Lab
from verify.engine.registry import KINDS
from verify.engine.settings import (
    Bit,
    Distinct,
    FewSteps,
    NotNegative,
    Positive,
    Proportion,
    Seed,
    Settings,
    Width,
    require,
)
from verify.engine.setup import Setup
from verify.numerics.boltzmann import Machine, train_machine
from verify.numerics.draws import normal
from verify.numerics.functions import log
from verify.numerics.linear import Floats
from verify.numerics.network import Network, Samples
from verify.numerics.training import Optimiser, train
from verify.table import Cells, column
from verify.text import Text

Pattern = Annotated[list[Bit], Field(min_length=1, max_length=12)]


class MachineSettings(Settings):
    patterns: Distinct[Pattern] = Field(min_length=2, max_length=64)
    copies: Width = Field(le=256, description="Of each pattern, in the machine's data.")
    hidden: Width = Field(le=8)
    deviation: NotNegative = Field(description="Of the initial weights.")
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
            rng = lab.generator(self.seed)
            shape = (len(self.patterns[0]), self.hidden)
            couplings = lab.nudged(self.deviation * normal(rng, shape))
            return train_machine(self.data(), couplings, self.rate, steps, rng)

        return lab.once((repr(self), steps, lab.reseed, lab.nudge), learn)


@KINDS.register("rbm")
class Rbm(Experiment[int]):
    """A restricted Boltzmann machine learns a few patterns, and its exact likelihood is watched.

    Rows: `t0`, `t10`, ..., one for each of the `steps`.

    Columns:
        likelihood: The mean log-probability of the patterns, summed over all states, not sampled.
        best: What a machine that gave only these patterns, equally often, would score.
    """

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


@KINDS.register("pretraining")
class Pretraining(Experiment[int]):
    """A sigmoid network that starts from an RBM's weights, against one started at random.

    Rows: `t0`, `t10`, ..., one for each of the `steps`.

    Columns:
        random_loss: Held-out loss from a random start.
        rbm_loss: Held-out loss when the hidden layer starts from the RBM.
        random: Held-out accuracy from a random start.
        rbm: Held-out accuracy when the hidden layer starts from the RBM.
    """

    corner = Text("지도 학습 걸음 수", "supervised steps")
    measures = {
        "random_loss": column("무작위: 손실", "random: loss"),
        "rbm_loss": column("RBM: 손실", "RBM: loss"),
        "random": column("무작위: 정확도", "random: accuracy"),
        "rbm": column("RBM: 정확도", "RBM: accuracy"),
    }

    machine: MachineSettings
    machine_steps: FewSteps = Field(description="How long the RBM trains first.")
    seed: Seed
    train: Width = Field(description="How many labelled samples.")
    test: Width = Field(description="How many held-out samples.")
    flip: Proportion = Field(
        description="The task: name the pattern after bits flip at this chance."
    )
    rate: Positive
    steps: Distinct[FewSteps]

    def rows(self, setup: Setup) -> dict[str, Row[int]]:
        return numbered_rows("t", self.steps)

    def measure(self, steps: int, lab: Lab) -> Cells:
        rng = lab.generator(self.seed)
        patterns = np.array(self.machine.patterns, np.float64)
        classes, visible = patterns.shape
        labels = rng.integers(0, classes, self.train + self.test)
        flips = rng.random((len(labels), visible)) < self.flip
        noisy = Samples(np.abs(patterns[labels] - flips), labels)
        lessons, held_out = noisy.part(slice(self.train)), noisy.part(slice(self.train, None))

        drawn = Network.random([visible, self.machine.hidden, classes], rng, "sigmoid", "xavier")
        encoder = self.machine.trained(self.machine_steps, lab).encoder
        cells = {}
        for name, first in {"random": drawn.layers[0], "rbm": encoder}.items():
            start = Network([lab.nudged(first), drawn.layers[1]], "sigmoid")
            network = train(start, lessons, Optimiser(self.rate, steps))
            cells[f"{name}_loss"] = network.loss(held_out)
            cells[name] = accuracy(network, held_out)
        return cells
