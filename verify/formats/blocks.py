"""The few kinds of block that every printed page is made of."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from verify.table import Table
from verify.text import Text


@dataclass(frozen=True)
class Heading:
    text: Text
    level: Literal[1, 2] = 1


@dataclass(frozen=True)
class Note:
    text: Text


class Tag(NamedTuple):
    word: Text
    tone: Literal["good", "warning", "bad"]


class ChangedLine(NamedTuple):
    """One line of a diff."""

    sign: Literal["-", "+"]
    text: str
    marked: Sequence[range] = ()  # the characters that changed


@dataclass(frozen=True)
class Entry:
    """A verdict on something, with the evidence under it."""

    tag: Tag
    text: Text
    details: Sequence[Text] = ()
    diff: Sequence[ChangedLine] = ()  # it stands above the details


Block = Heading | Note | Table | Entry


def spaced(blocks: Iterable[Block]) -> Iterator[Block | None]:
    """The blocks, with None for each blank line. Entries form a list, and a note hugs its title."""
    previous = None
    for block in blocks:
        same_list = isinstance(block, Entry) and isinstance(previous, Entry)
        under_heading = isinstance(block, Note) and isinstance(previous, Heading | Note)
        if previous and not (same_list or under_heading):
            yield None
        yield block
        previous = block


class Case(NamedTuple):
    """A test case, for JUnit."""

    suite: str
    name: Text
    failures: Sequence[Text]
    output: Sequence[Block] = ()
    crashed: bool = False  # the failures are errors: the case could not be decided


class Annotation(NamedTuple):
    """A message at a line of a file, for GitHub Actions."""

    path: Path
    line: int
    message: Text
    level: Literal["error", "warning"] = "error"
