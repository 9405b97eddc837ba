"""Names the slip: tries single changes on the cheapest row that differs, then on the rest."""

import math
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import tee
from typing import get_args

from verify.engine.workers import Workers
from verify.errors import UserError
from verify.figures import Figure
from verify.numerics.functions import Activation
from verify.problem.changes import Change
from verify.problem.models import Place, Section
from verify.problem.overrides import overridden
from verify.problem.targets import Selection
from verify.results.twins import Measurements
from verify.results.variants import Variant, measure
from verify.studies.compare.submission import Explanation, Judged, Submission
from verify.table import COUNT, Share, Value

_SEEDS = [*range(51), 77, 99, 100, 123, 239, 777, 1234, 12345, *range(2020, 2031)]
_RATES = [float(f"{digit}e{power}") for power in (-2, -1, -3) for digit in range(1, 10)]
_USUAL: dict[str, Sequence[object]] = {
    "rate": [*_RATES, 1, 1e-4],
    "momentum": [0, 0.1, 0.3, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99],
    "steps": [*range(100, 1000, 100), *range(1000, 10_001, 500), 12_000, 20_000],
    "batch": [1, 4, 8, 10, 16, 20, 32, 46, 48, 50, 60, 64, 100, 128, 200, 256],
    "activation": get_args(Activation),
}
_WIDEST = 512
# Among hundreds of tries, a few coarse figures could match by chance. This is the risk taken.
_RISK = 0.05
_FEWEST_TRIES = 20


def explained(
    submissions: list[Submission], selections: Sequence[Selection], budget: int, workers: Workers
) -> list[Submission]:
    """Files with the same figures share one search."""
    explanations: dict[object, Explanation] = {}
    with_causes = []
    for submission in submissions:
        if submission.different:
            figures = tuple((seen.place, seen.printed) for seen, _ in submission.figures)
            if figures not in explanations:
                explanations[figures] = _Search(submission, selections, budget, workers).explain()
            submission = replace(submission, explanation=explanations[figures])
        with_causes.append(submission)
    return with_causes


class _Search:
    def __init__(
        self, submission: Submission, selections: Sequence[Selection], budget: int, workers: Workers
    ) -> None:
        self.submission = submission
        self.selections = {selection.problem: selection for selection in selections}
        self.budget = budget
        self.workers = workers

    def explain(self) -> Explanation:
        """The first change that gives the figures by more than luck, and the sections it explains.

        If there is none, the explanation names only the first section that differs.
        """
        differing = self.submission.different
        sections = list(dict.fromkeys(judged.seen.place.section for judged in differing))
        cheapest_section, cell = min(differing, key=_cost).seen.place
        row = [
            judged
            for judged in self._figures_of(cheapest_section)
            if judged.seen.place.cell.row == cell.row
        ]
        changes = [*self._widths(row), *_other_changes(cheapest_section)]

        with closing(self._giving(row, [[change] for change in changes])) as hits:
            for (change,) in hits:
                luck = {section: self._luck(section, change) for section in sections}
                explains = [section for section in sections if luck[section] < 1]
                # The more changes were tried before this one, the likelier a match by luck.
                tries = max(_FEWEST_TRIES, changes.index(change))
                if cheapest_section in explains and tries * math.prod(luck.values()) < _RISK:
                    setting = f"{change.name.removeprefix('networks.*.')}={change.value}"
                    return Explanation(setting, explains)
        return Explanation(None, sections[:1])

    def _figures_of(self, section: Section) -> list[Judged]:
        return [
            judged for judged in self.submission.figures if judged.seen.place.section is section
        ]

    def _moved_to(self, figures: list[Judged], changes: list[Change]) -> dict[Judged, Place]:
        """Each figure's cell under the changes. It is empty if the section does not take them."""
        section = figures[0].seen.place.section
        alone = replace(self.selections[section.problem], numbers=frozenset([section.number]))
        try:
            (changed,) = overridden([alone], changes)[0].sections
        except UserError:
            return {}
        return {judged: Place(changed, judged.seen.place.cell) for judged in figures}

    def _giving(
        self, figures: list[Judged], tries: list[list[Change]]
    ) -> Generator[list[Change], None, None]:
        """The tries under which these figures come out exactly."""
        # The threads read a few tries ahead of the loop that looks at their values.
        to_measure, to_judge = tee(self._moved_to(figures, changes) for changes in tries)
        variants = (Variant(list(places.values())) for places in to_measure)
        with closing(measure(variants, len(tries), self.workers)) as measured:
            for changes, places, values in zip(tries, to_judge, measured, strict=True):
                standings = {
                    Figure(judged.figure.printed, [values[place]]).standing
                    for judged, place in places.items()
                }
                if standings == {"equal"}:
                    yield changes

    def _widths(self, row: list[Judged]) -> list[Change]:
        """A count of parameters or units tells the width without any training."""
        counts = [judged for judged in row if judged.seen.place.column.style == COUNT]
        wrong = [judged for judged in counts if judged.figure.standing == "different"]
        networks = row[0].seen.place.networks
        if not (networks and wrong):
            return []
        untrained = Change.at("networks.*.steps", "0")
        key = f"networks.{networks[0]}.width"
        tries = [[Change.at(key, str(width)), untrained] for width in range(1, _WIDEST + 1)]
        with closing(self._giving(wrong[:1], tries)) as hits:
            for width, _ in hits:
                return [width]
        return []

    def _luck(self, section: Section, change: Change) -> float:
        """The chance that the change gives the section's different figures by luck alone.

        It is 1 if the change leaves any figure unexplained.
        """
        places = self._moved_to(self._figures_of(section), [change])
        measured = Measurements().extend(dict.fromkeys(places.values(), 0), self.workers)
        mended = []
        for judged, place in places.items():
            now = measured.figure(place, judged.figure.printed)
            if judged.figure.standing == "different" and now.standing == "equal":
                mended.append(now.runs[0])
        if not mended:
            return 1

        questions = [(place, judged.figure.printed) for judged, place in places.items()]
        measured.settle(questions, self.budget, self.workers)
        if any(measured.figure(*question).standing == "different" for question in questions):
            return 1
        return math.prod(_chance_of(value) for value in mended)


def _chance_of(value: Value) -> float:
    if isinstance(value, Share):
        # An accuracy on n points has about sqrt(n) likely values.
        return 1 / math.sqrt(value.out_of)
    return 0.01


def _cost(judged: Judged) -> tuple[bool, int]:
    """A chaotic row comes last, since no change gives its figures exactly."""
    place = judged.seen.place
    work = sum(place.section.problem.settings.recipe(name).work for name in place.networks)
    return judged.moves, work


def _other_changes(section: Section) -> Iterator[Change]:
    """The likeliest first. Those that the section does not use are dropped when they are tried."""
    its_own = type(section.experiment).model_fields
    candidates: dict[str, Sequence[object]] = {}
    for key, values in _USUAL.items():
        candidates[f"networks.*.{key}"] = values
        if key in its_own:
            candidates[f"sections.{section.number}.{key}"] = values
    if "seed" in its_own:
        candidates[f"sections.{section.number}.seed"] = _SEEDS
    candidates["networks.*.init_seed"] = _SEEDS
    candidates["networks.*.batch_seed"] = _SEEDS
    for name, dataset in section.problem.settings.datasets.items():
        candidates[f"datasets.{name}.seed"] = [*_SEEDS, dataset.seed - 1, dataset.seed + 1]

    for key, values in candidates.items():
        for value in values:
            yield Change.at(key, str(value))
