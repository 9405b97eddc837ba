"""The kind that computes nothing."""

from pydantic import Field

from verify.engine.experiment import Experiment, Row
from verify.engine.lab import Lab
from verify.engine.registry import KINDS
from verify.engine.settings import Label, Some, require
from verify.engine.setup import Setup
from verify.table import WORDS, Cells, Column
from verify.text import Text


@KINDS.register("summary")
class Summary(Experiment[list[Text]]):
    """A table of words, for a section with nothing to compute.

    Rows: `line1`, `line2`, ..., each labelled by its first cell.

    Columns:
        text1, text2, ...: The words under each heading after the first.
    """

    header: Some[Label] = Field(description="The headings, from the first column on.")
    lines: Some[Some[Label]] = Field(description="A list of cells for each row.")

    def headings(self) -> tuple[Text, dict[str, Column]]:
        corner, *labels = self.header
        return corner, {f"text{j}": Column(label, WORDS) for j, label in enumerate(labels, 1)}

    def rows(self, setup: Setup) -> dict[str, Row[list[Text]]]:
        for i, line in enumerate(self.lines):
            fits = len(line) == len(self.header)
            require(fits, f"{len(line)} cells under {len(self.header)} headings", "lines", i)
        return {f"line{i}": Row(line[0], line[1:]) for i, line in enumerate(self.lines, 1)}

    def measure(self, words: list[Text], lab: Lab) -> Cells:
        return dict(zip(self.headings()[1], words, strict=True))
