"""The perceptron's mistakes against the bound (R / margin)^2, on unit vectors with no bias."""

import math

import numpy as np
from pydantic import Field

from verify.experiments.experiment import DIMENSION, Experiment, Row, named_rows
from verify.experiments.lab import Lab
from verify.experiments.settings import Case, Named, Points, Seed, Share, Width, require
from verify.experiments.setup import Setup, require_small
from verify.numerics.linear import total
from verify.numerics.logic import train_perceptron
from verify.table import COUNT, YES_NO, Cells, column
from verify.text import Text


class Cloud(Case):
    dimension: Width
    points: Points | None = Field(None, description="Left out: the orthonormal axes, all class 1.")
    margin: Share | None = None


class Convergence(Experiment[Cloud]):
    corner = Text("자료", "data")
    measures = {
        "points": column("점의 수", "points", COUNT),
        "dimension": DIMENSION,
        "margin": column("여백", "margin", ".4f"),
        "bound": column("정리의 상한", "mistake bound", ".1f"),
        "mistakes": column("고친 횟수", "mistakes", COUNT),
        "solved": column("학습 성공", "learned", YES_NO),
    }

    seed: Seed
    cases: Named[Cloud]
    epochs: Points = 100_000

    def rows(self, setup: Setup) -> dict[str, Row[Cloud]]:
        for name, case in self.cases.items():
            paired = (case.points is None) == (case.margin is None)
            require(paired, "give both `points` and `margin`, or neither", "cases", name)
            require(case.dimension > 1, "needs at least two dimensions", "cases", name)
            require_small([case.dimension], case.points or case.dimension, "cases", name)
        return named_rows(self.cases)

    def measure(self, case: Cloud, lab: Lab) -> Cells:
        if case.points is None or case.margin is None:
            margin = 1 / math.sqrt(case.dimension)
            points, labels = np.eye(case.dimension), np.ones(case.dimension, np.int64)
        else:
            # The hardest cloud: every point lies exactly on the margin, to one side or the other.
            rng, margin = lab.generator(self.seed), case.margin
            labels = rng.integers(0, 2, case.points)
            rest = rng.standard_normal((case.points, case.dimension - 1))
            rest *= np.sqrt((1 - margin * margin) / total(rest * rest, axis=1))[:, None]
            points = np.column_stack([margin * (2 * labels - 1), rest])
        run = train_perceptron(points, labels, self.epochs)
        return {
            "points": len(points),
            "dimension": case.dimension,
            "margin": margin,
            "bound": 1 / margin / margin,
            "mistakes": run.mistakes,
            "solved": run.converged,
        }
