"""What a picture is, and how it becomes SVG.

Words stay text in the SVG and the reader's browser draws them, so Korean needs no font here.
"""

import io
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from verify.text import Language, Text, printable

# Okabe and Ito's palette, which colour-blind readers can tell apart. Markers differ too.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442")
MARKERS = "o^sDvPX"
INK = "#1c2430"

_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "verify239",
    "font.sans-serif": ["DejaVu Sans", "Apple SD Gothic Neo", "Malgun Gothic", "Noto Sans CJK KR"],
    "font.size": 9,
    "text.parse_math": False,
    "axes.edgecolor": "#8a93a0",
    "axes.titlesize": 9.5,
    "xtick.color": "#566070",
    "ytick.color": "#566070",
    "legend.frameon": False,
}
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))

Say = Callable[[Text], str]


@dataclass(frozen=True)
class Panel:
    title: Text
    draw: Callable[[Axes, Say], None]
    detail: Text | None = None


@dataclass(frozen=True)
class Picture:
    name: str
    caption: Text
    panels: Sequence[Panel]
    size: tuple[float, float] = (2.6, 2.6)  # of one panel, in inches

    @property
    def large(self) -> bool:
        return self.size[0] > 3

    def panel_svg(self, panel: Panel, language: Language) -> str:
        return _svg([panel], self.size, language, titled=False)

    def svg(self, language: Language) -> str:
        """All panels with their titles, for a file of its own."""
        width, height = self.size
        return _svg(self.panels, (width, height + 0.65), language, titled=True)


def _svg(
    panels: Sequence[Panel], size: tuple[float, float], language: Language, titled: bool
) -> str:
    def say(text: Text) -> str:
        return printable(text[language])

    columns = min(len(panels), 5)
    rows = -(-len(panels) // columns)
    with mpl.rc_context(), warnings.catch_warnings():
        mpl.rcdefaults()
        mpl.rcParams.update(_STYLE)
        warnings.filterwarnings("ignore", "Glyph .* missing|constrained_layout not applied")
        figure = Figure(figsize=(size[0] * columns, size[1] * rows), layout="constrained")
        for i, panel in enumerate(panels, 1):
            axes = figure.add_subplot(rows, columns, i)
            panel.draw(axes, say)
            if titled:
                axes.set_title("\n".join(say(t) for t in (panel.title, panel.detail) if t))
        drawing = io.StringIO()
        figure.savefig(drawing, format="svg", dpi=170, metadata=_NO_METADATA)
    return drawing.getvalue()[drawing.getvalue().index("<svg") :]
