"""Which pictures each kind of experiment gets."""

from collections.abc import Sequence
from functools import partial

from verify.engine.registry import PICTURES
from verify.engine.workers import Workers
from verify.output.report import charts
from verify.output.report.picture import Picture
from verify.problem.models import Place, Section
from verify.results.result import Result
from verify.results.variants import Variant, measure
from verify.table import Cell


def gallery(
    results: Sequence[Result], seeds: int | None, workers: Workers
) -> dict[Section, list[Picture]]:
    painted = workers.stage(0, 0.2 if seeds else 1).call([partial(_paint, r) for r in results])
    pictures = {result.section: own for result, own in zip(results, painted, strict=True)}
    if seeds:
        scored = [
            r
            for r in results
            if r.section.settings.kind == "accuracy" and "test" in r.table.columns
        ]
        found: dict[Place, list[float]] = {
            Place(r.section, Cell(row, "test")): [] for r in scored for row in r.table.rows
        }
        variants = (Variant(list(found), reseed) for reseed in range(1, seeds + 1))
        for values in measure(variants, seeds, workers.stage(0.2, 1)):
            for place, value in values.items():
                found[place] += [value] if isinstance(value, float) else []
        for result in scored:
            own = {p.cell.row: each for p, each in found.items() if p.section is result.section}
            pictures[result.section].append(charts.over_seeds(result, own, seeds))
    return pictures


def _paint(result: Result) -> list[Picture]:
    painters = [
        PICTURES.get(name)
        for name in PICTURES.names()
        if name.split(".")[0] == result.section.settings.kind
    ]
    pictures = (each for paint in painters for each in paint(result.section.experiment, result))
    return [picture for picture in pictures if picture.panels]
