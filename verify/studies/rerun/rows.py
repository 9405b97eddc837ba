"""Splits output into words and figures, and finds which printed row each stored row stands for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise, takewhile, zip_longest
from operator import eq
from typing import NamedTuple

from verify.files import Line
from verify.saved import tidied

Pair = tuple[int | None, int | None]  # a stored row and a printed row; either may have no partner

_FIGURE = re.compile(
    r"((?:(?<![0-9A-Za-z])[-+])?"
    r"(?:(?:[0-9]{1,45}(?:\.[0-9]{0,45})?|\.[0-9]{1,45})(?:[eE][-+]?[0-9]{1,3})?|\b(?:nan|inf)\b))"
)
_INCIDENTAL = re.compile(
    r"(?<=\bat )0x[0-9a-fA-F]+|\bnp\.(True|False)_"
    r"|\bnp\.(?:(?:float|u?int)[0-9]+|str_)\(([^()]*)\)|\bnp\.complex[0-9]+(\([^()]*\))"
)
_PICTURE = re.compile(
    r"\[?(<(matplotlib\.|mpl_toolkits\.|seaborn\.|IPython\.|Figure |Axes).*>"
    r"|Text\([-0-9.e]+, ?[-0-9.e]+, ?['\"].*\))[],]?"
)
_WARNING = re.compile(r":[0-9]+: \w*Warning: ")
_WRAPPED_ARRAY = re.compile(r"(.*\[)?[-+0-9.e, naif]+")
_MAX_PAIRS = 10**7  # the search for an inserted line is quadratic; past this, only the ends anchor
_ROWS_TO_FIND = 20  # of those after `...`, to find where they belong


class Row(NamedTuple):
    """A line of output, or the lines over which numpy wrapped one row of an array."""

    lines: list[Line]
    words: str  # without spaces, and with a mark for each figure
    figures: tuple[str, ...]
    figure_lines: tuple[int, ...]

    @property
    def is_gap(self) -> bool:
        return self.words in ("...", "...,", "…")

    @property
    def text(self) -> str:
        return tidied(" ".join(line.text for line in self.lines))


def rows_of(lines: Iterable[Line]) -> list[Row]:
    groups: list[list[tuple[Line, list[str]]]] = []
    wrapped = False
    for line, text in _meaningful(lines):
        groups += [] if wrapped and text != "..." else [[]]
        groups[-1].append((line, _FIGURE.split(text)))
        numbers = _WRAPPED_ARRAY.fullmatch(text[max(0, text.rfind("[")) :])
        wrapped = bool(numbers and (numbers[1] or len(groups[-1]) > 1))
    return [
        Row(
            [line for line, _ in group],
            "".join("\0".join(parts[::2]) for _, parts in group).replace(" ", ""),
            tuple(figure for _, parts in group for figure in parts[1::2]),
            tuple(line.number for line, parts in group for _ in parts[1::2]),
        )
        for group in groups
    ]


def _meaningful(lines: Iterable[Line]) -> Iterator[tuple[Line, str]]:
    for before, line in pairwise([Line(0, ""), *lines]):
        shown = line.text.rstrip("\r").rpartition("\r")[2]  # a progress bar leaves its last state
        text = _INCIDENTAL.sub(r"\1\2\3", tidied(shown))
        quoted_code = _WARNING.search(before.text) and re.match(r"  [^\W\d]", shown)
        if text and not (quoted_code or _WARNING.search(text) or _PICTURE.fullmatch(text)):
            yield Line(line.number, shown), text


def paired(stored: Sequence[Row], printed: Sequence[Row]) -> list[Pair]:
    """In order. A gap is paired with each printed row that it stands for."""
    gaps = [-1, *(i for i, row in enumerate(stored) if row.is_gap), len(stored)]
    pairs: list[Pair] = []
    cursor, unplaced = 0, len(stored) - len(gaps) + 2
    for gap, next_gap in pairwise(gaps):
        part, last = range(gap + 1, next_gap), next_gap == len(stored)
        latest = max(cursor, len(printed) - unplaced)
        if gap < 0 or last:
            start = 0 if gap < 0 else latest
        else:
            start = _best_start(stored[gap + 1 : next_gap], printed, range(cursor, latest + 1))
        end = len(printed) if last else min(start + len(part), len(printed))
        pairs += [(gap, j) for j in range(cursor, start)]
        pairs += _in_step(stored, printed, part, range(start, end))
        cursor, unplaced = end, unplaced - len(part)
    return pairs


def _best_start(part: Sequence[Row], printed: Sequence[Row], starts: range) -> int:
    """Leading figures count most: they are labels, such as an epoch, which round-off leaves."""

    def likeness(others: Sequence[Row]) -> tuple[int, ...]:
        alike = [
            list(map(eq, one.figures, other.figures))
            for one, other in zip(part, others, strict=False)
            if one.words == other.words
        ]
        return len(alike), sum(sum(takewhile(bool, row)) for row in alike), sum(map(sum, alike))

    best, most, perfect = starts[0], likeness([]), likeness(part[:_ROWS_TO_FIND])
    for start in starts:
        if (found := likeness(printed[start : start + _ROWS_TO_FIND])) > most:
            best, most = start, found
        if most >= perfect:
            break
    return best


def _in_step(
    stored: Sequence[Row], printed: Sequence[Row], left: range, right: range, exact: bool = True
) -> Iterator[Pair]:
    """Anchors on rows that are the same, and between those on rows with the same words."""
    sides = [stored[i] for i in left], [printed[j] for j in right]
    words = [[row.words for row in side] for side in sides]
    if words[0] == words[1]:
        yield from zip_longest(left, right)
        return
    keys = [[(row.words, exact and row.figures) for row in side] for side in sides]
    for a, b, c, d in _stretches(*keys):
        if exact:
            yield from _in_step(stored, printed, left[a:b], right[c:d], exact=False)
        else:
            yield from zip_longest(left[a:b], right[c:d])


def _stretches(left: Sequence[object], right: Sequence[object]) -> list[tuple[int, ...]]:
    """The bounds on each side of stretches that are the same, and of those between them."""
    if len(left) * len(right) <= _MAX_PAIRS:
        return [each[1:] for each in SequenceMatcher(None, left, right).get_opcodes()]
    tail = sum(takewhile(bool, map(eq, reversed(left), reversed(right))))
    i, j = len(left) - tail, len(right) - tail
    return [(0, i, 0, j), (i, len(left), j, len(right))]
