"""Pictures of truth tables: their separating lines, and what a hidden layer does to them."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes

from verify.kinds.logic import Handset, Perceptron
from verify.numerics.linear import Floats
from verify.numerics.logic import Separator, corners, decide, signed_points
from verify.results.result import Result
from verify.studies.report import words as words
from verify.studies.shared.pictures import (
    COLOURS,
    INK,
    LINE,
    MARKERS,
    LegendKey,
    Panel,
    Picture,
    Say,
)
from verify.text import Text

_INPUT_NAMES = (Text.of("x1"), Text.of("x2"))
_SQUARE = corners(4).astype(np.float64)
_LEGEND = [
    *(LegendKey(words.OUTPUT.format(number=i), COLOURS[i], MARKERS[i]) for i in range(2)),
    LegendKey(words.DECISION_BOUNDARY, INK, LINE),
]


def separating_lines(experiment: Perceptron, result: Result) -> Picture:
    panels = [
        _on_the_square(result.table.rows[name], function.truth)
        for name, function in experiment.functions.items()
        if len(function.truth) == 4
    ]
    return Picture(words.LINES, words.LINES_CAPTION, panels, _LEGEND)


def before_and_after(experiment: Handset, result: Result) -> Picture | None:
    if len(experiment.truth) != 4 or len(experiment.hidden) != 2:
        return None
    network = experiment.network()
    # A step fires above zero. Any other output is read as a number between 0 and 1.
    threshold = 0.0 if experiment.output_activation in ("step", "sigmoid") else 0.5
    line = network.layers[-1][:, 0] - [0, 0, threshold]
    names = [unit.label or Text.of(name) for name, unit in experiment.hidden.items()]
    draw = partial(_draw, network.features(_SQUARE, 1), experiment.truth, line, names)
    panels = [
        _on_the_square(words.INPUT, experiment.truth),
        Panel(words.AFTER_HIDDEN, draw, words.OUTPUT_LINE),
    ]
    return Picture(words.HIDDEN, words.HIDDEN_CAPTION, panels, _LEGEND)


def _on_the_square(title: Text, truth: list[int]) -> Panel:
    proof = decide(signed_points(truth))
    line = np.array(proof.weights, np.float64) if isinstance(proof, Separator) else None
    detail = words.NO_LINE if line is None else Text.of(proof)
    return Panel(title, partial(_draw, _SQUARE, truth, line, _INPUT_NAMES), detail)


def _draw(
    points: Floats,
    truth: list[int],
    line: Floats | None,
    names: Sequence[Text],
    axes: Axes,
    say: Say,
) -> None:
    margin = 0.35 * max(1.0, np.ptp(points))
    low, high = points.min() - margin, points.max() + margin
    if line is not None and line[:2].any():
        ends = np.array([low, high])
        height = line[0] * ends + line[1] * ends[:, None] + line[2]
        reach = np.abs(height).max()
        axes.contourf(ends, ends, height, [-reach, 0, reach], colors=COLOURS[:2], alpha=0.16)
        axes.contour(ends, ends, height, [0], colors=INK, linewidths=1.5)
    inputs_at: dict[tuple[float, float], list[str]] = {}
    for i, ((x, y), answer) in enumerate(zip(points.tolist(), truth, strict=True)):
        axes.plot(x, y, MARKERS[answer], color=COLOURS[answer], markersize=11)
        inputs_at.setdefault((x, y), []).append(f"{i:02b}")
    for place, inputs in inputs_at.items():
        # A label goes above its point where the line passes underneath.
        above = line is not None and (line[:2] @ place + line[2]) * line[1] > 0
        offset = (0, 10 if above else -17)
        axes.annotate(", ".join(inputs), place, offset, textcoords="offset points", ha="center")
    axes.set(
        xlim=(low, high), ylim=(low, high), aspect=1, xlabel=say(names[0]), ylabel=say(names[1])
    )
    axes.locator_params(integer=True, nbins=4)
