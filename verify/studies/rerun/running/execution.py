"""What one run of a document did."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from verify.studies.rerun.running.conditions import Conditions
from verify.text import Text

MAX_OUTPUT = 2_000_000  # characters of text, in one run

# As a notebook stores it. One from a script also has the `lines` of the document that made it
# and, if it is the value of a bare expression, that expression's last line as `value_at`.
Output = dict[str, Any]


class Failure(NamedTuple):
    line: int
    text: Text


@dataclass
class Execution:
    conditions: Conditions
    cells: list[list[Output]] = field(default_factory=list)  # of each cell that came to its end
    failure: Failure | None = None
    first_chance: int | None = None  # the first cell that drew from an unseeded generator
    unseeded: list[tuple[int, int]] = field(default_factory=list)  # the cells and lines that did
    installs: set[int] = field(default_factory=set)  # the cells whose `pip install` was skipped
    read: set[Path] = field(default_factory=set)  # the files and folders that it asked for

    def made_by(self, cell: int, lines: range) -> list[Output]:
        """The outputs of a script's cell that these of its lines made."""
        positions = {
            position for line in lines for position in self._positions.get((cell, line), ())
        }
        return [self.cells[cell][position] for position in sorted(positions)]

    @cached_property
    def _positions(self) -> dict[tuple[int, int], list[int]]:
        """By cell and line. A script may have a thousand comments that each ask for their own."""
        positions = defaultdict(list)
        for cell, outputs in enumerate(self.cells):
            for position, output in enumerate(outputs):
                for line in output["lines"]:
                    positions[cell, line].append(position)
        return positions
