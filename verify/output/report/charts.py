"""Charts: probes by layer, one-ulp twins, and accuracy over seeds."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from textwrap import fill

import numpy as np
from matplotlib.axes import Axes

from verify.engine.experiment import TEST
from verify.engine.registry import PICTURES
from verify.kinds.heads import Probe
from verify.kinds.trained import Accuracy
from verify.numerics.linear import Floats
from verify.numerics.training import Diverged
from verify.output.report.picture import COLOURS, INK, MARKERS, Panel, Picture, Say
from verify.results.result import Result
from verify.table import Cell
from verify.text import Text

_SIZE = (4.4, 2.9)
_TWINS, _CHECKPOINTS = 4, 60


@PICTURES.register("probe.probes")
def probes_by_layer(experiment: Probe, result: Result) -> Iterator[Picture]:
    table = result.table
    series = {
        "test": Text("경사 하강 {}걸음", "{} steps of descent").format(experiment.steps),
        "converged_test": Text("수렴한 뒤", "converged"),
    }

    def draw(axes: Axes, say: Say) -> None:
        for i, (column, label) in enumerate(series.items()):
            values = [table[Cell(row, column)] for row in table.rows]
            numbers = [value if isinstance(value, float) else np.nan for value in values]
            axes.plot(numbers, marker=MARKERS[i], color=COLOURS[i], label=say(label))
        axes.set_xticks(range(len(table.rows)), [say(label) for label in table.rows.values()])
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
        _finish(axes, say(TEST.label))

    if series.keys() <= table.columns.keys():
        caption = Text(
            "두 선이 벌어진 곳은 층이 아니라 덜 수렴한 로지스틱 회귀 탓이다.",
            "Where the lines part, the cause is an unconverged probe and not the layer.",
        )
        title = Text("층별 선형 분류 정확도", "Probe accuracy by layer")
        yield Picture("probes", caption, [Panel(title, draw)], _SIZE)


@PICTURES.register("accuracy.twins")
def twins(experiment: Accuracy, result: Result) -> Iterator[Picture]:
    panels = []
    for name, label in result.lab.setup.labels(
        [n for n in result.table.rows if n in result.section.problem.twins], "twins"
    ).items():
        steps, samples = result.lab.recipe(name).optimiser.steps, result.lab.data(name).train
        every = max(1, steps // _CHECKPOINTS)
        labs = (replace(result.lab, nudge=n) for n in range(_TWINS))
        with suppress(Diverged):
            curves = np.array(
                [[net.loss(samples) for net in lab.history(name, every)] for lab in labs]
            )
            detail = Text("최종 손실의 최대 차 {}", "final losses differ by up to {}").format(
                f"{np.ptp(curves[:, -1]):.2g}"
            )
            draw = partial(_draw_twins, [*range(0, steps, every), steps], curves)
            panels.append(Panel(label, draw, detail))
    caption = Text(
        "초기 가중치가 마지막 비트만 다른 신경망 {}개의 학습 손실이다. "
        "선이 하나로 보이면 모두 겹친 것이다.",
        "The training loss of {} networks whose initial weights differ in the last bit. "
        "Where one line shows, they all coincide.",
    )
    yield Picture("twins", caption.format(_TWINS), panels, _SIZE)


def over_seeds(result: Result, accuracies: Mapping[str, list[float]], seeds: int) -> Picture:
    def draw(axes: Axes, say: Say) -> None:
        for y, (name, values) in enumerate(accuracies.items()):
            scattered = y + np.linspace(-0.2, 0.2, len(values) + 2)[1:-1]
            axes.scatter(values, scattered, 16, COLOURS[0], alpha=0.5, lw=0, rasterized=True)
            if published := result.section.settings.published.get(name, {}).get("test"):
                axes.vlines(float(published), y - 0.35, y + 0.35, COLOURS[5], linewidth=2.2)
        labels = [fill(say(result.table.rows[name]), 14) for name in accuracies]
        axes.set_yticks(range(len(labels)), labels)
        axes.set(xlabel=say(TEST.label), ylim=(len(labels) - 0.5, -0.5))
        _finish(axes, "")

    caption = Text(
        "점 하나가 시드 하나다. 주황 막대는 강의에 실린 값이 있을 때 그 값을 나타낸다.",
        "Each dot is one seed. A bar marks the published value, where there is one.",
    )
    title = Text("다른 시드 {}개에서의 정확도", "Accuracy on {} other seeds").format(seeds)
    return Picture("seeds", caption, [Panel(title, draw)], (_SIZE[0], 0.8 + 0.5 * len(accuracies)))


def _draw_twins(steps: list[int], curves: Floats, axes: Axes, say: Say) -> None:
    for curve, colour in zip(curves, COLOURS, strict=False):
        axes.plot(steps, curve, color=colour, linewidth=1.2)
    axes.set(xlabel=say(Text("걸음", "step")), ylim=(0, None))
    _finish(axes, say(Text("학습 손실", "training loss")))


def _finish(axes: Axes, quantity: str) -> None:
    axes.set_ylabel(quantity)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color=INK, alpha=0.08)
