"""Cells in the configured run and in its twins, whose initial weights are one ulp away."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from verify.engine.lab import Store
from verify.engine.workers import Workers
from verify.figures import Figure
from verify.problem.models import Place, Section
from verify.results.variants import Variant, measure
from verify.table import Value

FEW = 3  # twins: enough to see that a network is chaotic
_RESIDUE = 1e-9  # a cell that moves less shows round-off itself, not chaos


def needed(sections: Iterable[Section]) -> list[Place]:
    """Every cell of the sections, and those that their claims cite elsewhere."""
    places = []
    for section in sections:
        statements = (s for claim in section.settings.claims.values() for s in claim.statements)
        places += [*section.places, *(p for s in statements for p in section.cited(s).values())]
    return list(dict.fromkeys(places))


def as_configured(places: Iterable[Place]) -> dict[Place, int]:
    """How many twins each cell gets in `run`, which is what a golden holds."""
    return {p: FEW if p.section.problem.twins.intersection(p.networks) else 0 for p in places}


def screened(places: Iterable[Place]) -> dict[Place, int]:
    return {place: FEW if place.networks else 0 for place in places}


@dataclass(frozen=True)
class Measurements:
    """Run 0 is the configured one. Cells that are in doubt have more runs than others."""

    values: dict[Place, list[Value]] = field(default_factory=lambda: defaultdict(list))
    kept: Store = field(default_factory=dict)  # what run 0 trained

    def extend(self, twins: Mapping[Place, int], workers: Workers) -> "Measurements":
        """Measures until each cell has so many twins."""
        lacking: dict[int, list[Place]] = defaultdict(list)
        for place, count in twins.items():
            for run in range(len(self.values[place]), count + 1):
                lacking[run].append(place)
        variants = [
            Variant(lacking[run], nudge=run, kept=None if run else self.kept)
            for run in sorted(lacking)
        ]
        for measured in measure(variants, len(variants), workers):
            for place, value in measured.items():
                self.values[place].append(value)
        return self

    def settle(self, printed: Collection[tuple[Place, str]], budget: int, workers: Workers) -> None:
        """Doubles the twins until every figure is decided, or the budget is spent."""
        count, spent = 2, 0
        while spent < budget:
            count = min(2 * count, budget)
            printed = [each for each in printed if not self.figure(*each).decided()]
            stage = workers.stage(spent / budget, count / budget)
            self.extend({place: count for place, _ in printed}, stage)
            spent = count

    def figure(self, place: Place, printed: str) -> Figure:
        return Figure(printed, tuple(self.values[place]))

    def limited(self, twins: Mapping[Place, int]) -> "Measurements":
        return Measurements(
            {place: self.values[place][: n + 1] for place, n in twins.items()}, self.kept
        )

    def moves(self, place: Place) -> bool:
        """Whether any twin prints the cell differently."""
        values = self.values[place]
        return len(values) > 1 and len(set(map(place.column.show, values))) > 1

    def chaotic(self, places: Iterable[Place]) -> list[str]:
        """The networks behind these cells whose training blows one ulp up."""

        def far_apart(place: Place) -> bool:
            numbers = [value for value in self.values[place] if isinstance(value, int | float)]
            mixed = len(numbers) < len(self.values[place])
            return mixed or not max(numbers) - min(numbers) < _RESIDUE

        moved = filter(far_apart, filter(self.moves, places))
        return list(dict.fromkeys(name for place in moved for name in place.networks))
