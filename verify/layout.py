"""Blocks as plain text. In Korean and without colour, this is the format of a golden.

The start of a line says what it is, so no label can pass for anything else:

    # a problem's title
    ## 2. a section's title
    > a note
      a table's line: cells hold single spaces and stand at least two apart
    [verdict] name: a claim
        its evidence
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from rich.cells import cell_len

from verify.document import Block, Heading, Note, spaced
from verify.table import Table
from verify.text import Language, printable

GAP = "  "
Paint = Callable[[str, str], str]  # words and their tone


def display_width(words: str) -> int:
    # A fixed Unicode version: otherwise the environment would move the columns of a golden.
    return len(words) if words.isascii() else cell_len(words, unicode_version="15.1.0")


def plain_text(
    blocks: Iterable[Block], language: Language, paint: Paint = lambda words, tone: words
) -> str:
    lines = (_lines(block, language, paint) if block else [""] for block in spaced(blocks))
    return "".join(f"{line.rstrip()}\n" for line in chain.from_iterable(lines))


def printed_grid(table: Table, language: Language) -> list[list[str]]:
    return [[printable(cell[language]) or "-" for cell in line] for line in table.grid()]


def _lines(block: Block, language: Language, paint: Paint) -> Iterator[str]:
    if isinstance(block, Table):
        yield from _aligned(printed_grid(block, language), block.flush_right())
        return
    words = printable(block.text[language])
    if isinstance(block, Heading):
        yield paint(f"{'#' * block.level} {words}", "heading")
    elif isinstance(block, Note):
        yield f"> {words}"
    else:
        yield f"{paint(f'[{block.tag.word[language]}]', block.tag.tone)} {words}"
        yield from (GAP * 2 + printable(detail[language]) for detail in block.details)


def _aligned(grid: list[list[str]], flush_right: list[bool]) -> Iterator[str]:
    widths = [max(1, *map(display_width, cells)) for cells in zip(*grid, strict=True)]
    for line in (grid[0], ["-" * width for width in widths], *grid[1:]):
        padded = []
        for cell, width, right in zip(line, widths, flush_right, strict=True):
            spaces = " " * (width - display_width(cell))
            padded.append(spaces + cell if right else cell + spaces)
        yield GAP + GAP.join(padded)
