"""One hidden layer that follows x^2 on [0, 1], inside that interval and outside it."""

import numpy as np

from verify.experiments.experiment import Experiment, Row, numbered_rows
from verify.experiments.lab import Lab
from verify.experiments.settings import Distinct, Number, Width
from verify.experiments.setup import Setup
from verify.numerics.constructions import interpolant
from verify.numerics.linear import largest_gap
from verify.table import Cells, column
from verify.text import Text


class Approximation(Experiment[int]):
    corner = Text("은닉 단위 수", "hidden units")
    measures = {
        "inside": column("구간 안의 최대 오차", "largest error inside", ".10f"),
        "outside": column("구간 밖의 오차", "error outside"),
    }

    pieces: Distinct[Width]
    outside: Number = 2.0

    def rows(self, setup: Setup) -> dict[str, Row[int]]:
        return numbered_rows("n", self.pieces)

    def measure(self, pieces: int, lab: Lab) -> Cells:
        x = np.arange(4 * pieces + 1)[:, None] / (4 * pieces)
        knots = x[::4, 0]
        network, far = interpolant(knots, knots * knots), np.array([[self.outside]])
        return {
            "inside": largest_gap(network(x), x * x),
            "outside": largest_gap(network(far), far * far),
        }
