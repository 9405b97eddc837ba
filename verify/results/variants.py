"""The one loop: cells of sections, measured under one variant after another."""

import threading
from collections import defaultdict, deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from verify.engine.lab import Lab, Store
from verify.engine.setup import Recipe
from verify.engine.workers import Workers
from verify.errors import UserError
from verify.numerics.training import Diverged
from verify.problem.models import Place, Section
from verify.table import DIVERGED, Value
from verify.text import Text

Values = dict[Place, Value]


@dataclass(frozen=True)
class Variant:
    """Overrides come with the sections that the places lie in."""

    places: Sequence[Place]
    reseed: int = 0
    nudge: int = 0
    kept: Store | None = field(default=None, repr=False)  # to keep what it trains for later


class _Row(NamedTuple):
    places: list[Place]
    lab: Lab
    values: Values  # where its cells go


def measure(
    variants: Iterable[Variant], count: int, workers: Workers
) -> Generator[Values, None, None]:
    """The values of each of `count` variants, in order. Only a few are held at once."""
    waiting, stop, done = iter(variants), threading.Event(), 0
    started: deque[tuple[list[Values], list[Future[None]]]] = deque()
    with workers.pool() as pool:
        try:
            while True:
                # A second group is queued, so that no thread waits for the first one's end.
                while len(started) < 2 and (group := list(islice(waiting, 4 * workers.count))):
                    started.append(_start(group, pool, stop))
                if not started:
                    return
                values, futures = started.popleft()
                workers.stage(done / count, (done + len(values)) / count).collect(futures)
                done += len(values)
                yield from values
        finally:
            stop.set()


def _start(
    group: list[Variant], pool: ThreadPoolExecutor, stop: threading.Event
) -> tuple[list[Values], list[Future[None]]]:
    """Rows that need the same network form one job, and the longest training starts first."""
    values: list[Values] = [{} for _ in group]
    shared: Store = {}
    trained: dict[Recipe, list[_Row]] = defaultdict(list)
    others = []
    for variant, own in zip(group, values, strict=True):
        rows: dict[tuple[Section, str], list[Place]] = defaultdict(list)
        for place in variant.places:
            rows[place.section, place.cell.row].append(place)
        kept = shared if variant.kept is None else variant.kept
        for (section, _), places in rows.items():
            lab = Lab(section.problem.settings, variant.reseed, variant.nudge, kept, stop=stop)
            if networks := places[0].networks:
                trained[lab.recipe(networks[0])].append(_Row(places, lab, own))
            else:
                others.append([_Row(places, lab, own)])
    jobs = [trained[recipe] for recipe in sorted(trained, key=lambda recipe: -recipe.work)]
    # The others hold the GIL, so they go beside the longest training, not beside each other.
    return values, [pool.submit(_measure_rows, job) for job in jobs[:1] + others + jobs[1:]]


def _measure_rows(rows: list[_Row]) -> None:
    held: Store = {}
    for places, lab, values in rows:
        section, row = places[0].section, places[0].cell.row
        try:
            with np.errstate(all="ignore"):  # inf and nan are values that a table can show
                cells = section.experiment.measure(places[0].row.subject, replace(lab, held=held))
                values |= {place: _resolved(cells.get(place.cell.column)) for place in places}
        except Diverged:
            values |= dict.fromkeys(places, DIVERGED)
        except UserError as error:
            raise UserError(f"{section.name}, row {row}: {error}") from None


def _resolved(cell: Value | Callable[[], Value]) -> Value:
    try:
        value = cell() if callable(cell) else cell
    except Diverged:
        return DIVERGED
    plain = value.item() if isinstance(value, np.generic) else value  # for kinds from outside
    return Text.of(plain) if isinstance(plain, str) else plain
