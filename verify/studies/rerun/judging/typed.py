"""Which part of a comment is output. Comments are typed by hand, and most are remarks."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from verify.files import Line
from verify.studies.rerun.judging.resemblance import resembles, same_shape
from verify.studies.rerun.judging.rows import Dialect, OutputRow, rows_of
from verify.studies.rerun.reading.document import Stored

_MOST_WORDS_OF_REMARK = 30


def output_part(span: Stored, printed: Sequence[OutputRow], dialect: Dialect) -> Stored | None:
    """The span without its remarks, or None if none of it looks like what was printed."""
    if span.closing:
        return _similar_paragraphs(span, printed, dialect)
    if len(printed) == 1 and span.lines:
        line = _before_remark(span.lines[0], printed[0], dialect)
        if line:
            return replace(span, lines=[line])
    words = {row.words for row in printed}
    rows = rows_of(span.lines, dialect)
    kept = list(takewhile(lambda row: row.words in words or row.is_gap, rows))
    if all(row.is_gap for row in kept):
        return None
    if len(kept) < len(printed) and resembles(rows[: len(printed)], printed):
        # The lines that follow are no remarks, but output that has changed.
        kept = rows[: len(printed)]
    return replace(span, lines=[line for row in kept for line in row.lines])


def _similar_paragraphs(
    span: Stored, printed: Sequence[OutputRow], dialect: Dialect
) -> Stored | None:
    """Blank lines part a script's closing comments. If none looks like output, the first counts."""
    paragraphs: list[list[Line]] = []
    for line in span.lines:
        if not paragraphs or line.number > paragraphs[-1][-1].number + 1:
            paragraphs.append([])
        paragraphs[-1].append(line)
    similar = [lines for lines in paragraphs if resembles(rows_of(lines, dialect), printed)]
    kept = [line for lines in similar or paragraphs[:1] for line in lines]
    return replace(span, lines=kept, first=kept[0].number if kept else span.first)


def _before_remark(comment: Line, printed: OutputRow, dialect: Dialect) -> Line | None:
    """Of `0.7616 before it saturates`, the part that has the shape of the printed line."""
    text = comment.text.strip()
    ends = [word.end() for word in re.finditer(r"\S*[^\s,;]", text)]
    for end in reversed(ends[-_MOST_WORDS_OF_REMARK:]):
        rows = rows_of([Line(comment.number, text[:end])], dialect)
        if not (rows and not rows[0].is_gap and same_shape(rows[0], printed)):
            continue
        # In `0 is the first index`, a whole number that was not printed is part of the remark.
        lone_whole_number = text[:end].isdecimal() and end < len(text)
        if not lone_whole_number or rows[0].figures == printed.figures:
            return Line(comment.number, text[:end])
    return None
