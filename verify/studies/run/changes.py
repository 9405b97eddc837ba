"""Differences in words, and marked in their table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from verify.snapshot.diff import Difference
from verify.studies.run import words as say
from verify.table import Table
from verify.text import Text, joined, phrase, spelt_out


def describe(problem: str, difference: Difference) -> Text:
    place = joined(_place(problem, difference))
    if _only_spacing(difference):
        return say.ONLY_SPACING.format(place=place)
    expected, actual = _sides(difference)
    return say.EXPECTED.format(place=place, expected=expected, actual=actual)


def marked(table: Table, differences: Sequence[Difference]) -> Table:
    """Each cell that differs reads `old -> new`."""
    labels = dict(table.rows)
    cells = {row: dict(values) for row, values in table.cells.items()}
    label_counts = Counter(label.ko for label in labels.values())
    changed = {}
    for difference in differences:
        if cell := difference.cell:
            changed[cell] = phrase("{} -> {}", *_sides(difference))
            # Where two rows have one label, the difference knows how to tell them apart.
            if difference.row and label_counts[table.rows[cell.row].ko] > 1:
                labels[cell.row] = difference.row
    for (row, column), change in changed.items():
        if column:
            cells[row][column] = change
        else:
            labels[row] = change
    return replace(table, rows=labels, cells=cells, moving=table.moving.difference(changed))


def _place(problem: str, difference: Difference) -> Iterator[Text | str]:
    yield problem if difference.section is None else f"{problem}.{difference.section}"
    if difference.row:
        yield say.IN_ROW.format(label=difference.row)
    if difference.column:
        yield say.IN_COLUMN.format(label=difference.column)
    if difference.claim:
        wording = say.FLIPPED if difference.expected and difference.actual else say.IN_CLAIM
        yield wording.format(name=difference.claim)
    if difference.kind == "line":
        yield say.AT_LINE.format(line=difference.line)


def _only_spacing(difference: Difference) -> bool:
    if difference.kind != "line" or not (difference.expected and difference.actual):
        return False
    return difference.expected.ko.replace(" ", "") == difference.actual.ko.replace(" ", "")


def _sides(difference: Difference) -> tuple[Text, Text]:
    """What only one side has is spelt out if it cannot be seen, or looks like something else."""
    was, now = difference.expected, difference.actual
    if was and now:
        return _told_from(was, now), _told_from(now, was)
    return was or say.ABSENT, now or say.ABSENT


def _told_from(text: Text, other: Text) -> Text:
    return Text(spelt_out(text.ko, keep=other.ko), spelt_out(text.en, keep=other.en + other.ko))
