"""Did anything change? Against the goldens or, under overrides, against the configured run."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from verify.engine.workers import Workers
from verify.errors import UserError
from verify.files import exclusively, real, write_atomically
from verify.formats.views import Shown
from verify.problem.targets import Selection, sections_of
from verify.problem.workspace import Workspace
from verify.results.result import BySection, Result
from verify.results.twins import Measurements, as_configured, needed, screened
from verify.sentences.run import BUNDLED_READ_ONLY
from verify.snapshot.diff import Difference, differences
from verify.snapshot.golden import FORMAT, Golden
from verify.snapshot.snapshot import Snapshot
from verify.text import Language

Status = Literal["match", "changed", "missing"]


@dataclass(frozen=True)
class Outcome:
    """One problem of a run."""

    selection: Selection
    results: list[Result]
    differences: list[Difference] | None  # None where there is no golden
    unlisted: list[str]  # chaotic networks that the config's `twins` lacks
    outdated: bool = False  # the golden is in an older format

    @property
    def status(self) -> Status:
        return "missing" if self.differences is None else "changed" if self.differences else "match"

    @property
    def stale(self) -> bool:
        """Whether `update` would write. Only a whole problem renews an older format."""
        return self.status != "match" or (self.outdated and self.selection.numbers is None)

    @property
    def other_differences(self) -> list[Difference]:
        """Those in the title, and in sections that the config no longer has."""
        computed = {result.section.number for result in self.results}
        return [each for each in self.differences or () if each.section not in computed]

    def differences_in(self, result: Result) -> list[Difference]:
        return [each for each in self.differences or () if each.section == result.section.number]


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
        return not self.orphans and all(each.status == "match" for each in self.outcomes)

    @property
    def passed(self) -> bool:
        """Whether nothing changed and, under `strict`, every claim holds."""
        return self.matches and not (self.strict and any(map(not_holding, self.results)))

    @property
    def results(self) -> list[Result]:
        return [result for outcome in self.outcomes for result in outcome.results]


def not_holding(result: Result) -> list[str]:
    return [name for name, finding in result.claims.items() if finding.verdict != "holds"]


def read_goldens(selections: Sequence[Selection]) -> list[Golden | None]:
    """Done first, so that a bad file is refused before any work."""
    return [Golden.read(path) if (path := each.source.golden) else None for each in selections]


def against_goldens(
    selections: Sequence[Selection],
    goldens: Sequence[Golden | None],
    runs: Measurements,
    language: Language,
) -> list[Outcome]:
    """`runs` may hold more twins than a golden does. They only show which networks are chaotic."""
    outcomes = []
    for selection, golden in zip(selections, goldens, strict=True):
        recorded = runs.limited(as_configured(needed(selection.sections)))
        results = [Result.of(section, recorded, language) for section in selection.sections]
        found = list(golden.compare(selection, results)) if golden else None
        outdated = bool(golden and golden.format < FORMAT)
        outcomes.append(Outcome(selection, results, found, unlisted(selection, runs), outdated))
    return outcomes


def against_configured(
    configured: Sequence[Selection],
    changed: Sequence[Selection],
    workers: Workers,
    language: Language,
) -> list[Outcome]:
    before = {section.name: section for section in sections_of(configured)}
    after = sections_of(changed)
    if renumbered := [each.name for each in after if each.name not in before]:
        raise UserError(f"{renumbered[0]}: a section cannot be given another number here")
    runs = Measurements().extend(
        screened(needed([*after, *(before[s.name] for s in after)])), workers
    )
    outcomes = []
    for selection in changed:
        results = [Result.of(section, runs, language) for section in selection.sections]
        earlier = (Snapshot.of(Result.of(before[each.section.name], runs)) for each in results)
        found = [each for pair in map(differences, earlier, results) for each in pair]
        outcomes.append(Outcome(selection, results, found, unlisted(selection, runs)))
    return outcomes


def unlisted(selection: Selection, runs: Measurements) -> list[str]:
    chaotic = runs.chaotic(needed(selection.sections))
    return [name for name in chaotic if name not in selection.problem.twins]


def golden_to_write(selection: Selection) -> Path:
    if not selection.source.golden:
        raise UserError("a config that is given as a dict has no golden; save it as a YAML file")
    if not selection.source.writable:
        raise UserError(BUNDLED_READ_ONLY)
    return selection.source.golden


def accept(outcome: Outcome, write: bool) -> None:
    """The golden is read again under a lock, since another `update` may have written it."""
    path = golden_to_write(outcome.selection)
    with exclusively(real(path).parent):
        if write:
            golden = Golden.read(path) or Golden.parse("")
            write_atomically(path, golden.updated(outcome.selection, outcome.results))
