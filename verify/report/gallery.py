"""Which pictures each kind of experiment gets."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from verify.checks.results import Result
from verify.checks.sweep import reseeded
from verify.config.problem import Section
from verify.experiments.workers import Workers
from verify.report import charts, logic, plane
from verify.report.picture import Picture

_PAINTERS: dict[str, list[Callable[[Any, Result], Iterator[Picture]]]] = {
    "perceptron": [logic.separating_lines],
    "handset": [logic.before_and_after],
    "accuracy": [plane.boundaries, charts.twins],
    "regions": [plane.regions],
    "probe": [charts.probes_by_layer],
}


def gallery(
    results: Sequence[Result], seeds: int | None, workers: Workers
) -> dict[Section, list[Picture]]:
    painted = workers.stage(0, 0.2 if seeds else 1).call(
        [partial(_paint, each) for each in results]
    )
    pictures = {result.section: own for result, own in zip(results, painted, strict=True)}
    if seeds:
        scored = [result for result in results if result.section.settings.kind == "accuracy"]
        found: dict[Section, dict[str, list[float]]] = {
            result.section: {row: [] for row in result.table.rows} for result in scored
        }
        for other in reseeded([result.job for result in scored], seeds, workers.stage(0.2, 1)):
            for name in plane.trained_rows(other):
                held_out = other.lab.trained(name).accuracy(other.lab.data(name).test)
                found[other.section][name].append(held_out)
        for result in scored:
            pictures[result.section].append(charts.over_seeds(result, found[result.section], seeds))
    return pictures


def _paint(result: Result) -> list[Picture]:
    painters = _PAINTERS.get(result.section.settings.kind, [])
    pictures = (each for paint in painters for each in paint(result.section.experiment, result))
    return [picture for picture in pictures if picture.panels]
