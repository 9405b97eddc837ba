"""Whether text that may be output looks like what the code printed."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher

from verify.studies.rerun.judging.rows import MARK, OutputRow, abridged_like

_SIMILAR = 0.6  # difflib's own threshold for a close match
_LETTERS_COMPARED = 200
_TRUTHS = re.compile("True|False|None")


def same_shape(stored: OutputRow, printed: OutputRow) -> bool:
    """Whether they differ at most in figures, or in True and False."""
    words = abridged_like(stored, printed).words
    return _TRUTHS.sub(MARK, stored.words) == _TRUTHS.sub(MARK, words)


def similar(stored: OutputRow, printed: OutputRow) -> bool:
    if same_shape(stored, printed) or (is_bare(stored) and is_bare(printed)):
        return True
    matcher = SequenceMatcher(
        None, stored.words[:_LETTERS_COMPARED], printed.words[:_LETTERS_COMPARED]
    )
    return matcher.ratio() >= _SIMILAR


def resembles(stored: Sequence[OutputRow], printed: Sequence[OutputRow]) -> bool:
    """Whether half of the stored rows have a printed row's words, or are like the one opposite."""
    stored = [row for row in stored if not row.is_gap]
    words = {row.words for row in printed}
    alike = 0
    for number, row in enumerate(stored):
        if row.words in words or (number < len(printed) and similar(row, printed[number])):
            alike += 1
    return bool(alike) and 2 * alike >= len(stored)


def fit(stored: Sequence[OutputRow], printed: Sequence[OutputRow]) -> tuple[int, int]:
    """More rows with the same words on both sides are better, and then fewer rows left over."""
    common = Counter(row.words for row in stored) & Counter(row.words for row in printed)
    return common.total(), 2 * common.total() - len(stored) - len(printed)


def is_bare(row: OutputRow) -> bool:
    """It has figures, and nothing but punctuation around them."""
    return bool(row.figures) and not any(letter.isalpha() for letter in row.words)
