"""Names what differs between an earlier snapshot of a section and its result now."""

import re
from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Literal

from verify.figures import Figure
from verify.files import Line
from verify.results.result import Result
from verify.results.transcript import TAGS, row_name
from verify.snapshot.snapshot import CORRECTION_SUFFIX, Said, Snapshot
from verify.table import MOVES, WORDS, Cell
from verify.text import Text, joined

Pairs = list[tuple[int | None, int | None]]  # None faces what was added or dropped


@dataclass(frozen=True)
class Difference:
    kind: Literal["cell", "row", "column", "verdict", "line", "section"]
    line: int  # in the golden; 0 where there is none
    expected: Text | None  # None where that side has no such thing
    actual: Text | None
    section: int | None = None
    row: Text | None = None
    column: Text | None = None
    cell: Cell | None = None  # with no column, the row's label
    claim: str | None = None


def differences(old: Snapshot, result: Result, figures_only: bool = False) -> list[Difference]:
    """`figures_only` is for an older golden, whose words, marks and order may all differ."""
    new = Snapshot.of(result)
    found = [
        *_in_table(old, new, result, figures_only),
        *_in_claims(old, new, result, figures_only),
    ]
    if figures_only:
        found += line_differences([n for n in old.prose if not n.text.startswith(("## ", ">"))], [])
    elif not old.result:
        found += line_differences(old.prose, new.prose)
    return [replace(each, section=result.section.number) for each in found]


def line_differences(stored: Sequence[Line], fresh: Sequence[Line]) -> Iterator[Difference]:
    from difflib import SequenceMatcher

    number = stored[0].number if stored else 1
    matcher = SequenceMatcher(None, [line.text for line in stored], [line.text for line in fresh])
    for tag, i1, i2, j1, j2 in matcher.get_opcodes():
        for was, now in zip_longest(stored[i1:i2], fresh[j1:j2]):
            number = was.number if was else number
            if tag != "equal":
                yield Difference(
                    "line", number, was and Text.of(was.text), now and Text.of(now.text)
                )


def _in_table(
    old: Snapshot, new: Snapshot, now: Result, figures_only: bool
) -> Iterator[Difference]:
    table = now.table
    if not old.grid:
        yield Difference("row", old.line, None, table.corner, row=table.corner)
        return
    ((top, headings), *old_rows), ((_, labels), *new_rows) = old.grid, new.grid
    row_names, column_names = list(table.rows), ["", *table.columns]
    if old.result:
        rows = _by_name(list(old.result.table.rows), row_names)
        columns = _by_name(["", *old.result.table.columns], column_names)
    else:
        rows = _by_label([row.cells for row in old_rows], [row.cells for row in new_rows])
        columns = _by_label([[each] for each in headings], [[each] for each in labels])
    exactly = not (old.result or figures_only)

    for a, b in columns:
        was, label = None if a is None else headings[a], None if b is None else labels[b]
        if not (was and label) or (exactly and was.ko != label.ko):
            yield Difference("column", top, was, label, column=label or was)
    if exactly and _reordered(columns):
        yield Difference("column", top, joined(headings), joined(labels))

    line = top
    for i, j in rows:
        line, cells = (line, []) if i is None else old_rows[i]
        if i is None or j is None:
            was, label = cells[0] if cells else None, None if j is None else new_rows[j].cells[0]
            yield Difference("row", line, was, label, row=label or was)
            continue
        for a, b in columns:
            if a is None or b is None:
                continue
            was, shown = cells[a] if a < len(cells) else None, new_rows[j].cells[b]
            cell = Cell(row_names[j], column_names[b])
            if not (was and (was.ko == shown.ko or (figures_only and _agrees(was.ko, now, cell)))):
                place = row_name(now.section, cell.row), labels[b], cell
                yield Difference("cell", line, was, shown, None, *place)
        if len(cells) > len(headings):
            yield Difference("row", line, joined(cells), joined(new_rows[j].cells))
    if exactly and _reordered(rows):
        orders = (joined(row.cells[0] for row in side) for side in (old_rows, new_rows))
        yield Difference("row", top, next(orders), next(orders))


def _agrees(stored: str, now: Result, cell: Cell) -> bool:
    """At the digits stored. Of words only the numbers count, and in a cell also the operators."""
    if cell.column and now.table.columns[cell.column].style != WORDS:
        return Figure(stored.removeprefix(MOVES), [now.table[cell]]).standing == "equal"
    words = now.table.show(cell) if cell.column else now.table.rows[cell.row]
    figures = re.compile(r"\d+|[-+*/<>=]+" if cell.column else r"-?\d+")
    return figures.findall(stored) == figures.findall(words.ko)


def _in_claims(
    old: Snapshot, new: Snapshot, now: Result, figures_only: bool
) -> Iterator[Difference]:
    fresh = dict(new.claims)
    for name, finding in now.claims.items() if figures_only else ():
        # An older golden knows nothing of twins.
        if (
            name in old.claims
            and old.claims[name].verdict == finding.verdicts[0] != finding.verdict
        ):
            fresh[name] = old.claims[name]
            fresh.pop(key := name + CORRECTION_SUFFIX, None)
            if finding.correction and finding.verdicts[0] == "refuted":
                fresh[key] = Said(0, finding.correction.verdicts[0], "")
        elif finding.correction and finding.correction.verdict == "unstable":
            stored = old.claims.get(key := name + CORRECTION_SUFFIX)
            if stored and stored.verdict == finding.correction.verdicts[0]:
                fresh[key] = stored

    for name in old.claims | fresh:
        was, said = old.claims.get(name), fresh.get(name)
        # A correction comes and goes with its claim's verdict, which is reported already.
        claim = name.removesuffix(CORRECTION_SUFFIX)
        if name != claim and _word(old.claims.get(claim)) != _word(fresh.get(claim)):
            continue
        if _word(was) != _word(said):
            yield Difference("verdict", (was or old).line, _word(was), _word(said), claim=name)
        if was and said and was.words != said.words and not (figures_only or old.result):
            yield Difference("line", was.line, Text.of(was.words), Text.of(said.words))


def _word(said: Said | None) -> Text | None:
    return TAGS[said.verdict].word if said else None


def _by_name(old: Sequence[Hashable], new: Sequence[Hashable]) -> Pairs:
    """Equal keys pair up, in order where they repeat."""
    free: dict[Hashable, deque[int]] = defaultdict(deque)
    for i, key in enumerate(old):
        free[key].append(i)
    pairs: Pairs = [(free[key].popleft() if free[key] else None, j) for j, key in enumerate(new)]
    return pairs + [(i, None) for i in sorted(i for left in free.values() for i in left)]


def _by_label(old: list[list[Text]], new: list[list[Text]]) -> Pairs:
    """A golden has no names: equal lines pair up, then equal labels, then the rest in order."""
    partners: dict[int, int] = {}
    for length in (None, 1, 0):
        taken = set(partners.values())
        sides = (
            [i for i in range(len(old)) if i not in taken],
            [j for j in range(len(new)) if j not in partners],
        )
        old_keys = [tuple(cell.ko for cell in old[i][:length]) for i in sides[0]]
        new_keys = [tuple(cell.ko for cell in new[j][:length]) for j in sides[1]]
        for i, j in _by_name(old_keys, new_keys):
            if i is not None and j is not None:
                partners[sides[1][j]] = sides[0][i]
    return _by_name(range(len(old)), [partners.get(j) for j in range(len(new))])


def _reordered(pairs: Pairs) -> bool:
    kept = [i for i, j in pairs if i is not None and j is not None]
    return kept != sorted(kept)
