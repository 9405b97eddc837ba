"""What GitHub Actions shows: annotations at lines of files, and a step summary."""

from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest
from pathlib import Path

from verify.formats.blocks import Annotation, Block, Heading
from verify.formats.markdown import markdown
from verify.text import Language, Text, printable

_SPECIAL_IN_PROPERTY = "%\r\n:,"
_SUMMARY_BYTES = 1_000_000  # GitHub drops a summary past 1 MiB


def commands(
    groups: Iterable[list[Annotation]], checkout: Path, language: Language
) -> Iterator[str]:
    """GitHub shows ten a step, so each group gets one before any gets a second."""
    in_turns = chain.from_iterable(zip_longest(*groups))  # with None where a group has run out
    for path, line, message, level in filter(None, in_turns):
        if path.absolute().is_relative_to(checkout):
            path = path.absolute().relative_to(checkout)
        file = _escaped(path.as_posix(), _SPECIAL_IN_PROPERTY)
        place = f"file={file},line={line},title=verify239"
        yield f"::{level} {place}::{_escaped(printable(message[language]), '%')}"


def step_summary(blocks: Iterable[Block], language: Language) -> bytes:
    text = markdown([Heading(Text.of("verify239"), 2), *blocks], language).encode()
    return text[: text.rfind(b"\n", 0, _SUMMARY_BYTES) + 1] + b"\n"


def _escaped(words: str, special: str) -> str:
    return "".join(f"%{ord(letter):02X}" if letter in special else letter for letter in words)
