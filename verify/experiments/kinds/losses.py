"""Softmax and the two losses on single predictions."""

import numpy as np
from pydantic import Field

from verify.experiments.experiment import Experiment, Row, named_rows
from verify.experiments.lab import Lab
from verify.experiments.settings import Case, Index, Named, Number, Positive, Share, Some, require
from verify.experiments.setup import Setup
from verify.numerics.calculus import central_difference
from verify.numerics.functions import (
    activate,
    cross_entropy,
    log,
    log_sum_exp,
    mean_squared_error,
    softmax,
)
from verify.numerics.linear import total
from verify.table import YES_NO, Cells, column
from verify.text import Text


class Prediction(Case):
    probabilities: Some[Share] = Field(min_length=2)
    target: Index
    shift: Number = Field(0.0, description="Added to every logit.")


class Losses(Experiment[Prediction]):
    corner = Text("예측", "prediction")
    measures = {
        "probability": column("정답 확률", "target's probability"),
        "sigmoid": column("로지스틱으로 구한 값", "by a sigmoid"),
        "total": column("확률의 합", "total"),
        "slope": column("소프트맥스 기울기", "softmax slope"),
        "cross_entropy": column("교차 엔트로피", "cross-entropy"),
        "squared_error": column("평균제곱오차", "mean squared error"),
        "correct": column("맞힘", "correct", YES_NO),
    }

    cases: Named[Prediction]
    h: Positive = 1e-4

    def rows(self, setup: Setup) -> dict[str, Row[Prediction]]:
        for name, case in self.cases.items():
            require(case.target < len(case.probabilities), "no such class", "cases", name, "target")
            whole = abs(total(case.probabilities) - 1) < 1e-9
            require(whole, "they must add up to 1", "cases", name, "probabilities")
        return named_rows(self.cases)

    def measure(self, case: Prediction, lab: Lab) -> Cells:
        logits = log([case.probabilities]) + case.shift
        predicted, wanted = softmax(logits), np.eye(1, logits.size, case.target)
        others = np.delete(logits, case.target, axis=1)
        slope = central_difference(lambda z: softmax(z)[0, case.target], logits, wanted, self.h)
        return {
            "probability": float(predicted[0, case.target]),
            "sigmoid": activate("sigmoid", logits[:, case.target] - log_sum_exp(others)).item(),
            "total": float(total(predicted[0])),
            "slope": float(slope),
            "cross_entropy": cross_entropy(logits, np.array([case.target])),
            "squared_error": mean_squared_error(predicted, wanted),
            "correct": int(predicted.argmax()) == case.target,
        }
