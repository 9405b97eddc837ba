"""What a config file holds."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, PlainValidator, WithJsonSchema

from verify.config.expression import Check
from verify.experiments.experiment import Experiment, Row
from verify.experiments.settings import (
    SCALAR_SCHEMA,
    InDecimal,
    Label,
    Name,
    Refusal,
    Settings,
    Width,
)
from verify.experiments.setup import Setup
from verify.table import WORDS, YES_NO, Cell, Cells, Column, Table
from verify.text import suggestion

FORMAT = 1
Severity = Literal["high", "medium", "low"]

_FLAGS = {"yes": True, "true": True, "예": True, "no": False, "false": False, "아니요": False}
_FIGURE = re.compile(r"[-+]?((0|[1-9]\d*)(\.\d*)?|\.\d+)([eE][-+]?\d{1,3})?", re.ASCII)


def _known_format(version: int) -> int:
    if version != FORMAT:
        raise ValueError(f"this verify239 reads format {FORMAT}; a later one needs an upgrade")
    return version


class Statement(Settings):
    says: Label
    check: Annotated[Check, PlainValidator(Check.parse), WithJsonSchema({"type": "string"})]


class Claim(Statement):
    where: Label | None = Field(None, description="Where the lecture makes the claim.")
    severity: Severity = Field("medium", description="Its rank in the errata, if it fails.")
    correction: Statement | None = Field(None, description="What is true, if the claim is not.")


class Unchecked(Settings):
    says: Label
    where: Label | None = None
    why: Label


class SectionSettings(Settings):
    """The keys that every section has. Its other keys belong to its kind."""

    number: Width
    title: Label | None = None
    note: Label | None = None
    kind: str
    claims: dict[Name, Claim] = {}
    published: dict[str, dict[str, Annotated[str, WithJsonSchema(SCALAR_SCHEMA)]]] = Field(
        {}, description="Printed figures by row and column. Only `audit` reads them."
    )
    different: list[str] = Field([], description="Published figures known to differ: row.column.")


class ProblemSettings(Setup):
    format: Annotated[int, InDecimal, AfterValidator(_known_format)] = FORMAT
    title: Label | None = None
    sections: Annotated[list[Any], Field(min_length=1, max_length=256)]
    unchecked: list[Unchecked] = Field([], description="Statements that no table can decide.")


@dataclass(frozen=True, eq=False)
class Section:
    settings: SectionSettings
    experiment: Experiment[Any]
    rows: Mapping[str, Row[Any]]
    columns: Mapping[str, Column]

    @property
    def number(self) -> int:
        return self.settings.number

    @cached_property
    def published(self) -> dict[Cell, str]:
        figures = self.settings.published
        return {Cell(row, name): figures[row][name] for row in figures for name in figures[row]}

    def table(self, cells: Mapping[str, Cells]) -> Table:
        labels = {name: row.label for name, row in self.rows.items()}
        return Table(self.experiment.headings()[0], self.columns, labels, cells)

    def refusals(self) -> Iterator[Refusal]:
        """Every mention of a cell that this section's table will not have, or not in that form."""
        for name, claim in self.settings.claims.items():
            for key, statement in (((), claim), (("correction",), claim.correction)):
                for fault in self._check_faults(statement.check) if statement else ():
                    yield Refusal(fault, "claims", name, *key, "check")
        for cell, typed in self.published.items():
            if cause := self._unknown(cell):
                yield Refusal(cause, "published", *cell)
            elif read_figure(typed, self.columns[cell.column]) is None:
                wanted = "yes or no" if self.columns[cell.column].style == YES_NO else "a number"
                yield Refusal(f"expected {wanted}, not '{typed}'", "published", *cell)
        printed = dict.fromkeys(map(str, self.published))
        for i, name in enumerate(self.settings.different):
            if name not in printed:
                yield Refusal(
                    f"'{name}' is not published{suggestion(name, printed)}", "different", i
                )

    def _check_faults(self, check: Check) -> Iterator[str]:
        for cell in check.cells:
            if cause := self._unknown(cell):
                yield cause
            elif self.columns[cell.column].style == WORDS:
                yield f"{cell} holds words, which a check cannot compare"
            elif cell in check.flags and self.columns[cell.column].style != YES_NO:
                yield f"{cell} is a number; compare it with something"

    def _unknown(self, cell: Cell) -> str | None:
        if cell.row not in self.rows:
            return f"no row is named '{cell.row}'{suggestion(cell.row, self.rows)}"
        if cell.column in self.columns:
            return None
        if cell.column in self.experiment.headings()[1]:
            return f"the column '{cell.column}' is not shown; add it to `columns`"
        return f"no column is named '{cell.column}'{suggestion(cell.column, self.columns)}"


@dataclass(frozen=True, eq=False)
class Problem:
    settings: ProblemSettings
    sections: list[Section]
    typed: Any  # as it was parsed, for `try` to change


def read_figure(typed: str, column: Column) -> Decimal | bool | str | None:
    """A published figure as its column would hold it, or None if it is no such thing."""
    if column.style == WORDS:
        return typed
    if column.style == YES_NO:
        return _FLAGS.get(typed.lower())
    return Decimal(typed) if len(typed) < 100 and _FIGURE.fullmatch(typed) else None
