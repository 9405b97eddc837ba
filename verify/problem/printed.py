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


def _as_list(typed: object) -> object:
    """A single line may be given without brackets."""
    if isinstance(typed, str):
        return [typed]
    return typed


_Lines = Annotated[
    Some[str],
    BeforeValidator(_as_list),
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
        # Splitting `loss {loss} after ... steps` gives words and column names in turns.
        parts = _FIELD.split(" ".join(self.text.split()))
        pattern = ""
        for i, part in enumerate(parts):
            if i % 2 == 0:
                pattern += _words_pattern(part)
            else:
                pattern += f"({_figure_pattern(columns[part])})"
        return re.compile(pattern, re.IGNORECASE)


def _words_pattern(words: str) -> str:
    fixed_parts = re.split(r" ?\.\.\. ?", words)
    return ".*?".join(map(re.escape, fixed_parts))


def _figure_pattern(column: Column) -> str:
    if column.style == WORDS:
        return ".+?"
    if column.style == YES_NO:
        return "|".join(FLAGS)
    return f"{NUMBER}|-?nan|-?inf"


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
            for line in lines:
                # A line with no field is a label, which the figures of `columns` follow.
                yield Template(row, line if _FIELD.search(line) else line + figures)

    def cells(self) -> Iterator[Cell]:
        return (cell for line in self.templates() for cell in line.cells)
