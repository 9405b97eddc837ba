"""Did anything change? Each problem against its golden."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from verify.checks.diff import Difference
from verify.checks.golden import Golden
from verify.checks.results import Result, compute, jobs_for
from verify.config.targets import Selection
from verify.errors import UserError
from verify.experiments.workers import Workers
from verify.files import write_atomically

Status = Literal["match", "changed", "missing"]


@dataclass(frozen=True)
class Outcome:
    selection: Selection
    results: list[Result]
    differences: list[Difference] | None  # None where there is no golden

    @property
    def status(self) -> Status:
        return "missing" if self.differences is None else "changed" if self.differences else "match"

    @property
    def other_differences(self) -> list[Difference]:
        """Those in the title, and in sections that the config no longer has."""
        computed = {result.section.number for result in self.results}
        return [each for each in self.differences or () if each.section not in computed]

    def differences_in(self, section: int) -> list[Difference]:
        return [each for each in self.differences or () if each.section == section]


@dataclass(frozen=True)
class Run:
    outcomes: list[Outcome]
    orphans: Sequence[Path] = ()  # goldens that have no config
    root: Path | None = None  # as it was given, for `update` to find the same workspace

    @property
    def passed(self) -> bool:
        return not self.orphans and all(each.status == "match" for each in self.outcomes)

    @property
    def results(self) -> list[Result]:
        return [result for outcome in self.outcomes for result in outcome.results]


def compare(selections: Sequence[Selection], workers: Workers) -> list[Outcome]:
    goldens = [Golden.read(each.source.golden) for each in selections]  # refuse before any work
    results = iter(compute(jobs_for(selections), workers))
    outcomes = []
    for selection, golden in zip(selections, goldens, strict=True):
        own = [next(results) for _ in selection.sections]
        outcomes.append(
            Outcome(selection, own, list(golden.compare(selection, own)) if golden else None)
        )
    return outcomes


def require_writable(selections: Sequence[Selection]) -> None:
    if not all(each.source.writable for each in selections):
        raise UserError("the bundled goldens are read-only; `verify239 init DIR` makes a copy")


def accept(outcome: Outcome) -> None:
    path = outcome.selection.source.golden
    golden = Golden.read(path) or Golden.parse("")
    write_atomically(path, golden.updated(outcome.selection, outcome.results).encode())
