"""Is it the seed? The same sections on other data, initial weights and batches."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from verify.checks.claims import Ruling
from verify.checks.results import Job, Result, repeat
from verify.experiments.lab import Variation
from verify.experiments.workers import Workers
from verify.table import WORDS, Cell

_Z_95 = 1.959963984540054


@dataclass
class Spread:
    """A running mean and variance, by Welford's method."""

    count: int = 0
    mean: float = 0.0
    squares: float = 0.0
    low: float = math.inf
    high: float = -math.inf

    def add(self, value: float) -> None:
        self.count += 1
        step = value - self.mean
        self.mean += step / self.count
        self.squares += step * (value - self.mean)
        self.low, self.high = min(self.low, value), max(self.high, value)

    @property
    def deviation(self) -> float:
        return math.sqrt(self.squares / (self.count - 1)) if self.count > 1 else math.nan


@dataclass
class Tally:
    """One section over many runs. A cell counts only the runs that gave it a finite number."""

    job: Job
    runs: int = 0
    cells: dict[Cell, Spread] = field(default_factory=lambda: defaultdict(Spread))
    claims: dict[str, Counter[Ruling]] = field(default_factory=lambda: defaultdict(Counter))
    corrected: Counter[str] = field(default_factory=Counter)  # runs whose correction held

    def add(self, result: Result) -> None:
        self.runs += 1
        for cell, value in result.table.filled():
            if result.table.columns[cell.column].style != WORDS:
                spread = self.cells[cell]
                if isinstance(value, int | float) and math.isfinite(value):
                    spread.add(value)
        for verdict in result.verdicts:
            self.claims[verdict.name][verdict.ruling] += 1
            self.corrected[verdict.name] += bool(
                verdict.correction and verdict.correction.ruling == "holds"
            )


def reseeded(jobs: Sequence[Job], seeds: int, workers: Workers) -> Iterator[Result]:
    return repeat(jobs, lambda run: Variation(reseed=run), range(1, seeds + 1), workers)


def sweep(jobs: Sequence[Job], seeds: int, workers: Workers) -> list[Tally]:
    tallies = {
        job.section: Tally(job)
        for job in jobs
        if any(column.style != WORDS for column in job.section.columns.values())
    }
    for result in reseeded([tally.job for tally in tallies.values()], seeds, workers):
        tallies[result.section].add(result)
    return list(tallies.values())


def wilson_interval(held: int, runs: int) -> tuple[float, float]:
    """The 95% interval for the share of runs in which something holds."""
    z = _Z_95
    centre = held + z * z / 2
    half = z * math.sqrt(held * (runs - held) / runs + z * z / 4)
    return max(0.0, (centre - half) / (runs + z * z)), min(1.0, (centre + half) / (runs + z * z))
