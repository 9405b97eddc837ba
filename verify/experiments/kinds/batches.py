"""The gradient of every possible batch of a few samples, against the full gradient."""

from itertools import combinations

import numpy as np

from verify.experiments.experiment import OneNetwork, Row, numbered_rows
from verify.experiments.lab import Lab
from verify.experiments.settings import Distinct, Width, require
from verify.experiments.setup import Setup
from verify.numerics.calculus import bowl
from verify.numerics.linear import largest_gap, mean
from verify.numerics.training import gradient
from verify.table import COUNT, SCIENTIFIC, Cells, column
from verify.text import Text

MAX_SAMPLES = 12  # 924 batches of six


class Batches(OneNetwork[int]):
    corner = Text("배치 크기", "batch size")
    measures = {
        "batches": column("가능한 배치 수", "possible batches", COUNT),
        "bias": column("평균과 전체 기울기의 차", "bias", SCIENTIFIC),
        "variance": column("분산", "variance"),
        "formula": column("공식의 값", "formula"),
    }

    samples: Width
    sizes: Distinct[Width]

    def rows(self, setup: Setup) -> dict[str, Row[int]]:
        most = min(MAX_SAMPLES, setup.recipe(self.network, "network").dataset.train)
        require(2 <= self.samples <= most, f"expected 2 to {most}", "samples")
        require(max(self.sizes) <= self.samples, "a batch is larger than `samples`", "sizes")
        return numbered_rows("b", self.sizes)

    def measure(self, size: int, lab: Lab) -> Cells:
        network, train, n = lab.trained(self.network), lab.data(self.network).train, self.samples
        full = gradient(network, train.part(slice(n))).parameters

        def survey(batch_size: int) -> tuple[int, float, float]:
            """How many batches there are, and their gradients' bias and variance."""
            drift, squares = np.zeros_like(full), []
            for rows in combinations(range(n), batch_size):
                error = gradient(network, train.part(list(rows))).parameters - full
                drift += error
                squares.append(bowl(error))
            return len(squares), largest_gap(drift / len(squares), 0.0), float(mean(squares))

        (count, bias, variance), (_, _, of_one) = survey(size), survey(1)
        formula = of_one / size * (n - size) / (n - 1)
        return {"batches": count, "bias": bias, "variance": variance, "formula": formula}
