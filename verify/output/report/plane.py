"""Pictures of trained networks on the plane: decision boundaries and linear regions."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from verify.engine.registry import PICTURES
from verify.kinds.trained import Accuracy, Regions
from verify.numerics.linear import Floats
from verify.numerics.network import Network, Samples
from verify.numerics.regions import one_layer_bound, region_outlines
from verify.output.report.picture import COLOURS, INK, MARKERS, Panel, Picture, Say
from verify.results.result import Result
from verify.text import Text

_GRID = 240
_MOST_POINTS = 500


class Leads(NamedTuple):
    """By how much each class's logit leads the best of the others, on a grid."""

    ticks: Floats
    by_class: Floats  # [class, y, x]

    @classmethod
    def of(cls, network: Network, extent: float) -> "Leads":
        ticks = np.linspace(-extent, extent, _GRID)
        inputs = np.zeros((_GRID * _GRID, network.sizes[0]))
        inputs[:, 0], inputs[:, 1] = np.tile(ticks, _GRID), np.repeat(ticks, _GRID)
        logits = network.logits(inputs).T.reshape(-1, _GRID, _GRID)
        second, first = np.sort(logits, axis=0)[-2:]
        return cls(ticks, logits - np.where(logits == first, second, first))

    def draw(self, axes: Axes, tint: float) -> None:
        for i, lead in enumerate(self.by_class):
            if lead.max() > 0:
                levels, colour = [0, lead.max() + 1], COLOURS[i % len(COLOURS)]
                axes.contourf(
                    self.ticks, self.ticks, lead, levels, colors=colour, alpha=tint, zorder=2
                )
            if i and lead.min() < 0 < lead.max():
                axes.contour(
                    self.ticks, self.ticks, lead, [0], colors=INK, linewidths=1.3, zorder=4
                )
        limits = self.ticks[0], self.ticks[-1]
        axes.set(xlim=limits, ylim=limits, aspect=1, xticks=[], yticks=[])


def trained_rows(result: Result) -> list[str]:
    return [name for name in result.table.rows if not result.lab.diverges(name)]


@PICTURES.register("accuracy.boundaries")
def boundaries(experiment: Accuracy, result: Result) -> Iterator[Picture]:
    panels = []
    for name in trained_rows(result):
        network, held_out = result.lab.trained(name), result.lab.data(name).test
        data = result.lab.recipe(name).dataset
        leads = Leads.of(network, max(data.extent, np.abs(held_out.inputs[:, :2]).max()))
        detail = Text("따로 뗀 정확도 {}", "held-out accuracy {}").format(
            f"{network.accuracy(held_out):.3f}"
        )
        if data.extra_dimensions:
            detail = Text("{}, 나머지 좌표는 0", "{}; other coordinates at 0").format(detail)
        panels.append(
            Panel(result.table.rows[name], partial(_draw_boundary, leads, held_out), detail)
        )
    caption = Text(
        "바탕색은 신경망의 답, 검은 선은 결정 경계, 점은 학습에 쓰지 않은 자료다.",
        "The ground is the network's answer and the dark line its boundary. Points are held out.",
    )
    yield Picture("boundaries", caption, panels)


@PICTURES.register("regions.regions")
def regions(experiment: Regions, result: Result) -> Iterator[Picture]:
    panels = []
    for name in trained_rows(result):
        network, extent = result.lab.trained(name), experiment.extent
        outlines = region_outlines(network, -extent, extent)
        counts = experiment.sampled(name, result.lab), len(outlines), one_layer_bound(network.units)
        detail = Text("표본 {}, 실제 {}, 한 층 상한 {}", "sampled {}, exact {}, one-layer bound {}")
        draw = partial(_draw_regions, outlines, Leads.of(network, extent))
        panels.append(Panel(result.table.rows[name], draw, detail.format(*counts)))
    caption = Text(
        "다각형 하나하나가 신경망이 선형 함수가 되는 조각이다. 굵은 선은 결정 경계다.",
        "On each polygon the network is linear. The heavy line is the decision boundary.",
    )
    yield Picture("regions", caption, panels, size=(3.8, 3.8))


def _draw_boundary(leads: Leads, samples: Samples, axes: Axes, say: Say) -> None:
    leads.draw(axes, tint=0.2)
    axes.set_rasterization_zorder(5)  # a third of the size of the outlines and points as vectors
    points, labels = samples.part(slice(_MOST_POINTS))
    for label in np.unique(labels):
        x, y = points[labels == label, :2].T
        colour, marker = COLOURS[label % len(COLOURS)], MARKERS[label % len(MARKERS)]
        axes.plot(x, y, marker, color=colour, markersize=2.8, markeredgewidth=0, zorder=3)


def _draw_regions(outlines: list[Floats], leads: Leads, axes: Axes, say: Say) -> None:
    width = min(0.3, 11 / np.sqrt(len(outlines)))  # thinner as they crowd
    cells = PolyCollection(outlines, facecolors="none", edgecolors="black", linewidths=width)
    cells.set(rasterized=True, snap=False)
    axes.add_collection(cells, autolim=False)
    leads.draw(axes, tint=0.28)
