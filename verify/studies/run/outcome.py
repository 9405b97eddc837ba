"""One problem of a run: its results, and how they differ from what they were compared with."""

from dataclasses import dataclass
from typing import Literal

from verify.problem.targets import Selection
from verify.results.result import Result
from verify.snapshot.diff import Difference

GoldenStatus = Literal["match", "changed", "missing"]


@dataclass(frozen=True)
class Outcome:
    selection: Selection
    results: list[Result]
    differences: list[Difference] | None  # None where there is no golden
    unlisted: list[str]  # chaotic networks that the config's `twins` lacks
    outdated: bool = False  # the golden is in an older format

    @property
    def name(self) -> str:
        return self.selection.source.name

    @property
    def status(self) -> GoldenStatus:
        if self.differences is None:
            return "missing"
        return "changed" if self.differences else "match"

    @property
    def stale(self) -> bool:
        """Whether `update` would write. Only a whole problem renews an older format."""
        return self.status != "match" or (self.outdated and self.selection.numbers is None)

    @property
    def other_differences(self) -> list[Difference]:
        """Those in the title, and in sections that the config no longer has."""
        computed = {result.section.number for result in self.results}
        return [change for change in self.differences or () if change.section not in computed]

    def differences_in(self, result: Result) -> list[Difference]:
        number = result.section.number
        return [change for change in self.differences or () if change.section == number]


def not_holding(result: Result) -> list[str]:
    """The names of the claims that `--strict` fails on."""
    return [name for name, finding in result.claims.items() if finding.verdict != "holds"]
