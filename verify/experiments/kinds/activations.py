"""Each activation's value and slope, and that slope against a central difference."""

from typing import get_args

import numpy as np

from verify.experiments.experiment import Experiment, Row
from verify.experiments.lab import Lab
from verify.experiments.settings import Positive
from verify.experiments.setup import Setup
from verify.numerics.functions import Activation, activate, slope
from verify.numerics.linear import largest_gap
from verify.table import SCIENTIFIC, Cells, Column, column
from verify.text import Text


class Activations(Experiment[Activation]):
    at: Positive = 1.0
    h: Positive = 1e-4

    def headings(self) -> tuple[Text, dict[str, Column]]:
        places = {"left": f"{-self.at:g}", "zero": "0", "right": f"{self.at:g}"}
        return Text("활성함수", "activation"), {
            **{name: Column(Text.same(f"f({x})")) for name, x in places.items()},
            **{f"slope_{name}": Column(Text.same(f"f'({x})")) for name, x in places.items()},
            "error": column("차분과의 차", "gap to difference", SCIENTIFIC),
        }

    def rows(self, setup: Setup) -> dict[str, Row[Activation]]:
        return {name: Row(Text.same(name), name) for name in get_args(Activation)}

    def measure(self, name: Activation, lab: Lab) -> Cells:
        x = np.array([-self.at, 0.0, self.at])
        slopes = slope(name, x)
        differences = (activate(name, x + self.h) - activate(name, x - self.h)) / (2 * self.h)
        error = largest_gap(slopes[::2], differences[::2])  # not at zero, where some have a kink
        values = [*activate(name, x).tolist(), *slopes.tolist(), error]
        return dict(zip(self.headings()[1], values, strict=True))
