"""Do we get the printed figures, and which figures and claims hang on round-off?

Round-off is measured: a section is rerun with every initial weight moved by one ulp. A few runs
find the rows that move, and only those get more: all of the runs where a published figure needs a
range, and a fifth of them where only claims could flip.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from verify.checks.claims import Verdict
from verify.checks.results import Job, Result, repeat
from verify.checks.sweep import Spread, Tally
from verify.config.problem import read_figure
from verify.experiments.lab import Variation
from verify.experiments.workers import Workers
from verify.table import Cell, Value
from verify.text import Text

SCREENING_RUNS = 3
Standing = Literal["reproduced", "round-off", "different"]


@dataclass(frozen=True)
class Figure:
    cell: Cell
    published: str
    standing: Standing
    recorded: bool  # the config lists it as different
    spread: Spread | None = None  # only if round-off moves the cell
    within: bool | None = None

    @property
    def unexplained(self) -> bool:
        return self.standing == "different" and not self.recorded


@dataclass(frozen=True)
class SectionAudit:
    result: Result
    tally: Tally  # the configured run and its nudged twins

    @property
    def figures(self) -> list[Figure]:
        return [self._figure(*each) for each in self.result.section.published.items()]

    def flips(self, verdict: Verdict) -> bool:
        return len(+self.tally.claims[verdict.name]) > 1

    def moving(self, cell: Cell) -> bool:
        """Whether any run printed this cell differently."""
        spread, column = self.tally.cells.get(cell), self.result.table.columns[cell.column]
        if not spread or not spread.count:
            return False
        return spread.count < self.tally.runs or column.show(spread.low) != column.show(spread.high)

    def _figure(self, cell: Cell, typed: str) -> Figure:
        recorded = str(cell) in self.result.section.settings.different
        if not self.moving(cell):
            same = reproduces(self.result, cell)
            return Figure(cell, typed, "reproduced" if same else "different", recorded)
        spread = self.tally.cells[cell]
        within = _lies_in(self.result, cell, spread.low, spread.high)
        # The range is a sample, so a figure may miss it. A whole range away, it is a misprint.
        reach = spread.high - spread.low
        near = within or _lies_in(self.result, cell, spread.low - reach, spread.high + reach)
        return Figure(cell, typed, "round-off" if near else "different", recorded, spread, within)


def audit(results: Sequence[Result], runs: int, workers: Workers) -> list[SectionAudit]:
    audits = {result.section: SectionAudit(result, Tally(result.job)) for result in results}
    for result in results:
        audits[result.section].tally.add(result)

    def rerun(cells: Callable[[SectionAudit], set[Cell]], numbers: range, stage: Workers) -> None:
        jobs = [_only(each.result, chosen) for each in audits.values() if (chosen := cells(each))]
        for result in repeat(jobs, lambda run: Variation(nudge=run), numbers, stage):
            audits[result.section].tally.add(result)

    numbers, fifth = range(1, runs + 1), max(SCREENING_RUNS, runs // 5)
    rerun(_cited, numbers[:SCREENING_RUNS], workers.stage(0, 0.3))
    rerun(_doubtful, numbers[SCREENING_RUNS:fifth], workers.stage(0.3, 0.6))
    rerun(_doubtful_if_published, numbers[fifth:], workers.stage(0.6, 1))
    return list(audits.values())


def unexplained(audits: Sequence[SectionAudit]) -> bool:
    return any(figure.unexplained for audit in audits for figure in audit.figures)


def reproduces(result: Result, cell: Cell) -> bool:
    return _lies_in(result, cell, result.table[cell], result.table[cell])


def _lies_in(result: Result, cell: Cell, low: Value, high: Value) -> bool:
    """Whether some value from `low` to `high` would be printed as the published figure."""
    figure = read_figure(result.section.published[cell], result.table.columns[cell.column])
    if not isinstance(figure, Decimal):
        return figure in ((low.ko, low.en) if isinstance(low, Text) else (low, high))
    if not (isinstance(low, int | float) and isinstance(high, int | float)):
        return False
    half_digit = Fraction(10) ** int(figure.as_tuple().exponent) / 2
    return (
        math.isfinite(low)
        and low <= Fraction(figure) + half_digit
        and Fraction(figure) - half_digit <= high
    )


def _cited(audit: SectionAudit) -> set[Cell]:
    checked = (cell for verdict in audit.result.verdicts for cell in verdict.claim.check.cells)
    return {*audit.result.section.published, *checked}


def _doubtful(audit: SectionAudit) -> set[Cell]:
    result, section = audit.result, audit.result.section
    off = {cell for cell in section.published if not reproduces(result, cell)}
    # A residual takes so few values that the screening may miss it, but such rows cost little.
    untrained = {
        cell
        for cell in section.published
        if isinstance(result.table[cell], float)
        and not section.experiment.trains(section.rows[cell.row].subject)
    }
    return {*filter(audit.moving, _cited(audit)), *off, *untrained}


def _doubtful_if_published(audit: SectionAudit) -> set[Cell]:
    cells = _doubtful(audit)
    return cells if cells & audit.result.section.published.keys() else set()


def _only(result: Result, cells: set[Cell]) -> Job:
    """The job that measures just the rows of these cells again."""
    rows = {cell.row for cell in cells}
    known = {row: values for row, values in result.table.cells.items() if row not in rows}
    return replace(result.job, known=known)
