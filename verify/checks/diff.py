"""Names what differs between a stored section and the same section computed now."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Literal, NamedTuple

from verify.checks.transcript import CORRECTED, RULINGS
from verify.layout import GAP
from verify.table import DIVERGED, NO, YES, Cell, Table
from verify.text import Text

_CORRECTION = ".correction"
_OPENING = re.compile(
    rf"(?P<tag>({2 * GAP}{CORRECTED.ko} )?\[(?P<ruling>[^]]*)\])(?(2)| (?P<claim>\S+?):)"
)
# A golden is Korean. These words of ours can be shown in English too.
_WORDS = {word.ko: word for word in (YES, NO, DIVERGED, *(tag.word for tag in RULINGS.values()))}


class Line(NamedTuple):
    number: int
    text: str


class _Statement(NamedTuple):
    """A claim or a correction, without the figures that follow from the table."""

    ruling: Text
    wording: list[Line]


@dataclass(frozen=True)
class Difference:
    kind: Literal["cell", "row", "column", "verdict", "line", "section"]
    line: int  # in the golden
    expected: Text | None  # None where that side has no such thing
    actual: Text | None
    section: int | None = None
    row: Text | None = None
    column: Text | None = None
    cell: Cell | None = None
    claim: str | None = None


def differences(stored: Sequence[Line], fresh: Sequence[Line], table: Table) -> list[Difference]:
    """Empty only if the lines are equal. What merely follows from a changed cell is left out."""
    if [line.text for line in stored] == [line.text for line in fresh]:
        return []
    named = [*_in_table(stored, fresh, table), *_in_claims(stored, fresh)]
    if not named:
        return list(line_differences(stored, fresh))
    prose = ([line for line in side if not _is_data(line)] for side in (stored, fresh))
    return [*named, *line_differences(*prose)]


def line_differences(stored: Sequence[Line], fresh: Sequence[Line]) -> Iterator[Difference]:
    number = stored[0].number if stored else 1
    for i, j in _paired([line.text for line in stored], [line.text for line in fresh]):
        expected = None if i is None else Text.same(stored[i].text)
        actual = None if j is None else Text.same(fresh[j].text)
        number = number if i is None else stored[i].number
        if expected != actual:
            yield Difference("line", number, expected, actual)


def _in_table(stored: Sequence[Line], fresh: Sequence[Line], table: Table) -> Iterator[Difference]:
    old, new = _grid(stored), _grid(fresh)
    if not old:
        yield Difference("row", stored[0].number, None, table.corner, row=table.corner)
        return
    (top, old_headings), (_, new_headings) = old[0], new[0]
    words, row_names, column_names = table.grid(), ["", *table.rows], ["", *table.columns]

    columns = []
    for a, b in _paired(old_headings, new_headings):
        was, now = _word(old_headings, a), None if b is None else words[0][b]
        if was != _word(new_headings, b):
            yield Difference("column", top, was, now, column=now or was)
        if a is not None and b is not None:
            columns.append((a, b))

    number = top
    for i, j in _paired([cells[0] for _, cells in old[1:]], [cells[0] for _, cells in new[1:]]):
        number, cells = (number, []) if i is None else old[i + 1]
        if i is None or j is None:
            was, now = _word(cells, 0), None if j is None else words[j + 1][0]
            yield Difference("row", number, was, now, row=now or was)
            continue
        for a, b in columns:
            if (was := _word(cells, a)) != (now := _word(new[j + 1][1], b)):
                row, cell = words[j + 1], Cell(row_names[j + 1], column_names[b])
                yield Difference("cell", number, was, now, None, row[0], words[0][b], cell)


def _in_claims(stored: Sequence[Line], fresh: Sequence[Line]) -> Iterator[Difference]:
    old, new = _statements(stored), _statements(fresh)
    for name in old | new:
        was, now = old.get(name), new.get(name)
        # A correction comes and goes with its claim's verdict, which is reported already.
        claim = name.removesuffix(_CORRECTION)
        if name != claim and _ruling(old.get(claim)) != _ruling(new.get(claim)):
            continue
        if _ruling(was) != _ruling(now):
            line = was.wording[0] if was else stored[-1]
            yield Difference("verdict", line.number, _ruling(was), _ruling(now), claim=name)
        if was and now:
            yield from line_differences(was.wording, now.wording)


def _ruling(statement: _Statement | None) -> Text | None:
    return statement.ruling if statement else None


def _grid(lines: Sequence[Line]) -> list[tuple[int, list[str]]]:
    """The headings and the rows, with their line numbers."""
    rows = [line for line in lines if re.match(GAP + r"\S", line.text)]
    if len(rows) > 1 and not rows[1].text.strip("- "):
        del rows[1]
    return [(number, re.split(GAP + "+", text.strip())) for number, text in rows]


def _statements(lines: Sequence[Line]) -> dict[str, _Statement]:
    found: dict[str, _Statement] = {}
    claim = ""
    wording: list[Line] = []
    for number, text in lines:
        if opening := _OPENING.match(text):
            claim, wording = (
                opening["claim"] or claim,
                [Line(number, text[opening.end("tag") :].strip())],
            )
            ruling = _WORDS.get(opening["ruling"], Text.same(opening["ruling"]))
            found[opening["claim"] or claim + _CORRECTION] = _Statement(ruling, wording)
        elif text.startswith(2 * GAP) and (check := text.partition("=>")[0].strip()):
            wording.append(Line(number, check))
    return found


def _is_data(line: Line) -> bool:
    return line.text.startswith(GAP) or bool(_OPENING.match(line.text))


def _word(cells: list[str], index: int | None) -> Text | None:
    if index is None or index >= len(cells):
        return None
    return _WORDS.get(cells[index], Text.same(cells[index]))


def _paired(old: list[str], new: list[str]) -> Iterator[tuple[int | None, int | None]]:
    """Positions that stand for the same thing. None faces one that was added or dropped."""
    for _, i1, i2, j1, j2 in SequenceMatcher(None, old, new).get_opcodes():
        yield from zip_longest(range(i1, i2), range(j1, j2))
