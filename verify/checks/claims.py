"""Decides claims from the figures as they are printed, so that a reader can redo each by hand."""

import math
import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from verify.config.problem import Claim, Statement
from verify.table import YES_NO, Cell, Table
from verify.text import Text, phrase

Ruling = Literal["holds", "refuted", "undecided"]


@dataclass(frozen=True)
class Judgement:
    statement: Statement
    ruling: Ruling
    figures: Text  # the check, with each cell's figure in its place


@dataclass(frozen=True)
class Verdict:
    name: str
    claim: Claim
    judgement: Judgement
    correction: Judgement | None  # only where the claim is refuted

    @property
    def ruling(self) -> Ruling:
        return self.judgement.ruling


def decide(name: str, claim: Claim, table: Table) -> Verdict:
    judgement = judge(claim, table)
    needed = claim.correction if judgement.ruling == "refuted" else None
    return Verdict(name, claim, judgement, judge(needed, table) if needed else None)


def judge(statement: Statement, table: Table) -> Judgement:
    check = statement.check
    names = "|".join(rf"{row} ?\. ?{column}" for row, column in check.cells)
    cited = re.compile(rf"(?<![\w.])(?:{names})(?!\w)")
    shown = (
        table.show(Cell(*name.replace(" ", "").split("."))) for name in cited.findall(check.source)
    )
    figures = phrase(cited.sub("{}", check.source), *shown)
    numbers = {cell: exact for cell in check.cells if (exact := _printed(table, cell)) is not None}
    try:
        return Judgement(statement, "holds" if check.evaluate(numbers) else "refuted", figures)
    except (KeyError, ZeroDivisionError):  # a cell is empty or diverged, or a divisor is zero
        return Judgement(statement, "undecided", figures)


def _printed(table: Table, cell: Cell) -> Fraction | None:
    value = table[cell]
    if not isinstance(value, int | float) or not math.isfinite(value):
        return None
    return Fraction(value if table.columns[cell.column].style == YES_NO else table.show(cell).en)
