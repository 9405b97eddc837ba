"""The kind that reruns wrong listings."""

from typing import Literal

import numpy as np
from pydantic import Field

from verify.engine.experiment import Experiment, Row, named_rows
from verify.engine.lab import Lab
from verify.engine.registry import KINDS
from verify.engine.settings import FewSteps, Index, Labelled, Named, Number, Positive, Some, require
from verify.engine.setup import Setup
from verify.numerics.calculus import bowl, descend_numerically, numerical_gradient
from verify.numerics.functions import activate, cross_entropy, log, slope, softmax
from verify.numerics.linear import Floats, total
from verify.table import Cells, column
from verify.text import Text

LOG_GUARD = 1e-7  # what such listings add to a probability before taking its logarithm
LEAK_CONSTANT = 0.001
Slip = Literal[
    "descent_assigns",
    "relu_equality",
    "entropy_adds_label",
    "entropy_times_index",
    "integer_gradient",
    "softmax_whole_batch",
    "step_swapped",
    "leak_constant",
    "leak_zero",
]


class Example(Labelled):
    mistake: Slip
    input: Some[Number]
    index: Index = Field(0, description="The class, or the coordinate that is shown.")


@KINDS.register("mistakes")
class Mistakes(Experiment[Example]):
    """Slips that are common in study notes, each run beside the right computation.

    `descent_assigns` assigns each step where it should subtract it, on (x - 1)^2. `relu_equality`
    tests x == 0 for x <= 0. `entropy_adds_label` adds the one-hot label to the logarithms, and
    `entropy_times_index` multiplies the loss by the class index. `integer_gradient` takes
    differences in an integer array. `softmax_whole_batch` normalises two rows together, and shows
    one row's total. `step_swapped` exchanges the step's two cases. Below zero, `leak_constant`
    gives a constant, whose slope is shown, and `leak_zero` gives zero.

    Rows: the `cases`, by name.

    Columns:
        wrong: What the computation gives with the slip.
        right: What it gives without.
    """

    corner = Text("실수", "mistake")
    measures = {"wrong": column("틀린 값", "wrong"), "right": column("옳은 값", "right")}

    cases: Named[Example]
    h: Positive = Field(1e-4, description="The step of a finite difference.")
    rate: Positive = Field(0.1, description="For `descent_assigns`.")
    steps: FewSteps = Field(100, description="For `descent_assigns`.")

    def rows(self, setup: Setup) -> dict[str, Row[Example]]:
        for name, case in self.cases.items():
            require(case.index < len(case.input), "past the end of `input`", "cases", name, "index")
            sound = "entropy" not in case.mistake or min(case.input) > 0
            require(sound, "probabilities must be above 0", "cases", name, "input")
        return named_rows(self.cases)

    def measure(self, case: Example, lab: Lab) -> Cells:
        slip = {
            "descent_assigns": self._descent_assigns,
            "relu_equality": self._relu_equality,
            "entropy_adds_label": self._entropy_adds_label,
            "entropy_times_index": self._entropy_times_index,
            "integer_gradient": self._integer_gradient,
            "softmax_whole_batch": self._softmax_whole_batch,
            "step_swapped": self._step_swapped,
            "leak_constant": self._leak_constant,
            "leak_zero": self._leak_zero,
        }[case.mistake]
        wrong, right = slip(np.array(case.input), case.index)
        return {"wrong": float(wrong), "right": float(right)}

    def _descent_assigns(self, start: Floats, i: int) -> tuple[float, float]:
        def f(x: Floats) -> float:
            return bowl(x - 1)

        x = start
        for _ in range(self.steps):
            x = -self.rate * numerical_gradient(f, x, self.h)
        return x[i], descend_numerically(f, start, self.rate, self.steps, self.h)[i]

    def _relu_equality(self, x: Floats, i: int) -> tuple[float, float]:
        return np.where(x == 0, 0, x)[i], activate("relu", x)[i]

    def _entropy_adds_label(self, p: Floats, label: int) -> tuple[float, float]:
        return -total(np.eye(len(p))[label] + log(p + LOG_GUARD)), _entropy(p, label)

    def _entropy_times_index(self, p: Floats, label: int) -> tuple[float, float]:
        return -label * log(p + LOG_GUARD)[label], _entropy(p, label)

    def _integer_gradient(self, x: Floats, i: int) -> tuple[float, float]:
        # An integer array cuts the fraction off whatever is stored in it.
        wrong = np.trunc(numerical_gradient(lambda y: bowl(np.trunc(y)), x, self.h))
        return wrong[i], numerical_gradient(bowl, x, self.h)[i]

    def _softmax_whole_batch(self, logits: Floats, _: int) -> tuple[float, float]:
        """The sum of the first row, in a batch that holds the logits twice."""
        batch = np.array([logits, logits])
        return total(softmax(batch.reshape(1, -1))[0, : len(logits)]), total(softmax(batch)[0])

    def _step_swapped(self, x: Floats, i: int) -> tuple[float, float]:
        return np.where(x > 0, 0, 1)[i], activate("step", x)[i]

    def _leak_constant(self, x: Floats, i: int) -> tuple[float, float]:
        """The slope, where a leaky ReLU gives a small constant below zero."""
        slopes = numerical_gradient(lambda y: y[i] if y[i] > 0 else LEAK_CONSTANT, x, self.h)
        return slopes[i], slope("leaky_relu", x)[i]

    def _leak_zero(self, x: Floats, i: int) -> tuple[float, float]:
        return np.where(x * 0.01 <= 0, 0, x)[i], activate("leaky_relu", x)[i]


def _entropy(probabilities: Floats, label: int) -> float:
    return cross_entropy(log([probabilities]), np.array([label]))
