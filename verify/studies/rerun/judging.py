"""Sets a stored output beside what the runs printed, and asks `Figure` about each figure."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal

from verify.figures import Figure
from verify.studies.rerun.documents import Stored
from verify.studies.rerun.rows import Pair, Row, paired, rows_of
from verify.table import Value
from verify.text import Text

Standing = Literal["fragile", "round-off", "random", "different"]

_ROUNDED = 6  # significant digits, from which a shorter figure may be the longer one rounded
_OLD_PRINT = 12  # the digits that Python 2 and numpy before 1.14 printed, less trailing zeros


@dataclass(frozen=True)
class Finding:
    """A figure, or the words of a line, that is not simply equal in every run."""

    line: int
    stored: str  # empty for lines that the document lacks
    ours: str  # empty for a line that the code does not print
    figure: Figure
    random: bool
    row: Row | None  # the stored one
    is_text: bool = False

    @property
    def standing(self) -> Standing:
        """`fragile` is equal in the plain run, and moved by a twin."""
        if self.random and self.figure.standing != "different":
            return "random"
        return "fragile" if self.figure.standing == "equal" else self.figure.standing

    @property
    def safe(self) -> str | None:
        """The figure cut to the digits that hold over three times the range."""
        if not self.figure.range or not (ours := _number(self.ours)):
            return None
        low, high = map(Decimal, self.figure.range)
        for digits in range(len(ours.as_tuple().digits) - 1, 0, -1):
            if len({f"{x:.{digits - 1}e}" for x in (2 * low - high, 2 * high - low)}) == 1:
                return f"{ours:.{digits - 1}e}" if "e" in self.ours else f"{ours:.{digits}g}"
        return None


@dataclass
class Check:
    """One stored output. The first run that it is given must be a plain one."""

    stored: Stored
    cell: int | None  # None stands for all that the document prints
    rows: list[Row] = field(init=False)
    runs: list[tuple[bool, list[Row], list[Pair]]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.rows = rows_of(self.stored.lines)

    def add(self, printed: list[Row], plain: bool) -> None:
        # Were each run searched afresh, rows after `...` could pick a different place in each.
        in_step = self.runs and len(printed) == len(self.runs[0][1])
        pairs = self.runs[0][2] if in_step else paired(self.rows, printed)
        self.runs.append((plain, printed, pairs))

    @property
    def left_out(self) -> int:
        pairs = self.runs[0][2] if self.runs else []
        return sum(i is not None and self.rows[i].is_gap for i, _ in pairs)

    def findings(self) -> Iterator[Finding]:
        if not self.runs:
            return
        views = [self.view(run) for run in range(len(self.runs))]
        for i, extra in views[0][1].items():
            line = self.rows[i].lines[-1].number if i >= 0 else self.stored.first
            words = [" ".join(row.words for row in extras.get(i, [])) for _, extras in views]
            yield self._words(line, None, " ".join(row.text for row in extra), words)
        for i, row in enumerate(self.rows):
            if not row.is_gap:
                yield from self._in_row(row, [partners.get(i) for partners, _ in views])

    def view(self, run: int) -> tuple[dict[int, Row], dict[int, list[Row]]]:
        """What a run printed for each stored row, and what it printed besides after each."""
        _, printed, pairs = self.runs[run]
        partners, extras, last = {}, dict[int, list[Row]](), -1
        for i, j in pairs:
            last = last if i is None else i
            if j is not None and i is None:
                extras.setdefault(last, []).append(printed[j])
            elif j is not None:
                partners[last] = printed[j]
        return partners, extras

    def _in_row(self, row: Row, partners: list[Row | None]) -> Iterator[Finding]:
        words = [each.words if each else "" for each in partners]
        if set(words) != {row.words}:
            yield self._words(
                row.lines[0].number, row, partners[0].text if partners[0] else "", words
            )
        if row.words not in words:
            return
        for k, stored in enumerate(row.figures):
            printed = [p.figures[k] if p and p.words == row.words else "" for p in partners]
            if set(printed) - {""} != {stored}:
                figure = Figure(_in_full(stored, printed), list(map(_value, printed)))
                if len(set(printed)) > 1 or figure.standing != "equal":
                    line = row.figure_lines[k]
                    yield Finding(line, stored, printed[0], figure, self._random(printed), row)

    def _words(self, line: int, row: Row | None, ours: str, words: list[str]) -> Finding:
        figure = Figure(row.words if row else "", list(map(Text.of, words)))
        stored = row.text if row else ""
        return Finding(line, stored, ours, figure, self._random(words), row, is_text=True)

    def _random(self, printed: list[str]) -> bool:
        return len({each for each, run in zip(printed, self.runs, strict=True) if run[0]}) > 1


def _number(printed: str) -> Decimal | None:
    return Decimal(printed) if printed[-1:] not in ("", "n", "f") else None  # nan, inf


def _value(printed: str) -> Value:
    if not printed:
        return None
    return int(printed) if printed.lstrip("+-").isdigit() else float(printed)


def _in_full(stored: str, printed: list[str]) -> str:
    """With the zeros that printing drops, or a stored 0.5 would equal 0.54."""
    number, ours = _number(stored), _number(next(filter(None, printed)))
    if number is None:
        return stored.lstrip("+")
    last = int(number.as_tuple().exponent)
    if ours is not None and len(number.as_tuple().digits) < _ROUNDED:
        finest = (number or ours).adjusted() - _OLD_PRINT + 1
        last = min(last, max(int(ours.as_tuple().exponent), finest))
    return f"{number:.{number.adjusted() - last}e}" if number else f"{0:.{min(max(0, -last), 90)}f}"
