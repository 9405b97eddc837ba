"""Are the source's figures and statements right? Over twins, and over other seeds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple, get_args

from verify.engine.workers import Workers
from verify.figures import Figure
from verify.formats.views import Shown
from verify.problem.models import Claim, Place, Section, Severity, Statement, Unchecked
from verify.problem.targets import Selection, sections_of
from verify.results.claims import Finding, verdict_on
from verify.results.result import BySection, Result
from verify.results.twins import FEW, Measurements, needed
from verify.results.variants import Variant, measure
from verify.sentences.audit import NOT_IN_TABLE
from verify.studies.run import unlisted
from verify.studies.sweep import Count
from verify.text import Language, Text, joined

_TWINS_FOR_CLAIMS = 20  # where no published figure needs a range

Standing = Literal["reproduced", "round-off", "different"]
Lesson = Literal["holds", "refuted", "depends", "undecided"]


@dataclass(frozen=True)
class Published:
    """A figure of the source, beside ours and its twins'."""

    place: Place
    figure: Figure
    moves: bool

    @property
    def standing(self) -> Standing:
        """A figure that round-off moves is not reproduced, even where ours happens to equal it."""
        if self.figure.standing == "equal":
            return "round-off" if self.moves else "reproduced"
        return self.figure.standing

    @property
    def recorded(self) -> bool:
        return str(self.place.cell) in self.place.section.settings.different

    @property
    def unexplained(self) -> bool:
        return self.standing == "different" and not self.recorded


def lesson_of(count: Count) -> Lesson:
    """A general statement holds only if it does on every seed."""
    if count.held:
        return "holds" if count.held == count.runs else "depends"
    return "refuted" if count.verdicts["refuted"] else "undecided"


@dataclass(frozen=True)
class Audited:
    """A claim over the twins and, as far as it is general, over other seeds."""

    result: Result
    name: str
    seeds: Count | None
    correction_seeds: Count | None

    @property
    def claim(self) -> Claim:
        return self.result.section.settings.claims[self.name]

    @property
    def finding(self) -> Finding:
        return self.result.claims[self.name]

    @property
    def lesson(self) -> Lesson | None:
        return lesson_of(self.seeds) if self.seeds else None

    @property
    def wrong(self) -> bool:
        """One unlucky run does not count against a lesson that holds on all other seeds."""
        here = self.finding.verdict in ("refuted", "unstable")
        return self.lesson == "refuted" or (here and self.lesson != "holds")

    @property
    def correction_refuted(self) -> bool:
        here = self.finding.correction and self.finding.correction.verdict == "refuted"
        elsewhere = self.correction_seeds and lesson_of(self.correction_seeds) == "refuted"
        return bool(here or (elsewhere and self.wrong))


class Erratum(NamedTuple):
    severity: Severity
    section: Section
    subject: Audited | list[Published]  # a claim, or figures of one row


@dataclass(frozen=True, repr=False, eq=False)
class Audit(Shown, BySection):
    """What `verify.audit` returns. `audit["3.2"]` is a section's Result, over all its twins."""

    selections: Sequence[Selection]
    runs: Measurements
    audited: list[Result]
    figures: list[Published]
    claims: list[Audited]

    @property
    def results(self) -> list[Result]:
        return self.audited

    @property
    def left_out(self) -> list[Text]:
        """The sections and published figures that an override kept from being checked."""
        found = [why for selection in self.selections for why in selection.left_out.values()]
        judged = {each.place for each in self.figures}
        for section in sections_of(self.selections):
            if cells := [place.cell for place in section.published if place not in judged]:
                found.append(NOT_IN_TABLE.format(section=section.name, cells=joined(cells)))
        return found

    @property
    def passed(self) -> bool:
        """Whether every published figure is checked and explained, and no correction is refuted."""
        unexplained = self.left_out or any(figure.unexplained for figure in self.figures)
        return not (unexplained or any(each.correction_refuted for each in self.claims))

    @property
    def errata(self) -> list[Erratum]:
        """What is wrong in the source, most serious first. Notes and our own findings are not."""
        found = [
            Erratum(each.claim.severity, each.result.section, each)
            for each in self.claims
            if each.claim.role == "source" and each.wrong
        ]
        doubtful = (each for each in self.figures if each.standing != "reproduced")
        for (section, _), row in groupby(doubtful, lambda f: (f.place.section, f.place.cell.row)):
            figures = list(row)
            misprint = any(each.standing == "different" for each in figures)
            found.append(Erratum("high" if misprint else "medium", section, figures))
        return sorted(found, key=lambda erratum: get_args(Severity).index(erratum.severity))

    @property
    def unchecked(self) -> list[tuple[str, Unchecked]]:
        problems = (selection.problem for selection in self.selections)
        return [(problem.name, each) for problem in problems for each in problem.settings.unchecked]

    @property
    def unlisted(self) -> dict[str, list[str]]:
        """By problem, the chaotic networks that its `twins` lacks."""
        found = {each.problem.name: unlisted(each, self.runs) for each in self.selections}
        return {name: networks for name, networks in found.items() if networks}


def audit(
    selections: Sequence[Selection], budget: int, seeds: int, workers: Workers, language: Language
) -> Audit:
    sections = sections_of(selections)
    places = needed(sections)
    listed = {place: typed for each in sections for place, typed in each.published.items()}
    published = {p: listed[p] for p in places if p in listed}  # an override may have dropped some
    cited = {p for s in sections for _, each in _statements(s) for p in s.cited(each).values()}

    # A few twins find the cells that move, and only those get more.
    twins = {p: FEW if p.networks or p in published or p in cited else 0 for p in places}
    runs = Measurements().extend(twins, workers.stage(0, 0.2))
    moving = [place for place in places if runs.moves(place)]
    twins = {p: min(budget, _TWINS_FOR_CLAIMS) for p in moving if p in cited}
    shared = {(p.section.problem, name) for p in moving if p in published for name in p.networks}
    for place in moving:  # once a network is trained anyway, its other cells cost little
        free = place in cited and any((place.section.problem, n) in shared for n in place.networks)
        twins |= {place: budget} if place in published or free else {}
    runs.extend(twins, workers.stage(0.2, 0.4))
    runs.settle(published.items(), budget, workers.stage(0.4, 0.45))

    counts = _over_seeds(sections, seeds, workers.stage(0.45, 1))
    results = [Result.of(section, runs, language) for section in sections]
    figures = [Published(p, runs.figure(p, typed), runs.moves(p)) for p, typed in published.items()]
    claims = [
        Audited(result, name, *(counts.get((result.section, name, i)) for i in range(2)))
        for result in results
        for name in result.claims
    ]
    return Audit(selections, runs, results, figures, claims, language=language)


def _statements(section: Section) -> Iterator[tuple[tuple[Section, str, int], Statement]]:
    for name, claim in section.settings.claims.items():
        yield from (((section, name, i), each) for i, each in enumerate(claim.statements))


def _over_seeds(
    sections: Sequence[Section], seeds: int, workers: Workers
) -> dict[tuple[Section, str, int], Count]:
    """Measures only the cells that general statements cite."""
    general = {
        key: (statement.check, section.cited(statement))
        for section in sections
        for key, statement in _statements(section)
        if statement.scope == "general"
    }
    places = list(dict.fromkeys(p for _, cited in general.values() for p in cited.values()))
    counts: dict[tuple[Section, str, int], Count] = defaultdict(Count)
    for values in measure((Variant(places, n) for n in range(1, seeds + 1)), seeds, workers):
        for key, (check, cited) in general.items():
            counts[key].verdicts[verdict_on(check, cited, values)] += 1
    return counts
