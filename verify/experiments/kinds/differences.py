"""Slopes of x0^2 + x1^2 + ... along a direction, by differences and exactly."""

import numpy as np
from pydantic import Field

from verify.experiments.experiment import Experiment, Row, named_rows
from verify.experiments.lab import Lab
from verify.experiments.settings import Case, Named, Number, Positive, Some, require
from verify.experiments.setup import Setup
from verify.numerics.calculus import bowl, central_difference
from verify.numerics.linear import total
from verify.table import ALL_DIGITS, Cells, column
from verify.text import Text


class Slope(Case):
    at: Some[Number]
    direction: Some[Number] = Field(description="An axis gives a partial derivative.")


class Differences(Experiment[Slope]):
    corner = Text("미분", "derivative")
    measures = {
        "exact": column("참값", "exact"),
        "central": column("중앙 차분", "central difference", ALL_DIGITS),
        "forward": column("전진 차분", "forward difference"),
    }

    cases: Named[Slope]
    h: Positive = 1e-4

    def rows(self, setup: Setup) -> dict[str, Row[Slope]]:
        for name, case in self.cases.items():
            require(
                len(case.at) == len(case.direction),
                "not as long as `at`",
                "cases",
                name,
                "direction",
            )
        return named_rows(self.cases)

    def measure(self, case: Slope, lab: Lab) -> Cells:
        x, direction = np.array(case.at), np.array(case.direction)
        return {
            "exact": float(total(2 * x * direction)),
            "central": central_difference(bowl, x, direction, self.h),
            "forward": (bowl(x + self.h * direction) - bowl(x)) / self.h,
        }
