"""Finds the line of code that printed a spot."""

import re
from collections.abc import Iterator, Sequence

from verify.files import Line
from verify.studies.rerun.judging.spots import Spot
from verify.studies.rerun.judging.watch import Watch
from verify.studies.rerun.reading.document import Document
from verify.studies.rerun.running.conditions import PLAIN
from verify.studies.rerun.running.execution import Execution

_STRING = re.compile(r"\"([^\"]*)\"|'([^']*)'")
_FIELD = re.compile(r"\{[^}]*\}|%[-+ #\d.]*[a-z]|\\[nt]")


class Printers:
    def __init__(self, document: Document, executions: Sequence[Execution]) -> None:
        self.document = document
        self._unseeded = sorted({draw for execution in executions for draw in execution.unseeded})
        self._lines = {
            line.number: (number, line)
            for number, cell in enumerate(document.cells)
            for line in cell.code
        }
        self._guesses: dict[tuple[int, str], tuple[int, Line]] = {}

    def unseeded(self, cell: int) -> list[Line]:
        """Those that had run by the end of a cell."""
        numbers = dict.fromkeys(line for drawn_in, line in self._unseeded if drawn_in <= cell)
        return [self._lines[number][1] for number in numbers if number in self._lines]

    def printer_of(self, watch: Watch, spot: Spot) -> tuple[int, Line]:
        """The cell that was running, and the line of code."""
        view = watch.views[PLAIN]
        rows = [view.partners.get(spot.position)] if spot.row else view.extras[spot.position]
        row = rows[0] or spot.row
        assert row
        cell = watch.expectation.cell
        if not self.document.is_notebook and rows[0] and row.line in self._lines:
            defined_in, line = self._lines[row.line]
            return defined_in if cell is None else cell, line
        if cell is None:
            cell = len(self.document.cells) - 1
        if (cell, row.words) not in self._guesses:
            self._guesses[cell, row.words] = cell, self._likeliest_line(cell, row.text)
        return self._guesses[cell, row.words]

    def _likeliest_line(self, cell: int, printed: str) -> Line:
        """A kernel does not say which line printed. It is the one that has most of the words."""
        cells = self.document.cells
        own = [line for line in cells[cell].code if line.text.strip()] or cells[cell].code
        own_prints = [line for line in own if "print" in line.text]
        earlier = [line for other in cells[:cell] for line in other.code if _is_inner_print(line)]
        best = max(own + earlier[::-1], key=lambda line: _shared_letters(line, printed))
        if _shared_letters(best, printed):
            return best
        unlabelled = [line for line in own_prints if not any(_labels(line))]
        return (unlabelled or own)[-1]


def _is_inner_print(line: Line) -> bool:
    return "print" in line.text and line.text.startswith((" ", "\t"))


def _labels(line: Line) -> Iterator[str]:
    for double, single in _STRING.findall(line.text):
        for words in _FIELD.split(double or single):
            if len(words.strip()) > 1:
                yield " ".join(words.split())


def _shared_letters(line: Line, printed: str) -> int:
    return sum(len(label) for label in _labels(line) if label in printed)
