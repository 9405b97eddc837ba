"""What `verify.run`, `verify.update` and `verify.report` return."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from verify.formats.blocks import Annotation, Block, Case
from verify.formats.csv_format import Record
from verify.formats.json_format import Json
from verify.formats.shown import Detail, Shown
from verify.problem.workspace import Workspace
from verify.results.result import BySection, Result
from verify.studies.run import exports, page
from verify.studies.run.outcome import Outcome, not_holding


@dataclass(frozen=True, repr=False, eq=False)
class Run(Shown, BySection):
    """What `verify.run` returns. `run["3.2"]` is a section's Result."""

    outcomes: list[Outcome]
    workspace: Workspace | None = None  # None where only files were named
    root: Path | None = None  # as it was given, for `update` to find the same workspace
    everything: bool = False  # the target was `all`
    orphans: Sequence[Path] = ()  # goldens that have no config
    tried: bool = False  # compared with the configured run
    strict: bool = False
    written: list[Path] = field(default_factory=list)  # by `update`

    @property
    def matches(self) -> bool:
        return not self.orphans and all(outcome.status == "match" for outcome in self.outcomes)

    @property
    def passed(self) -> bool:
        """Whether nothing changed and, under `strict`, every claim holds."""
        return self.matches and not (self.strict and any(map(not_holding, self.results)))

    @property
    def results(self) -> list[Result]:
        return [result for outcome in self.outcomes for result in outcome.results]

    def blocks(self, detail: Detail) -> Iterable[Block]:
        return page.run_blocks(self, detail)

    def json_data(self) -> Json:
        return exports.json_data(self)

    def junit_cases(self) -> Iterable[Case]:
        return exports.junit_cases(self)

    def csv_records(self) -> Iterable[Record]:
        return exports.csv_records(self)

    def annotations(self) -> Iterable[list[Annotation]]:
        return exports.github_annotations(self)
