"""Gradient descent on x0^2 + x1^2, by numerical gradients."""

import numpy as np
from pydantic import Field

from verify.experiments.experiment import Experiment, Row, named_rows
from verify.experiments.lab import Lab
from verify.experiments.settings import Case, FewSteps, Named, Number, Positive, require
from verify.experiments.setup import Setup
from verify.numerics.calculus import bowl, descend_numerically, resolves
from verify.table import Cells, column
from verify.text import Text


class Walk(Case):
    rate: Positive
    steps: FewSteps


class Descent(Experiment[Walk]):
    corner = Text("학습률과 걸음 수", "rate and steps")
    measures = {
        "x0": column("x0", "x0"),
        "x1": column("x1", "x1"),
        "value": column("함숫값", "value"),
    }

    start: list[Number] = Field(min_length=2, max_length=2)
    cases: Named[Walk]
    h: Positive = 1e-4

    def rows(self, setup: Setup) -> dict[str, Row[Walk]]:
        require(resolves(self.h, np.array(self.start)), "too far out for this `h`", "start")
        return named_rows(self.cases)

    def measure(self, walk: Walk, lab: Lab) -> Cells:
        end = descend_numerically(bowl, np.array(self.start), walk.rate, walk.steps, self.h)
        return {"x0": float(end[0]), "x1": float(end[1]), "value": bowl(end)}
