"""Gathers differences into runs of changed lines, as a diff does."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from verify.formats.blocks import ChangedLine
from verify.studies.rerun.explaining.printers import Printers
from verify.studies.rerun.judging.rows import OutputRow
from verify.studies.rerun.judging.spots import Spot
from verify.studies.rerun.judging.watch import Watch
from verify.studies.rerun.running.conditions import PLAIN

# A whole figure is marked, even if one digit changed.
_TOKEN = re.compile(r"-?\d[\d.]*(?:e[-+]?\d+)?|[^\W\d]+|\S")
_MOST_TOKENS = 400  # that are searched for changes in one line


@dataclass(frozen=True)
class Hunk:
    spots: list[Spot]
    pairs: list[tuple[str, str]]  # stored and printed lines; one that is lacking is empty
    cell: int | None  # its number in a notebook
    code: str  # the first line of that cell, or elsewhere the line that printed

    @property
    def line(self) -> int:
        return self.spots[0].line

    @property
    def sides(self) -> tuple[str, str]:
        """All that is stored, and all that is printed, each on one line."""
        stored, printed = (" ".join(filter(None, side)) for side in zip(*self.pairs, strict=True))
        return stored, printed

    def diff(self, most_pairs: int | None) -> list[ChangedLine]:
        lines = []
        for stored, printed in self.pairs[:most_pairs]:
            in_stored, in_printed = _changes(stored, printed)
            if stored:
                lines.append(ChangedLine("-", stored, in_stored))
            if printed:
                lines.append(ChangedLine("+", printed, in_printed))
        return lines


def hunks_of(watch: Watch, different: Sequence[Spot], printers: Printers) -> Iterator[Hunk]:
    run: list[Spot] = []
    # Lines that are lacking come after the row whose position they have.
    for spot in sorted(different, key=lambda spot: (spot.position, spot.row is None)):
        reach = 1 if spot.row else 0
        if run and spot.position - run[-1].position > reach:
            yield _hunk(watch, run, printers)
            run = []
        run.append(spot)
    if run:
        yield _hunk(watch, run, printers)


def _hunk(watch: Watch, spots: list[Spot], printers: Printers) -> Hunk:
    number, code = printers.printer_of(watch, spots[0])
    cell = printers.document.cells[number]
    if watch.expectation.stored.form != "notebook":
        return Hunk(spots, _pairs(watch, spots), None, code.text)
    statements = [line for line in cell.code if line.text.strip()[:1] not in ("", "#")]
    return Hunk(spots, _pairs(watch, spots), cell.number, (statements or cell.code)[0].text)


def _pairs(watch: Watch, spots: list[Spot]) -> list[tuple[str, str]]:
    view = watch.views[PLAIN]
    pairs = []
    for position, is_stored in dict.fromkeys((spot.position, bool(spot.row)) for spot in spots):
        if is_stored:
            pairs.append((watch.rows[position].text, _text(view.partners.get(position))))
        else:
            pairs += [("", row.text) for row in view.extras[position]]
    return pairs


def _text(row: OutputRow | None) -> str:
    return row.text if row else ""


def _changes(stored: str, printed: str) -> tuple[list[range], list[range]]:
    """The characters that differ on each side. Lines with little in common get no marks."""
    old = list(_TOKEN.finditer(stored))
    new = list(_TOKEN.finditer(printed))
    if len(old) == len(new):
        changed = [i for i in range(len(old)) if old[i][0] != new[i][0]]
        if len(changed) <= max(1, len(old) * 2 // 3):
            return [range(*old[i].span()) for i in changed], [
                range(*new[i].span()) for i in changed
            ]

    words = [[token[0] for token in side[:_MOST_TOKENS]] for side in (old, new)]
    matcher = SequenceMatcher(None, words[0], words[1], autojunk=False)
    in_stored: list[range] = []
    in_printed: list[range] = []
    if matcher.ratio() >= 0.5:
        for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
            if tag != "equal":
                in_stored += [range(*token.span()) for token in old[old_start:old_end]]
                in_printed += [range(*token.span()) for token in new[new_start:new_end]]
    return in_stored, in_printed
