"""`try --vary --plot`: curves with bands, or a heat map where two numbers vary."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from verify.errors import UserError
from verify.files import write_atomically
from verify.numerics.linear import Floats
from verify.output.report.picture import COLOURS, INK, MARKERS, Panel, Say, drawn, writes_hangul
from verify.problem.models import Section
from verify.sentences import sweep as words
from verify.studies.sweep import Sweep, Tally
from verify.table import DIVERGED, Cell
from verify.text import Text, phrase

_SIZE = (4.6, 3.5)
_CENTRED: Any = {"ha": "center", "va": "center", "fontsize": 7.5}
_MOST_PANELS, _MOST_TICKS, _MOST_WRITTEN = 24, 16, 64


def write_plot(sweep: Sweep, path: Path) -> None:
    panels = [each for pair in sweep.by_section().items() for each in _panels(sweep, *pair)]
    if not 0 < len(panels) <= _MOST_PANELS:
        raise UserError(
            f"a plot takes 1 to {_MOST_PANELS} panels, not {len(panels)}; name one section"
        )
    form = path.suffix.lower()[1:]
    language = sweep.language if form == "svg" or writes_hangul() else "en"
    write_atomically(path, drawn(panels, _SIZE, language, form, columns=2))


class _Grid:
    """One cell's mean and deviation at every point: NaN where no run gave a number."""

    def __init__(self, sweep: Sweep, tallies: Sequence[Tally], cell: Cell) -> None:
        shape = (*map(len, sweep.axes.values()), 1)[:2]
        self.mean, self.deviation = np.full(shape, np.nan), np.full(shape, np.nan)
        self.diverged = np.zeros(shape, bool)
        for tally in tallies:
            if spread := tally.cells.get(cell):
                at = (*tally.point, 0)[:2]
                self.diverged[at] = spread.count < tally.runs
                if spread.count:
                    self.mean[at], self.deviation[at] = spread.mean, spread.deviation


def _panels(sweep: Sweep, section: Section, tallies: list[Tally]) -> Iterator[Panel]:
    """It draws the held-out accuracy where there is one, and else the last column of figures."""
    names = list(dict.fromkeys(cell.column for tally in tallies for cell in tally.cells))
    if not (names and sweep.axes):
        return
    column = "test" if "test" in names else names[-1]
    label = next(t.shape.columns[column].label for t in tallies if column in t.shape.columns)
    rows = dict.fromkeys(row for _, row in sweep.lines(tallies))
    grids = {row: _Grid(sweep, tallies, Cell(row, column)) for row in rows}
    first, *second = ((key, sweep.values(key)) for key in sweep.axes)
    note = words.BAND.format(seeds=sweep.seeds) if (sweep.seeds or 0) > 1 else None
    if not second:
        series = {row: (grid, 0) for row, grid in grids.items()}
        yield Panel(Text.of(section.reference), partial(_curves, first, series, label), note)
        return
    key, values = second[0]
    for row, grid in grids.items():
        title = phrase("{} {}", section.reference, row)
        if any(isinstance(value, str) for value in values):
            series = {f"{key}={value}": (grid, j) for j, value in enumerate(values)}
            yield Panel(title, partial(_curves, first, series, label), note)
        else:
            yield Panel(title, partial(_heat_map, first, second[0], grid), label)


Axis = tuple[str, list[int | float | str]]


def _curves(
    axis: Axis, series: dict[str, tuple[_Grid, int]], label: Text, axes: Axes, say: Say
) -> None:
    key, values = axis
    numeric = not any(isinstance(value, str) for value in values)
    x: Floats = np.array(values if numeric else range(len(values)), np.float64)
    order = np.argsort(x)
    for i, (name, (grid, j)) in enumerate(series.items()):
        mean, deviation, colour = (
            grid.mean[order, j],
            grid.deviation[order, j],
            COLOURS[i % len(COLOURS)],
        )
        style = {"color": colour, "marker": MARKERS[i % len(MARKERS)], "markersize": 4}
        axes.plot(x[order], mean, label=say(Text.of(name)), **style)  # type: ignore[arg-type]
        axes.fill_between(
            x[order], mean - deviation, mean + deviation, color=colour, alpha=0.18, lw=0
        )
        lost = x[grid.diverged[:, j]]
        floor = np.full(len(lost), 0.03 * (1 + i % len(COLOURS)))
        axes.plot(lost, floor, "x", color=colour, transform=axes.get_xaxis_transform())
    if any(grid.diverged[:, j].any() for grid, j in series.values()):
        axes.plot([], [], "x", color=INK, label=say(DIVERGED))
    if numeric and x.min() > 0 and x.max() >= 20 * x.min() and np.median(x) < x.max() / 3:
        axes.set_xscale("log")
        axes.minorticks_off()
    if len(values) <= _MOST_TICKS or not numeric:
        axes.set_xticks(x, [say(Text.of(value)) for value in values])
    axes.update_datalim([(x.min(), 0), (x.max(), 0)], updatey=False)  # a gap at an end shows too
    axes.autoscale_view()
    axes.set(xlabel=say(Text.of(key)), ylabel=say(label))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color=INK, alpha=0.08)
    axes.legend()


def _heat_map(across: Axis, up: Axis, grid: _Grid, axes: Axes, say: Say) -> None:
    mesh = axes.pcolormesh(grid.mean.T, cmap="viridis")
    axes.figure.colorbar(mesh, ax=axes)
    for (key, values), side in ((across, axes.xaxis), (up, axes.yaxis)):
        ticks = range(0, len(values), 1 + (len(values) - 1) // _MOST_TICKS)
        side.set_ticks([i + 0.5 for i in ticks], [say(Text.of(values[i])) for i in ticks])
        side.set_label_text(say(Text.of(key)))
    small = grid.mean.size <= _MOST_WRITTEN
    for (i, j), mean in np.ndenumerate(grid.mean):
        figure = f"{mean:.3g}" if small and np.isfinite(mean) else ""
        if figure or grid.diverged[i, j]:
            dark = np.isfinite(mean) and np.asarray(mesh.norm(mean)) < 0.6
            text = (
                f"{figure} {'x' * int(grid.diverged[i, j])}"
                if figure or not small
                else say(DIVERGED)
            )
            axes.text(i + 0.5, j + 0.5, text.strip(), color="white" if dark else INK, **_CENTRED)
