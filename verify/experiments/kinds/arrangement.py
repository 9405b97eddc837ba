"""The most regions that n lines can make: by formula, and counted on lines that attain it."""

from typing import Annotated

import numpy as np
from pydantic import Field

from verify.experiments.experiment import Experiment, Row, numbered_rows
from verify.experiments.lab import Lab
from verify.experiments.settings import Distinct, InDecimal
from verify.experiments.setup import Setup
from verify.numerics.network import Network, make_layer
from verify.numerics.regions import count_regions, one_layer_bound
from verify.table import COUNT, Cells, column
from verify.text import Text


class Arrangement(Experiment[int]):
    corner = Text("직선 수", "lines")
    measures = {
        "bound": column("최대 조각 수", "most regions", COUNT),
        "increase": column("윗줄보다 늘어난 수", "more than above", COUNT),
        "counted": column("직접 센 조각 수", "counted", COUNT),
    }

    lines: Distinct[Annotated[int, Field(ge=1, le=1024), InDecimal]]

    def rows(self, setup: Setup) -> dict[str, Row[int]]:
        return numbered_rows("n", self.lines)

    def measure(self, lines: int, lab: Lab) -> Cells:
        above = self.lines[: self.lines.index(lines)]
        # Tangents to y = x^2: no two are parallel, no three meet, and all cross inside the box.
        t = (2 * np.arange(lines) + 1) / lines - 1
        tangents = make_layer([2 * t, -np.ones(lines)], -t * t)
        return {
            "bound": one_layer_bound(lines),
            "increase": one_layer_bound(lines) - one_layer_bound(above[-1]) if above else None,
            "counted": count_regions(Network([tangents, np.zeros((lines + 1, 1))]), -1.0, 1.0),
        }
