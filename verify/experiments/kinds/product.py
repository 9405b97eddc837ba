"""Multiplication from sawtooth squares: each level quarters the error."""

from typing import Annotated

import numpy as np
from pydantic import Field

from verify.experiments.experiment import UNITS, Experiment, Row, numbered_rows
from verify.experiments.lab import Lab
from verify.experiments.settings import Distinct, InDecimal
from verify.experiments.setup import Setup
from verify.numerics.constructions import multiplier, square
from verify.numerics.linear import largest_gap
from verify.table import ALL_DIGITS, Cells, column
from verify.text import Text


class Product(Experiment[int]):
    corner = Text("톱니 단계", "levels")
    measures = {
        "units": UNITS,
        "square_error": column("제곱의 최대 오차", "largest error of the square", ALL_DIGITS),
        "product_error": column("곱의 최대 오차", "largest error of the product", ALL_DIGITS),
    }

    levels: Distinct[Annotated[int, Field(ge=1, le=8), InDecimal]]

    def rows(self, setup: Setup) -> dict[str, Row[int]]:
        return numbered_rows("m", self.levels)

    def measure(self, levels: int, lab: Lab) -> Cells:
        # The grid holds the middle of every piece, where the error peaks.
        x = np.arange((2 << levels) + 1) / (2 << levels)
        pairs = np.column_stack([np.repeat(x, len(x)), np.tile(x, len(x))])
        network = multiplier(levels)
        return {
            "units": network.units,
            "square_error": largest_gap(square(levels)(x[:, None])[:, 0], x * x),
            "product_error": largest_gap(network(pairs)[:, 0], pairs[:, 0] * pairs[:, 1]),
        }
