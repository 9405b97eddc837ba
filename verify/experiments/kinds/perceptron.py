"""The perceptron on truth tables, beside the best that any line can do."""

from typing import Annotated

import numpy as np
from pydantic import Field

from verify.experiments.experiment import Experiment, Row, named_rows
from verify.experiments.lab import Lab
from verify.experiments.settings import Case, Named, Points, Truth
from verify.experiments.setup import Setup
from verify.numerics import logic
from verify.numerics.linear import matmul, with_ones
from verify.table import COUNT, YES_NO, Cells, column
from verify.text import Text


class Function(Case):
    truth: Annotated[Truth, Field(max_length=16)]


class Perceptron(Experiment[Function]):
    corner = Text("함수", "function")
    measures = {
        "solved": column("학습 성공", "learned", YES_NO),
        "correct": column("맞힌 개수", "correct", COUNT),
        "best": column("직선의 최대 정답 수", "best of any line", COUNT),
        "mistakes": column("고친 횟수", "mistakes", COUNT),
        "bound": column("정리의 상한", "mistake bound", ".6g"),
    }

    functions: Named[Function]
    epochs: Points = 2000

    def rows(self, setup: Setup) -> dict[str, Row[Function]]:
        return named_rows(self.functions)

    def measure(self, function: Function, lab: Lab) -> Cells:
        points = with_ones(logic.corners(len(function.truth)))
        run = logic.train_perceptron(points, np.array(function.truth, np.int64), self.epochs)
        scores = matmul(points, run.weights[:, None])[:, 0]
        signed = logic.signed_points(function.truth)
        proof = logic.decide(signed)
        bound = float(proof.mistake_bound(signed)) if isinstance(proof, logic.Separator) else None
        return {
            "solved": run.converged,
            "correct": int(np.count_nonzero((scores > 0) == function.truth)),
            "best": logic.most_correct(signed),
            "mistakes": run.mistakes,
            "bound": bound,
        }
