"""What if? The same sections on other seeds, and over a grid of settings."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product, tee
from typing import Any

from verify.engine.workers import Workers
from verify.errors import UserError
from verify.figures import read_number
from verify.formats.views import Shown
from verify.problem.models import Section
from verify.problem.overrides import Change, overridden
from verify.problem.reader import as_typed, read_value
from verify.problem.targets import Selection, sections_of
from verify.results.claims import Verdict, verdict_on
from verify.results.result import position
from verify.results.twins import needed
from verify.results.variants import Values, Variant, measure
from verify.sentences.sweep import NAME
from verify.table import COUNT, WORDS, Cell, Column, Table, Value
from verify.text import Text

MAX_POINTS = 2500
Axes = Mapping[str, list[Any]]  # the values of each varied key, as typed
Point = tuple[int, ...]  # a position on each axis

_Z_95 = 1.959963984540054
_RANGE = re.compile(r"(-?\d{1,18}) *\.\. *(-?\d{1,18})")


@dataclass(slots=True)
class Spread:
    """A running mean and variance, by Welford's method."""

    count: int = 0
    mean: float = 0.0
    squares: float = 0.0
    low: float = math.inf
    high: float = -math.inf

    def add(self, value: Value) -> None:
        """Whatever is not a finite number is left out."""
        if not (isinstance(value, int | float) and math.isfinite(value)):
            return
        self.count += 1
        step = value - self.mean
        self.mean += step / self.count
        self.squares += step * (value - self.mean)
        self.low, self.high = min(self.low, value), max(self.high, value)

    @property
    def deviation(self) -> float:
        return math.sqrt(self.squares / (self.count - 1)) if self.count > 1 else math.nan


@dataclass
class Count:
    """A claim's verdicts over many runs."""

    verdicts: Counter[Verdict] = field(default_factory=Counter)
    corrected: int = 0  # refuting runs whose correction held

    @property
    def runs(self) -> int:
        return self.verdicts.total()

    @property
    def held(self) -> int:
        return self.verdicts["holds"]

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the share of runs in which it holds."""
        z, held, runs = _Z_95, self.held, self.runs
        centre = held + z * z / 2
        half = z * math.sqrt(held * (runs - held) / runs + z * z / 4)
        return max(0.0, (centre - half) / (runs + z * z)), min(
            1.0, (centre + half) / (runs + z * z)
        )

    def __add__(self, other: "Count") -> "Count":
        return Count(self.verdicts + other.verdicts, self.corrected + other.corrected)


@dataclass
class Tally:
    """One section at one point, over its runs. A cell counts the runs that gave it a number."""

    section: Section  # as it was before the point's settings, which would cost memory to keep
    point: Point
    shape: Table  # the rows and columns that it has at this point
    spared: Mapping[str, list[str]]  # by key, the rows whose networks kept their own setting
    runs: int = 0
    cells: dict[Cell, Spread] = field(default_factory=lambda: defaultdict(Spread))
    claims: dict[str, Count] = field(default_factory=lambda: defaultdict(Count))

    def add(self, section: Section, values: Values) -> None:
        self.runs += 1
        for place in section.places:
            if (value := values[place]) is not None and place.column.style != WORDS:
                self.cells[place.cell].add(value)
        for name, claim in section.settings.claims.items():
            own, *fix = (verdict_on(s.check, section.cited(s), values) for s in claim.statements)
            self.claims[name].verdicts[own] += 1
            self.claims[name].corrected += own == "refuted" and fix == ["holds"]


@dataclass(frozen=True, repr=False, eq=False)
class Sweep(Shown):
    """What `verify.sweep` and `verify.vary` return. `sweep["3.2"]` is a section's Table."""

    selections: Sequence[Selection]
    axes: Axes
    tallies: list[Tally]
    seeds: int | None
    left_out: list[Text]

    def settings(self, point: Point) -> dict[str, Any]:
        """The varied values at a point, with numbers as numbers."""
        return {key: _plain(self.axes[key][i]) for key, i in zip(self.axes, point, strict=True)}

    def settings_of(self, tally: Tally, row: str) -> dict[str, Any]:
        """None stands for a value that did not reach the row."""
        settings = self.settings(tally.point).items()
        return {key: None if row in tally.spared.get(key, ()) else value for key, value in settings}

    def values(self, key: str) -> list[int | float | str]:
        return list(map(_plain, self.axes[key]))

    def by_section(self) -> dict[Section, list[Tally]]:
        own: dict[Section, list[Tally]] = {section: [] for section in sections_of(self.selections)}
        for tally in self.tallies:
            own[tally.section].append(tally)
        return {section: tallies for section, tallies in own.items() if tallies}

    def lines(self, tallies: Sequence[Tally]) -> Iterator[tuple[Tally, str]]:
        """Row by row, so that each row's curve reads downward."""
        rows = dict.fromkeys(row for tally in tallies for row in tally.shape.rows)
        return ((tally, row) for row in rows for tally in tallies if row in tally.shape.rows)

    def numbers(self, tally: Tally, row: str) -> dict[str, Any]:
        """Each cell's mean and, over seeds, its deviation and how many runs gave a number."""
        found: dict[str, Any] = {}
        for name in tally.shape.columns:
            if spread := tally.cells.get(Cell(row, name)):
                mean = spread.low if spread.low == spread.high else spread.mean
                found[name] = mean if spread.count else None
                if self.seeds:
                    found[f"{name}_sd"] = spread.deviation if spread.count > 1 else None
                    found[f"{name}_runs"] = spread.count
        return found

    __iter__ = None  # or Python would ask for the sections 0, 1, ...

    def __getitem__(self, target: str | int) -> Table:
        tallies = [self.tallies[i] for i in position(target, (t.section for t in self.tallies))]
        columns = {"row": Column(NAME, WORDS)}
        columns |= {key: Column(Text.of(key), "") for key in self.axes}
        rows: dict[str, Text] = {}
        cells: dict[str, dict[str, Value]] = {}
        for tally, row in self.lines(tallies):
            varied, numbers = self.settings_of(tally, row), self.numbers(tally, row)
            name = " ".join(
                [row, *(f"{key}={value}" for key, value in self.settings(tally.point).items())]
            )
            rows[name] = tally.shape.rows[row]
            worded = {k: Text.of(v) if isinstance(v, str) else v for k, v in varied.items()}
            cells[name] = {"row": Text.of(row), **worded, **numbers}
            styles = {key: COUNT if key.endswith("_runs") else ".6g" for key in numbers}
            columns |= {key: Column(Text.of(key), style) for key, style in styles.items()}
        return Table(tallies[0].shape.corner, columns, rows, cells, language=self.language)


def read_axes(varied: Mapping[str, str | Iterable[Any]]) -> Axes:
    """Values come as a list, or as text such as `1..12` or `0.01,0.03`."""
    if not isinstance(varied, Mapping) or len(varied) > 2:
        raise UserError("a grid varies one key or two")
    axes = {}
    for key, given in varied.items():
        listed = read_value(f"[{given}]", key) if isinstance(given, str) else as_typed(given)
        values: list[Any] = []
        for each in listed if isinstance(listed, list) else [listed]:
            ends = _RANGE.fullmatch(each) if isinstance(each, str) else None
            values += (
                map(str, range(int(ends[1]), int(ends[2]) + 1)[: MAX_POINTS + 1])
                if ends
                else [each]
            )
        if not values or len(set(map(str, values))) < len(values):
            raise UserError(f"{key}: expected distinct values, such as 1..12 or 0.01,0.03,0.1")
        axes[key] = values
    if math.prod(map(len, axes.values())) > MAX_POINTS:
        raise UserError(f"the grid has more than {MAX_POINTS:,} points, which is the limit")
    return axes


def sweep(
    selections: Sequence[Selection],
    changes: Sequence[Change],
    axes: Axes,
    seeds: int | None,
    workers: Workers,
) -> tuple[list[Tally], list[Text]]:
    """The tallies, and why sections were left out. With no `seeds`, it is the configured run."""
    points = list(product(*(range(len(values)) for values in axes.values())))
    reseeds = range(1, seeds + 1) if seeds else range(1)
    originals = {section.name: section for section in sections_of(selections)}

    def at(point: Point) -> list[Selection]:
        varied = (Change.at(key, axes[key][i]) for key, i in zip(axes, point, strict=True))
        return overridden(selections, [*changes, *varied])

    # Every point is validated before any is trained.
    left_out = dict.fromkeys(
        why for p in points for each in at(p) for why in each.left_out.values()
    )
    tallies: list[Tally] = []

    def plan() -> Iterator[tuple[dict[Section, Tally], Variant]]:
        for point in points:
            own = {
                s: Tally(
                    originals.get(s.name, s),
                    point,
                    replace(s.table({}), cells={}),
                    _spared(s, each),
                )
                for each in at(point)
                for s in filter(_has_figures, each.sections)
            }
            tallies.extend(own.values())
            places = needed(own)
            yield from ((own, Variant(places, reseed)) for reseed in reseeds)

    planned, again = tee(plan())
    measured = measure((variant for _, variant in again), len(points) * len(reseeds), workers)
    for values, (own, _) in zip(measured, planned, strict=True):
        for section, tally in own.items():
            tally.add(section, values)
    return tallies, list(left_out)


def _spared(section: Section, selection: Selection) -> dict[str, list[str]]:
    trained = {
        name: set(section.experiment.trains(row.subject)) for name, row in section.rows.items()
    }
    return {
        key: [row for row, own in trained.items() if own and own <= set(networks)]
        for key, networks in selection.spared.items()
        if networks
    }


def _has_figures(section: Section) -> bool:
    return any(column.style != WORDS for column in section.columns.values())


def _plain(typed: Any) -> int | float | str:
    if isinstance(typed, list):
        return f"[{', '.join(str(_plain(each)) for each in typed)}]"
    if (number := read_number(str(typed))) is None:
        return str(typed)
    return int(number) if number == int(number) else float(number)
