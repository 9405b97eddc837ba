"""`try --vary --plot`: curves with bands, or a heat map where two numbers vary."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize

from verify.errors import UserError
from verify.files import write_atomically
from verify.numerics.linear import Floats
from verify.output.report.picture import (
    COLOURS,
    INK,
    Panel,
    Say,
    class_style,
    drawn,
    tidy,
    writes_hangul,
)
from verify.problem.models import Section
from verify.sentences import sweep as words
from verify.sentences.report import SOME_DIVERGED
from verify.studies.sweep import Sweep, Tally
from verify.table import DIVERGED, Cell
from verify.text import Text, phrase

_SIZE = (5.8, 3.6)
_CENTRED: Any = {"ha": "center", "va": "center", "fontsize": 7.5}
_MOST_PANELS, _MOST_TICKS, _MOST_WRITTEN = 24, 16, 64
_LEGEND_LINES, _TICK_LETTERS = 16, 44  # what fits beside a panel, and under one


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
    columns = list(dict.fromkeys(cell.column for tally in tallies for cell in tally.cells))
    if not (columns and sweep.axes):
        return
    column = "test" if "test" in columns else columns[-1]
    label = next(t.shape.columns[column].label for t in tallies if column in t.shape.columns)
    rows = dict.fromkeys(row for _, row in sweep.lines(tallies))
    grids = {row: _Grid(sweep, tallies, Cell(row, column)) for row in rows}
    spared = {
        row: key for key, own in tallies[0].spared.items() if key in sweep.axes for row in own
    }
    names = {
        row: phrase("{} ({}: {})", row, spared[row], words.OWN) if row in spared else Text.of(row)
        for row in rows
    }
    first, *second = ((key, sweep.values(key)) for key in sweep.axes)
    note = words.BAND.format(seeds=sweep.seeds) if (sweep.seeds or 0) > 1 else None
    if not second:
        series = {names[row]: (grid, 0) for row, grid in grids.items()}
        yield Panel(Text.of(section.reference), partial(_curves, first, series, label), note)
        return
    key, values = second[0]
    scale = Normalize()  # one for all rows, so that a colour means the same in each
    scale.autoscale(np.ma.masked_invalid([grid.mean for grid in grids.values()]))
    for row, grid in grids.items():
        title = phrase("{} {}", section.reference, names[row])
        if any(isinstance(value, str) for value in values):
            series = {Text.of(f"{key}={value}"): (grid, j) for j, value in enumerate(values)}
            yield Panel(title, partial(_curves, first, series, label), note)
        else:
            partly = (grid.diverged & np.isfinite(grid.mean)).any()
            crossed = partly or (grid.diverged.any() and grid.mean.size > _MOST_WRITTEN)
            detail = phrase("{} ({})", label, SOME_DIVERGED) if crossed else label
            yield Panel(title, partial(_heat_map, first, second[0], grid, scale), detail)


Axis = tuple[str, list[int | float | str]]


def _curves(
    axis: Axis, series: dict[Text, tuple[_Grid, int]], label: Text, axes: Axes, say: Say
) -> None:
    key, values = axis
    numeric = not any(isinstance(value, str) for value in values)
    x: Floats = np.array(values if numeric else range(len(values)), np.float64)
    order = np.argsort(x)
    for i, (name, (grid, j)) in enumerate(series.items()):
        mean, deviation = grid.mean[order, j], grid.deviation[order, j]
        (colour, marker), named = class_style(i), say(Text.of(name))
        axes.plot(x[order], mean, color=colour, marker=marker, markersize=4, label=named)
        axes.fill_between(
            x[order], mean - deviation, mean + deviation, color=colour, alpha=0.18, lw=0
        )
    _mark_diverged([x[grid.diverged[:, j]] for grid, j in series.values()], axes, say)
    if numeric and x.min() > 0 and x.max() >= 20 * x.min() and np.median(x) < x.max() / 3:
        axes.set_xscale("log")
        axes.minorticks_off()
    if not numeric or _closest(axes, x) >= 1 / _MOST_TICKS:
        _label_ticks(axes, x, [say(Text.of(value)) for value in values])
    elif axes.get_xscale() == "log":
        axes.xaxis.set_major_formatter("{x:g}")  # the default needs mathtext, which is off
    axes.update_datalim([(x.min(), 0), (x.max(), 0)], updatey=False)  # a gap at an end shows too
    axes.autoscale_view()
    axes.set(xlabel=say(Text.of(key)), ylabel=say(label))
    tidy(axes)
    columns = 1 + len(series) // _LEGEND_LINES
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), ncols=columns, fontsize=8)


def _mark_diverged(lost: list[Floats], axes: Axes, say: Say) -> None:
    """Crosses in a strip under the curves, where none can pass for a value."""
    marked = [(class_style(i)[0], x) for i, x in enumerate(lost) if len(x)]
    if not marked:
        return
    line = 0.04 * min(1, len(COLOURS) / len(marked))  # as a share of the height
    for i, (colour, x) in enumerate(marked, 1):
        axes.plot(x, np.full(len(x), i * line), "x", c=colour, transform=axes.get_xaxis_transform())
    low, high = axes.get_ylim()
    strip = (len(marked) + 1) * line
    axes.set_yticks([tick for tick in axes.get_yticks() if low <= tick <= high])
    axes.set_ylim(high - (high - low) / (1 - strip), high)
    axes.axhspan(axes.get_ylim()[0], low, color=INK, alpha=0.06, lw=0)
    axes.plot([], [], "x", color=INK, label=say(DIVERGED))


def _label_ticks(axes: Axes, places: Floats, labels: list[str]) -> None:
    """Slanted where they would run into each other."""
    room = _TICK_LETTERS * _closest(axes, places)
    slant: Any = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
    axes.set_xticks(places, labels, **(slant if max(map(len, labels)) + 1 > room else {}))


def _closest(axes: Axes, places: Floats) -> float:
    """The least distance between two of the places, as a share of their span on the axis."""
    spots = np.unique(np.log(places) if axes.get_xscale() == "log" else places)
    return float(np.diff(spots).min() / np.ptp(spots)) if len(spots) > 1 else 1.0


def _cell_ticks(values: list[int | float | str], say: Say) -> tuple[Floats, list[str]]:
    step = 1 + (len(values) - 1) // _MOST_TICKS
    return np.arange(0.5, len(values), step), [say(Text.of(value)) for value in values[::step]]


def _heat_map(across: Axis, up: Axis, grid: _Grid, scale: Normalize, axes: Axes, say: Say) -> None:
    mesh = axes.pcolormesh(grid.mean.T, cmap="viridis", norm=scale)
    axes.figure.colorbar(mesh, ax=axes)
    axes.set_facecolor("#e4e7eb")  # shows through where every run diverged
    _label_ticks(axes, *_cell_ticks(across[1], say))
    axes.set_yticks(*_cell_ticks(up[1], say))
    axes.set(xlabel=say(Text.of(across[0])), ylabel=say(Text.of(up[0])))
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
