"""What an experiment returns: named rows and columns of typed values."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from verify.text import Text

Value = bool | int | float | Text | None
Cells = Mapping[str, Value]

WORDS, YES_NO, COUNT = "words", "yes/no", "d"
FIXED, ROUGH, SCIENTIFIC, ALL_DIGITS = ".6f", ".3f", ".2e", ""

DIVERGED = Text("발산", "diverged")
YES, NO = Text("예", "yes"), Text("아니요", "no")
_NOTHING = Text.same("-")


class Cell(NamedTuple):
    row: str
    column: str

    def __str__(self) -> str:
        return f"{self.row}.{self.column}"


@dataclass(frozen=True)
class Column:
    label: Text
    style: str = FIXED  # WORDS, YES_NO or a format specification

    def show(self, value: Value) -> Text:
        if value is None:
            return _NOTHING
        if isinstance(value, Text):
            return value
        if self.style == YES_NO:
            return YES if value else NO
        # "z" keeps the minus sign off a value that rounds to zero.
        return Text.same(format(value, self.style if self.style == COUNT else "z" + self.style))


def column(ko: str, en: str, style: str = FIXED) -> Column:
    return Column(Text(ko, en), style)


@dataclass(frozen=True)
class Table:
    corner: Text
    columns: Mapping[str, Column]
    rows: Mapping[str, Text]
    cells: Mapping[str, Cells]  # by row, then by column; a cell that is left out is empty

    @classmethod
    def of_words(cls, headings: list[Text], lines: list[list[Text]]) -> "Table":
        corner, *labels = headings
        columns = {str(j): Column(label, WORDS) for j, label in enumerate(labels)}
        cells = {str(i): dict(zip(columns, line[1:], strict=True)) for i, line in enumerate(lines)}
        return cls(corner, columns, {str(i): line[0] for i, line in enumerate(lines)}, cells)

    def __getitem__(self, cell: Cell) -> Value:
        return self.cells.get(cell.row, {}).get(cell.column)

    def filled(self) -> Iterator[tuple[Cell, Value]]:
        cells = (Cell(row, name) for row in self.rows for name in self.columns)
        return ((cell, self[cell]) for cell in cells if self[cell] is not None)

    def show(self, cell: Cell) -> Text:
        return _NOTHING if self[cell] is None else self.columns[cell.column].show(self[cell])

    def grid(self) -> list[list[Text]]:
        """Everything as it is printed, the headings first."""
        headings = [self.corner, *(column.label for column in self.columns.values())]
        return [headings] + [
            [label, *(self.show(Cell(row, name)) for name in self.columns)]
            for row, label in self.rows.items()
        ]

    def flush_right(self) -> list[bool]:
        return [False, *(column.style != WORDS for column in self.columns.values())]
