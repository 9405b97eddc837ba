"""Decides claims: in one run, and over its twins."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from verify.problem.checks import Check, Cite
from verify.problem.models import Claim, Place, Section, Statement
from verify.results.twins import Measurements
from verify.table import YES_NO, Share, Value
from verify.text import Text

Verdict = Literal["holds", "refuted", "undecided", "unstable"]


@dataclass(frozen=True, repr=False)
class Finding:
    """What the tables say of a claim, or of its correction."""

    statement: Statement
    cited: Mapping[Cite, Place]
    configured: Mapping[Place, Value]
    verdicts: list[Verdict]  # in the configured run, and then in each twin
    correction: "Finding | None" = None  # judged in the runs that refute the claim

    @property
    def verdict(self) -> Verdict:
        """`holds`, `refuted`, `undecided`, or `unstable` if the twins disagree."""
        return self.verdicts[0] if len(set(self.verdicts)) == 1 else "unstable"

    @property
    def says(self) -> Text:
        return self.statement.says

    @property
    def values(self) -> dict[str, Value]:
        """The cells of its check, by the names that it uses."""
        found = {cite: self.configured[place] for cite, place in self.cited.items()}
        return {str(cite): found.get(cite) for cite in self.statement.check.cites}

    def __repr__(self) -> str:
        return f"<{self.verdict}: {self.says}>"


def find(claim: Claim, section: Section, runs: Measurements) -> Finding:
    places = [place for each in claim.statements for place in section.cited(each).values()]
    # A cell that does not move stands for itself in the twins that it was spared.
    count = min((len(runs.values[place]) for place in filter(runs.moves, places)), default=1)
    twins = [
        {place: runs.values[place][run if runs.moves(place) else 0] for place in places}
        for run in range(count)
    ]

    def judged(statement: Statement, chosen: list[dict[Place, Value]]) -> Finding:
        cited = section.cited(statement)
        verdicts = [verdict_on(statement.check, cited, values) for values in chosen]
        return Finding(statement, cited, twins[0], verdicts)

    finding = judged(claim, twins)
    refuting = [run for run, v in zip(twins, finding.verdicts, strict=True) if v == "refuted"]
    if claim.correction and refuting:
        return replace(finding, correction=judged(claim.correction, refuting))
    return finding


def verdict_on(check: Check, cited: Mapping[Cite, Place], values: Mapping[Place, Value]) -> Verdict:
    """In one run."""
    printed, full = {}, {}
    for cite, place in cited.items():
        if isinstance(value := values[place], int | float) and math.isfinite(value):
            exact = Fraction(repr(value + 0))
            full[cite] = (
                exact.limit_denominator(value.out_of) if isinstance(value, Share) else exact
            )
            flag = place.column.style == YES_NO
            printed[cite] = exact if flag else place.column.rounded(value)
    try:
        return "holds" if check.holds(printed, full) else "refuted"
    except (KeyError, ZeroDivisionError):  # a cell is empty or diverged, or a divisor is zero
        return "undecided"
