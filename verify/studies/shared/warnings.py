"""Warnings about a config: sections that an override made impossible, and unlisted chaos."""

from collections.abc import Iterable, Iterator, Mapping

from verify.formats.blocks import Entry, Tag
from verify.problem.targets import Selection
from verify.results.twins import Measurements, needed
from verify.studies.shared import words as say
from verify.text import Text, joined


def unlisted(selection: Selection, measured: Measurements) -> list[str]:
    """The chaotic networks that the config's `twins` lacks."""
    chaotic = measured.chaotic(needed(selection.sections))
    return [name for name in chaotic if name not in selection.problem.twins]


def warnings(left_out: Iterable[Text], chaotic: Mapping[str, list[str]]) -> Iterator[Entry]:
    """`chaotic` has the unlisted networks of each problem."""
    for why in left_out:
        yield Entry(Tag(say.LEFT_OUT, "warning"), why)
    for problem, networks in chaotic.items():
        if networks:
            text = say.UNLISTED.format(problem=problem, networks=joined(networks))
            yield Entry(Tag(say.CHAOTIC, "warning"), text)
