"""A section's table as the page lays it out."""

from collections.abc import Sequence
from typing import NamedTuple

from verify.output.changes import marked
from verify.snapshot.diff import Difference
from verify.table import Cell, Table
from verify.text import Language, display_width

_PHONE_WIDTH = 32  # characters that fit beside the row names
_PADDING = 2


class Field(NamedTuple):
    text: str
    classes: str


class Sheet(NamedTuple):
    headings: list[Field]
    rows: list[list[Field]]
    across: int  # the columns that a phone shows at once. They fill it, so that none is cut


def sheet(table: Table, differences: Sequence[Difference], language: Language) -> Sheet:
    headings, *rows = printed = marked(table, differences).printed(language)
    changed, right = {each.cell for each in differences}, table.flush_right()

    def fields(row: str | None, line: list[str]) -> list[Field]:
        found = []
        for column, text, number in zip(["", *table.columns], line, right, strict=True):
            cell = None if row is None else Cell(row, column)
            flags = {
                "number": number,
                "moving": cell in table.moving,
                "changed": cell and cell in changed,
            }
            found.append(Field(text, " ".join(name for name, on in flags.items() if on)))
        return found

    words = (word for line in printed for text in line[1:] for word in text.split())
    fitting = _PHONE_WIDTH // (max(map(display_width, words), default=0) + _PADDING)
    across = max(1, min(fitting, len(table.columns)))
    return Sheet(fields(None, headings), list(map(fields, table.rows, rows)), across)
