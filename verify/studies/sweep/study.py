"""Runs the sections at each point of a grid, on each seed, and tallies what comes out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import tee
from pathlib import Path
from typing import Any

from verify.engine.workers import Workers
from verify.options import MAX_SEEDS, File, require_packages, within
from verify.problem.changes import Change, changes_of
from verify.problem.expendable import require_drawable
from verify.problem.models import Section
from verify.problem.overrides import overridden
from verify.problem.targets import Selection, Target, sections_of
from verify.results.twins import needed
from verify.results.variants import Variant, measure
from verify.session import Overrides, Session
from verify.studies.sweep.grid import Grid, Point
from verify.studies.sweep.result import Sweep
from verify.studies.sweep.tally import Tally
from verify.table import WORDS
from verify.text import Text


def vary(
    session: Session,
    targets: Sequence[Target],
    over: Mapping[str, str | Iterable[Any]],
    overrides: Overrides | None,
    seeds: int | None,
    plot: File | None,
) -> Sweep:
    grid = Grid.read(over)
    changes = changes_of(overrides or {})
    if seeds is not None:
        seeds = within("seeds", seeds, MAX_SEEDS)
    if plot:
        require_packages("a plot", "matplotlib")
        require_drawable(Path(plot), ".svg", ".png")

    selections = session.select(targets)
    workers = session.trainers()
    plan = _Plan(selections, changes, grid)
    # This also validates every point, before any is trained.
    left_out = plan.left_out()
    tallies = plan.tallies(seeds, workers)
    sweep = Sweep(selections, grid, tallies, seeds, left_out, language=session.language)
    if plot:
        from verify.studies.sweep.plot import write_plot

        write_plot(sweep, Path(plot))
    return sweep


class _Plan:
    """A point's sections are built when they are needed, since thousands would fill the memory."""

    def __init__(self, selections: Sequence[Selection], changes: list[Change], grid: Grid) -> None:
        self.selections = selections
        self.changes = changes
        self.grid = grid
        self.originals = {section.name: section for section in sections_of(selections)}

    def left_out(self) -> list[Text]:
        """Why sections are impossible at some point."""
        reasons: list[Text] = []
        for point in self.grid.points():
            for selection in self._selections_at(point):
                reasons += selection.left_out.values()
        return list(dict.fromkeys(reasons))

    def tallies(self, seeds: int | None, workers: Workers) -> list[Tally]:
        """A tally for each section at each point, over the reseeds from 1 to `seeds`.

        With no `seeds`, each point gets only reseed 0, which keeps the seeds of the config.
        """
        reseeds = range(1, seeds + 1) if seeds else range(1)
        points = self.grid.points()
        tallies: list[Tally] = []

        def runs() -> Iterator[tuple[Variant, dict[Section, Tally]]]:
            for point in points:
                at_point = self._empty_tallies(point)
                tallies.extend(at_point.values())
                places = needed(at_point.keys())
                for reseed in reseeds:
                    yield Variant(places, reseed), at_point

        # The threads read a few runs ahead of the loop that counts them.
        to_measure, to_count = tee(runs())
        variants = (variant for variant, _ in to_measure)
        measured = measure(variants, len(points) * len(reseeds), workers)
        for values, (_, at_point) in zip(measured, to_count, strict=True):
            for section, tally in at_point.items():
                tally.add(section, values)
        return tallies

    def _selections_at(self, point: Point) -> list[Selection]:
        return overridden(self.selections, self.changes + self.grid.changes(point))

    def _empty_tallies(self, point: Point) -> dict[Section, Tally]:
        tallies = {}
        for selection in self._selections_at(point):
            for section in filter(_has_figures, selection.sections):
                original = self.originals.get(section.name, section)
                shape = replace(section.table({}), cells={})
                tallies[section] = Tally(original, point, shape, _spared_rows(section, selection))
        return tallies


def _spared_rows(section: Section, selection: Selection) -> dict[str, list[str]]:
    """By changed key, the rows whose networks all kept their own setting."""
    spared: dict[str, list[str]] = {}
    for key, networks in selection.spared.items():
        if not networks:
            continue
        spared[key] = []
        for name, row in section.rows.items():
            trained = set(section.experiment.trains(row.subject))
            if trained and trained.issubset(networks):
                spared[key].append(name)
    return spared


def _has_figures(section: Section) -> bool:
    return any(column.style != WORDS for column in section.columns.values())
