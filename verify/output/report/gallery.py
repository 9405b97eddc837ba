"""Which pictures each section gets, drawn within the limits."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import quote

from verify.engine.registry import PICTURES
from verify.engine.workers import Workers
from verify.errors import UserError
from verify.kinds.trained import Accuracy
from verify.output.report.charts import over_seeds
from verify.output.report.picture import Key, Panel, Picture, drawn
from verify.problem.models import Place, Section
from verify.results.result import Result
from verify.results.variants import Variant, measure
from verify.sentences import report as words
from verify.table import Cell, Value
from verify.text import Language, Text, joined

MOST_PANELS = 12
MOST_BYTES = 4_400_000  # of all the pictures, which leaves the words room on a page of 5 MB
_TITLE_HEIGHT = 0.9  # inches that a file adds to a panel, for its title and the legend

Painter = Callable[[Any, Result], Picture | None]


class Image(NamedTuple):
    title: Text
    detail: Text | None
    url: str


@dataclass(frozen=True)
class Exhibit:
    """A drawn picture. It keeps none of the numbers that it was drawn from."""

    name: str
    title: Text
    caption: Text
    legend: Sequence[Key]
    inches: float  # the width of one image
    images: list[Image]
    left_out: list[Text]
    file: bytes | None  # all its panels in one SVG, if that was asked for


def gallery(
    results: Sequence[Result], seeds: int | None, language: Language, files: bool, workers: Workers
) -> dict[Section, list[Exhibit]]:
    painters, stop = _painters(), threading.Event()
    charts = _seed_charts(results, seeds, workers.stage(0, 0.8)) if seeds else {}

    def exhibits(result: Result) -> list[Exhibit]:
        section, stoppable = result.section, replace(result, lab=replace(result.lab, stop=stop))
        own = painters.get(section.settings.kind, {})
        pictures = [(name, paint(section.experiment, stoppable)) for name, paint in own.items()]
        pictures.append(("seeds", charts.get(section)))
        found = (_exhibit(name, each, language, files) for name, each in pictures if each)
        return [each for each in found if each.images or each.left_out]

    try:
        calls = [partial(exhibits, result) for result in results]
        painted = workers.stage(0.8 if seeds else 0, 1).call(calls)
    finally:
        stop.set()
    return dict(zip((result.section for result in results), _fitted(painted), strict=True))


def _painters() -> Mapping[str, Mapping[str, Painter]]:
    """By kind and then by picture. PICTURES has each under the name `kind.picture`."""
    painters: dict[str, dict[str, Painter]] = defaultdict(dict)
    for registered in PICTURES.names():
        kind, _, picture = registered.rpartition(".")
        painters[kind][picture] = PICTURES.get(registered)
    return painters


def _seed_charts(results: Sequence[Result], seeds: int, workers: Workers) -> dict[Section, Picture]:
    scored = [each for each in results if isinstance(each.section.experiment, Accuracy)]
    found: dict[Section, dict[str, list[Value]]] = {
        each.section: {row: [] for row in each.table.rows} for each in scored
    }
    places = [Place(section, Cell(row, "test")) for section, own in found.items() for row in own]
    for values in measure((Variant(places, n) for n in range(1, seeds + 1)), seeds, workers):
        for (section, cell), value in values.items():
            found[section][cell.row].append(value)
    return {each.section: over_seeds(each, found[each.section], seeds) for each in scored}


def _exhibit(name: str, picture: Picture, language: Language, with_file: bool) -> Exhibit:
    panels, reasons = _within_limits(picture)
    (width, height), legend, file = picture.size, picture.legend, None
    svgs = (drawn([panel], picture.size, language, titled=False) for panel in panels)
    images = [Image(p.title, p.detail, _data_url(svg)) for p, svg in zip(panels, svgs, strict=True)]
    if with_file and panels:
        file = drawn(panels, (width, height + _TITLE_HEIGHT), language, legend=legend)
    return Exhibit(name, picture.title, picture.caption, legend, width, images, reasons, file)


def _within_limits(picture: Picture) -> tuple[list[Panel], list[Text]]:
    """The panels to draw, and what is left out."""
    panels: list[Panel] = []
    reasons = []
    try:
        for each in picture.panels:
            if isinstance(each, Text):
                reasons.append(each)
            elif len(panels) < MOST_PANELS:
                panels.append(each)
            else:
                reasons.append(words.PAST_PANELS.format(most=MOST_PANELS))
                break
    except UserError as error:
        reasons.append(joined(error.lines, " "))
    return panels, reasons


def _fitted(painted: list[list[Exhibit]]) -> Iterator[list[Exhibit]]:
    room = MOST_BYTES
    for own in painted:
        kept = []
        for each in own:
            size = sum(len(image.url) for image in each.images)
            fits = size <= room
            room -= size * fits
            kept.append(each if fits else replace(each, images=[], left_out=[words.PAST_PAGE]))
        yield kept


def _data_url(svg: bytes) -> str:
    # Base64 would add a third to the PNG layers, which are base64 inside the SVG already.
    return "data:image/svg+xml;charset=utf-8," + quote(svg, safe="/+=:;,.() ")
