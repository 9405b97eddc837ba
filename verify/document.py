"""The few kinds of block that every printed page is made of."""

from collections.abc import Sequence
from dataclasses import dataclass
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


@dataclass(frozen=True)
class Entry:
    """A verdict on something, with the evidence under it."""

    tag: Tag
    text: Text
    details: Sequence[Text] = ()


Block = Heading | Note | Table | Entry
