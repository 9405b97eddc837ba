"""Names the slip: tries single changes on the cheapest row that differs, then on the rest."""

import math
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from itertools import tee
from typing import get_args

from verify.engine.workers import Workers
from verify.errors import UserError
from verify.figures import Figure
from verify.numerics.functions import Activation
from verify.problem.models import Place, Section
from verify.problem.overrides import Change, overridden
from verify.problem.targets import Selection
from verify.results.twins import Measurements
from verify.results.variants import Variant, measure
from verify.studies.compare.judging import Explanation, Judged, Submission
from verify.table import COUNT, Share

_SEEDS = [*range(51), 77, 99, 100, 123, 239, 777, 1234, 12345, *range(2020, 2031)]
_USUAL: dict[str, Sequence[object]] = {
    "rate": [float(f"{digit}e{power}") for power in (-2, -1, -3) for digit in range(1, 10)]
    + [1, 1e-4],
    "momentum": [0, 0.1, 0.3, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99],
    "steps": [*range(100, 1000, 100), *range(1000, 10_001, 500), 12_000, 20_000],
    "batch": [1, 4, 8, 10, 16, 20, 32, 46, 48, 50, 60, 64, 100, 128, 200, 256],
    "activation": get_args(Activation),
}
_WIDEST = 512
# Among hundreds of tries, a few coarse figures could match by chance. This is the risk taken.
_RISK, _FEWEST_TRIES = 0.05, 20


def explained(
    submissions: list[Submission], selections: Sequence[Selection], budget: int, workers: Workers
) -> list[Submission]:
    """Files with the same figures share one search."""
    found: dict[object, Explanation] = {}

    def with_cause(submission: Submission) -> Submission:
        key = tuple((each.seen.place, each.seen.printed) for each in submission.figures)
        if key not in found:
            found[key] = _explain(submission, selections, budget, workers)
        return replace(submission, explanation=found[key])

    return [with_cause(each) if each.different else each for each in submissions]


def _explain(
    submission: Submission, selections: Sequence[Selection], budget: int, workers: Workers
) -> Explanation:
    search = _Search(submission, selections, workers)
    differing = submission.different
    sections = list(dict.fromkeys(each.seen.place.section for each in differing))
    section, cell = min(differing, key=_cost).seen.place
    row = [each for each in search.figures_of(section) if each.seen.place.cell.row == cell.row]
    changes = [*search.widths(row), *_other_changes(section)]
    with closing(search.giving(row, [[change] for change in changes])) as hits:
        for (change,) in hits:
            chances = {each: search.chance(each, change, budget) for each in sections}
            tries = max(_FEWEST_TRIES, changes.index(change))
            if chances[section] < 1 and tries * math.prod(chances.values()) < _RISK:
                setting = f"{change.name.removeprefix('networks.*.')}={change.value}"
                return Explanation(setting, [each for each in sections if chances[each] < 1])
    return Explanation(None, sections[:1])


class _Search:
    def __init__(
        self, submission: Submission, selections: Sequence[Selection], workers: Workers
    ) -> None:
        self.submission, self.workers = submission, workers
        self.selections = {selection.problem: selection for selection in selections}

    def figures_of(self, section: Section) -> list[Judged]:
        return [each for each in self.submission.figures if each.seen.place.section is section]

    def places_under(self, figures: list[Judged], changes: list[Change]) -> list[Place]:
        """The same cells under the changes, or none if the section does not take them."""
        section = figures[0].seen.place.section
        alone = replace(self.selections[section.problem], numbers=frozenset([section.number]))
        with suppress(UserError):
            (changed,) = overridden([alone], changes)[0].sections
            return [Place(changed, each.seen.place.cell) for each in figures]
        return []

    def giving(
        self, figures: list[Judged], tries: list[list[Change]]
    ) -> Generator[list[Change], None, None]:
        """The tries under which these figures come out exactly."""
        variants, again = tee(Variant(self.places_under(figures, changes)) for changes in tries)
        with closing(measure(again, len(tries), self.workers)) as measured:
            for changes, variant, values in zip(tries, variants, measured, strict=True):
                pairs = zip(figures, variant.places, strict=False)
                judged = [Figure(each.figure.printed, [values[place]]) for each, place in pairs]
                if judged and all(each.standing == "equal" for each in judged):
                    yield changes

    def widths(self, row: list[Judged]) -> list[Change]:
        """A count of parameters or units tells the width without any training."""
        counts = [each for each in row if each.seen.place.column.style == COUNT]
        networks = row[0].seen.place.networks
        wrong = [each for each in counts if each.figure.standing == "different"][:1]
        if not (networks and wrong):
            return []
        untrained, key = Change.at("networks.*.steps", "0"), f"networks.{networks[0]}.width"
        tries = [[Change.at(key, str(width)), untrained] for width in range(1, _WIDEST + 1)]
        with closing(self.giving(wrong, tries)) as hits:
            return next(hits, [])[:1]

    def chance(self, section: Section, change: Change, budget: int) -> float:
        """That the different figures match by luck; 1 if the change leaves any unexplained."""
        figures = self.figures_of(section)
        places = self.places_under(figures, [change])
        printed = [
            (place, each.figure.printed) for place, each in zip(places, figures, strict=False)
        ]
        runs = Measurements().extend(dict.fromkeys(places, 0), self.workers)
        exact = [
            runs.values[after[0]][0]
            for before, after in zip(figures, printed, strict=False)
            if before.figure.standing == "different" and runs.figure(*after).standing == "equal"
        ]
        runs.settle(printed if exact else [], budget, self.workers)
        if any(runs.figure(*each).standing == "different" for each in printed):
            return 1
        # An accuracy on n points has about sqrt(n) likely values.
        return math.prod(1 / math.sqrt(v.out_of) if isinstance(v, Share) else 0.01 for v in exact)


def _cost(judged: Judged) -> tuple[bool, int]:
    """A chaotic row comes last, since no change gives its figures exactly."""
    place = judged.seen.place
    work = sum(place.section.problem.settings.recipe(name).work for name in place.networks)
    return judged.moves, work


def _other_changes(section: Section) -> Iterator[Change]:
    """The likeliest first. Those that the section does not use are dropped when they are tried."""
    own, setup = f"sections.{section.number}", section.problem.settings
    keys = [
        (f"{owner}.{key}", values)
        for key, values in _USUAL.items()
        for owner in ("networks.*", own)
    ]
    seeds = [f"{own}.seed", "networks.*.init_seed", "networks.*.batch_seed"]
    keys += ((key, _SEEDS) for key in seeds)
    for name, dataset in setup.datasets.items():
        keys.append((f"datasets.{name}.seed", [*_SEEDS, dataset.seed - 1, dataset.seed + 1]))
    for key, values in keys:
        if (
            not key.startswith(own)
            or key.rpartition(".")[2] in type(section.experiment).model_fields
        ):
            yield from (Change.at(key, str(value)) for value in values)
