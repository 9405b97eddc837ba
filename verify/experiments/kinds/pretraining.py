"""A sigmoid network that starts from an RBM's weights, against the same one started at random."""

import numpy as np
from pydantic import Field

from verify.experiments.experiment import Experiment, Row, numbered_rows
from verify.experiments.kinds.rbm import MachineSettings
from verify.experiments.lab import Lab
from verify.experiments.settings import Distinct, FewSteps, Positive, Seed, Share, Width
from verify.experiments.setup import Setup
from verify.numerics.network import Network, Samples
from verify.numerics.training import Optimiser, train
from verify.table import Cells, column
from verify.text import Text


class Pretraining(Experiment[int]):
    corner = Text("지도 학습 걸음 수", "supervised steps")
    measures = {
        "random_loss": column("무작위: 손실", "random: loss"),
        "rbm_loss": column("RBM: 손실", "RBM: loss"),
        "random": column("무작위: 정확도", "random: accuracy"),
        "rbm": column("RBM: 정확도", "RBM: accuracy"),
    }

    machine: MachineSettings
    machine_steps: FewSteps
    seed: Seed
    train: Width
    test: Width
    flip: Share = Field(description="The task: name the pattern after bits flip at this chance.")
    rate: Positive
    steps: Distinct[FewSteps]

    def rows(self, setup: Setup) -> dict[str, Row[int]]:
        return numbered_rows("t", self.steps)

    def measure(self, steps: int, lab: Lab) -> Cells:
        rng, patterns = lab.generator(self.seed), np.array(self.machine.patterns, np.float64)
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
            cells[f"{name}_loss"], cells[name] = network.loss(held_out), network.accuracy(held_out)
        return cells
