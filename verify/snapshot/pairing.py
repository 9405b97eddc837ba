"""Finds which rows or columns of an old table are which of a new one."""

from collections import defaultdict, deque
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from verify.text import Text


class Pair(NamedTuple):
    """The positions of one row or column. What was added or dropped lacks one of them."""

    old: int | None
    new: int | None


def by_name(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Pair]:
    """Pairs equal names, in order where a name repeats."""
    partners = _partners(dict(enumerate(old)), dict(enumerate(new)))
    return _pairs(partners, len(old), len(new))


def by_label(old: list[list[Text]], new: list[list[Text]]) -> list[Pair]:
    """Pairs lines by what they print, because a golden holds no names. A label comes first."""
    partners: dict[int, int] = {}
    # Lines that are equal in every cell pair up first, then equal labels, then the rest in order.
    for cells_compared in (slice(None), slice(1), slice(0)):
        taken = set(partners.values())
        old_left = {i: _key(line[cells_compared]) for i, line in enumerate(old) if i not in taken}
        new_left = {
            j: _key(line[cells_compared]) for j, line in enumerate(new) if j not in partners
        }
        partners |= _partners(old_left, new_left)
    return _pairs(partners, len(old), len(new))


def reordered(pairs: list[Pair]) -> bool:
    """Whether the lines that both tables have stand in another order now."""
    kept = [pair.old for pair in pairs if pair.old is not None and pair.new is not None]
    return kept != sorted(kept)


def _key(cells: list[Text]) -> Hashable:
    """A golden holds only the Korean."""
    return tuple(cell.ko for cell in cells)


def _partners(old: Mapping[int, Hashable], new: Mapping[int, Hashable]) -> dict[int, int]:
    """For each new position, the first old one that has the same key and is still free."""
    free: dict[Hashable, deque[int]] = defaultdict(deque)
    for position, key in old.items():
        free[key].append(position)
    partners = {}
    for position, key in new.items():
        if free[key]:
            partners[position] = free[key].popleft()
    return partners


def _pairs(partners: dict[int, int], old_count: int, new_count: int) -> list[Pair]:
    """Every new line in its order, and then the old lines that were dropped."""
    taken = set(partners.values())
    present = [Pair(partners.get(j), j) for j in range(new_count)]
    dropped = [Pair(i, None) for i in range(old_count) if i not in taken]
    return present + dropped
