"""How a script prints a section's table: what `compare` looks for."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, NamedTuple, Self

from pydantic import BeforeValidator, Field, WithJsonSchema, model_validator

from verify.engine.settings import SCALAR_SCHEMA, Named, Settings, Some, require
from verify.figures import FLAGS, NUMBER
from verify.table import WORDS, YES_NO, Cell, Column

_FIELD = re.compile(r"\{(\w+)\}")
_MOST_OPEN_ENDS = 3  # in one line: each multiplies the ways to match it
_Lines = Annotated[
    Some[str],
    BeforeValidator(lambda typed: [typed] if isinstance(typed, str) else typed),
    WithJsonSchema({"anyOf": [SCALAR_SCHEMA, {"type": "array", "items": SCALAR_SCHEMA}]}),
]


class Template(NamedTuple):
    """One printed line. `{column}` stands for a figure, and `...` for any words."""

    row: str
    text: str

    @property
    def cells(self) -> list[Cell]:
        return [Cell(self.row, name) for name in _FIELD.findall(self.text)]

    def pattern(self, columns: Mapping[str, Column]) -> re.Pattern[str]:
        """For a line with single spaces. It has a group for each of the `cells`."""
        figures = {WORDS: ".+?", YES_NO: "|".join(FLAGS)}
        parts = _FIELD.split(" ".join(self.text.split()))
        parts[::2] = [".*?".join(map(re.escape, re.split(r" ?\.\.\. ?", p))) for p in parts[::2]]
        styles = (columns[name].style for name in parts[1::2])
        parts[1::2] = [f"({figures.get(style, f'{NUMBER}|-?nan|-?inf')})" for style in styles]
        return re.compile("".join(parts), re.IGNORECASE)


class Printed(Settings):
    heading: str = Field(pattern=r"\S", description="The line above the rows.")
    columns: list[str] = Field([], description="The figures that follow a row's label, in order.")
    rows: Named[_Lines] = Field(description="Each row's label, or its lines with {column} fields.")

    @model_validator(mode="after")
    def _can_be_matched(self) -> Self:
        for line in self.templates():
            require(bool(line.cells), "give `columns`, or a {column} field", "rows", line.row)
            few = line.text.count("...") <= _MOST_OPEN_ENDS
            require(few, f"`...` may stand {_MOST_OPEN_ENDS} times in a line", "rows", line.row)
        return self

    def templates(self) -> Iterator[Template]:
        figures = "".join(f" {{{name}}}" for name in self.columns)
        for row, lines in self.rows.items():
            yield from (
                Template(row, line if _FIELD.search(line) else line + figures) for line in lines
            )

    def cells(self) -> Iterator[Cell]:
        return (cell for line in self.templates() for cell in line.cells)
