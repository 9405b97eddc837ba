"""Charts: probes by layer, one-ulp twins, and accuracy over seeds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from matplotlib.axes import Axes

from verify.engine.experiment import TEST
from verify.engine.lab import Lab
from verify.kinds.heads import Probe
from verify.kinds.trained import Accuracy
from verify.numerics.linear import Floats
from verify.numerics.training import Diverged
from verify.results.result import Result
from verify.results.twins import FEW
from verify.studies.report import words as words
from verify.studies.shared.pictures import (
    BAR,
    COLOURS,
    LINE,
    LegendKey,
    Panel,
    Picture,
    Say,
    class_style,
    tidy,
)
from verify.table import Cell, Value
from verify.text import Text, joined, wrapped

_CHECKPOINTS = 40
_MOST_SEEDS_NAMED = 5
_SEED = LegendKey(words.ONE_SEED, COLOURS[0], "o")
_PUBLISHED = LegendKey(words.PUBLISHED, COLOURS[5], BAR)


def probes_by_layer(experiment: Probe, result: Result) -> Picture | None:
    table = result.table
    series = {
        "test": LegendKey(words.DESCENDED.format(steps=experiment.steps), *class_style(0)),
        "converged_test": LegendKey(words.CONVERGED, *class_style(1)),
    }
    if not series.keys() <= table.columns.keys():
        return None

    def draw(axes: Axes, say: Say) -> None:
        for column, key in series.items():
            values = _numbers([table[Cell(row, column)] for row in table.rows])
            axes.plot(values, marker=key.marker, color=key.colour)
        axes.set_xticks(range(len(table.rows)), [say(label) for label in table.rows.values()])
        axes.set_ylabel(say(TEST.label))
        tidy(axes)

    panels = [Panel(words.PROBES, draw)]
    return Picture(words.PROBES, words.PROBES_CAPTION, panels, [*series.values()], (4.4, 2.9))


def twins(experiment: Accuracy, result: Result) -> Picture | None:
    rows, lab = result.table.rows, result.lab
    shown = {name: label for name, label in rows.items() if name in result.section.problem.twins}
    if not shown:
        return None
    restless = {cell.row for cell in result.table.moving}.union(shown)
    calm = [name for name in rows if name not in restless]
    calm.sort(key=lambda name: lab.recipe(name).work)

    def panels() -> Iterator[Panel | Text]:
        for name, label in shown.items():
            yield _twins_panel(lab, name, label) or words.DIVERGED.format(network=label)
        for name in calm:
            if panel := _twins_panel(lab, name, words.FOR_CONTRAST.format(network=rows[name])):
                yield panel
                break

    labels = [words.CONFIGURED_RUN, *(words.TWIN.format(number=n + 1) for n in range(FEW))]
    legend = [LegendKey(label, COLOURS[i], LINE) for i, label in enumerate(labels)]
    caption = words.TWINS_CAPTION.format(count=len(labels))
    return Picture(words.TWINS, caption, panels(), legend, (3.6, 2.5))


def over_seeds(result: Result, accuracies: Mapping[str, list[Value]], seeds: int) -> Picture:
    """`accuracies` has a value for each row and seed, from seed 1 on."""
    published = {}
    for row in accuracies:
        if typed := result.section.settings.published.get(row, {}).get("test"):
            published[row] = float(typed)
    # The seeds of a row are spread out a little, so that equal accuracies do not hide each other.
    offsets = np.linspace(-0.2, 0.2, seeds + 2)[1:-1]

    def draw(axes: Axes, say: Say) -> None:
        labels = []
        for y, (row, values) in enumerate(accuracies.items()):
            numbers = _numbers(values)
            axes.scatter(numbers, y + offsets, 20, _SEED.colour, alpha=0.55, lw=0, rasterized=True)
            if row in published:
                axes.vlines(published[row], y - 0.35, y + 0.35, _PUBLISHED.colour, linewidth=2.2)
            lines = wrapped(say(result.table.rows[row]), 24)
            if note := _diverged_seeds(numbers):
                lines += wrapped(say(note), 24)
            labels.append("\n".join(lines))
        axes.set_yticks(range(len(labels)), labels)
        axes.set(xlabel=say(TEST.label), ylim=(len(labels) - 0.5, -0.5))
        tidy(axes, "x")

    title = words.SEEDS.format(count=seeds)
    legend = [_SEED, _PUBLISHED] if published else [_SEED]
    size = 4.8, 0.8 + 0.5 * min(len(accuracies), 60)
    return Picture(title, words.SEEDS_CAPTION, [Panel(title, draw)], legend, size)


def _numbers(values: Sequence[Value]) -> Floats:
    return np.array([value if isinstance(value, float) else np.nan for value in values])


def _diverged_seeds(numbers: Floats) -> Text | None:
    seeds = [str(seed) for seed, number in enumerate(numbers, 1) if np.isnan(number)]
    if not seeds:
        return None
    named = seeds[:_MOST_SEEDS_NAMED]
    if len(seeds) > len(named):
        named.append("...")
    return words.SEEDS_DIVERGED.format(count=len(seeds), seeds=joined(named))


def _twins_panel(lab: Lab, name: str, label: Text) -> Panel | None:
    """None if it diverges. Sections that share a network share its curves."""
    recipe = lab.recipe(name)
    steps = recipe.optimiser.steps
    every = max(1, steps // _CHECKPOINTS)

    def losses() -> Floats:
        samples = lab.data(name).train
        curves = []
        for nudge in range(FEW + 1):
            history = replace(lab, nudge=nudge).history(name, every)
            curves.append([network.loss(samples) for network in history])
        return np.array(curves)

    try:
        curves = lab.once(("twins' losses", recipe), losses)
    except Diverged:
        return None
    detail = words.FINAL_GAP.format(gap=f"{np.ptp(curves[:, -1]):.2g}")
    return Panel(label, partial(_draw_twins, [*range(0, steps, every), steps], curves), detail)


def _draw_twins(steps: list[int], curves: Floats, axes: Axes, say: Say) -> None:
    for i, curve in enumerate(curves):
        axes.plot(steps, curve, color=COLOURS[i], linewidth=1.2, zorder=2 if i else 3)
    axes.set(xlabel=say(words.STEP), ylabel=say(words.LOSS), ylim=(0, None))
    axes.locator_params(nbins=4)
    tidy(axes)
