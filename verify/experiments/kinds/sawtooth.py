"""One tooth composed with itself: two more units double the pieces."""

from typing import Annotated

from pydantic import Field

from verify.experiments.experiment import UNITS, Experiment, Row, numbered_rows
from verify.experiments.lab import Lab
from verify.experiments.settings import Distinct, InDecimal
from verify.experiments.setup import Setup
from verify.numerics.constructions import chain, linear, sawtooth
from verify.numerics.regions import count_regions
from verify.table import COUNT, Cells, column
from verify.text import Text


class Sawtooth(Experiment[int]):
    corner = Text("합성 횟수", "levels")
    measures = {
        "units": UNITS,
        "pieces": column("직접 센 조각 수", "pieces counted", COUNT),
        "flat_units": column("한 층이라면 최소 단위 수", "fewest units in one layer", COUNT),
    }

    levels: Distinct[Annotated[int, Field(ge=1, le=20), InDecimal]]

    def rows(self, setup: Setup) -> dict[str, Row[int]]:
        return numbered_rows("k", self.levels)

    def measure(self, levels: int, lab: Lab) -> Cells:
        network = chain(linear([[1], [0]]), sawtooth(levels))  # on the plane, ignoring y
        pieces = count_regions(network, 0.0, 1.0)
        # In a single layer each unit bends the graph once.
        return {"units": network.units, "pieces": pieces, "flat_units": pieces - 1}
