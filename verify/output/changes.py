"""Differences in words, and marked in their table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from verify.sentences import run as say
from verify.snapshot.diff import Difference
from verify.table import Table
from verify.text import Text, joined, phrase, spelt_out


def describe(problem: str, difference: Difference) -> Text:
    d = difference
    places: list[object] = [problem if d.section is None else f"{problem}.{d.section}"]
    places += [say.IN_ROW.format(label=d.row)] if d.row else []
    places += [say.IN_COLUMN.format(label=d.column)] if d.column else []
    if d.claim:
        places.append(
            (say.FLIPPED if d.expected and d.actual else say.IN_CLAIM).format(name=d.claim)
        )
    if d.kind == "line":
        places.append(say.AT_LINE.format(line=d.line))
        if (
            d.expected
            and d.actual
            and d.expected.ko.replace(" ", "") == d.actual.ko.replace(" ", "")
        ):
            return say.ONLY_SPACING.format(place=joined(places))
    expected, actual = _sides(d)
    return say.EXPECTED.format(place=joined(places), expected=expected, actual=actual)


def marked(table: Table, differences: Sequence[Difference]) -> Table:
    """Each cell that differs reads `old -> new`."""
    labels, cells = dict(table.rows), {row: dict(own) for row, own in table.cells.items()}
    changed = {each.cell: phrase("{} -> {}", *_sides(each)) for each in differences if each.cell}
    repeated = Counter(label.ko for label in labels.values())
    for each in differences:  # where two rows have one label, say which it is
        if each.cell and each.row and repeated[table.rows[each.cell.row].ko] > 1:
            labels[each.cell.row] = each.row
    for (row, column), change in changed.items():
        if column:
            cells[row][column] = change
        else:
            labels[row] = change
    return replace(table, rows=labels, cells=cells, moving=table.moving.difference(changed))


def _sides(difference: Difference) -> tuple[Text, Text]:
    """What only one side has is spelt out if it cannot be seen, or looks like something else."""
    was, now = difference.expected or say.ABSENT, difference.actual or say.ABSENT
    if not (difference.expected and difference.actual):
        return was, now

    def told_from(text: Text, other: Text) -> Text:
        return Text(spelt_out(text.ko, other.ko), spelt_out(text.en, other.en + other.ko))

    return told_from(was, now), told_from(now, was)
