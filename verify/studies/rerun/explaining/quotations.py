"""Finds the figures that an author's sentences quote, and sets them beside the output."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

from verify.files import Line
from verify.studies.rerun.judging.rows import OutputRow
from verify.studies.rerun.judging.spots import Spot, finite_number
from verify.studies.rerun.judging.watch import Watch
from verify.studies.rerun.reading.document import Document
from verify.studies.rerun.running.conditions import PLAIN

QuoteVerdict = Literal["agrees", "stale", "random", "round-off", "near"]

# Only ASCII letters continue a word, since a Korean particle follows without a space.
_QUOTE = re.compile(
    r"(?<![\w.,/#:^@-])(-?)(\d{1,3}(?:,\d{3})+(?!\d)|\d{1,20})(\.\d{1,20})?(e[-+]?\d{1,3})?"
    r"(?![\w/]|[.:-]\d)( ?(?:\\?%|퍼센트|percent))?",
    re.ASCII,
)
_NOT_PROSE = re.compile(r"https?://\S+|\]\([^)]*\)|<[a-zA-Z][^>]*>|^\s*#+ .*")
_NUMBERS_A_PART = re.compile(
    r"(?i)(section|chapter|figure|fig\.|table|eq\.|equation|listing|page|pp?\.|exercise|example|python|version"
    r"|pep|§|그림|표|식|문제|예제|버전|파이썬)s? *\(?$"
)
_PART_FOLLOWS = re.compile(r" ?(절|장|강|판|쪽|페이지|년|버전)")
_CONSTANT = re.compile(r"(?<![\w.])\d[\d_]*\.?\d*(?:e[-+]?\d{1,3})?(?!\w)", re.ASCII)

_FEWEST_DIGITS = 3
_OUTPUTS_BEFORE, _OUTPUTS_AFTER = 2, 1  # that count as near a sentence
_RISK = 0.05  # that an unrelated number earns a warning by coincidence
_RISK_OF_NEAR = 0.2  # likewise; few numbers in a lesson are unrelated and of an output's very size


class Quotation(NamedTuple):
    line: int
    quoted: str
    verdict: QuoteVerdict
    printed: str  # the figure that the code prints; empty if it prints none in that place
    output_line: int
    spot: Spot | None = None


@dataclass(frozen=True)
class _Quote:
    line: int
    text: str
    readings: list[Decimal]  # a percentage may quote 95.4 or 0.954

    @property
    def digits(self) -> tuple[int, ...]:
        return self.readings[0].as_tuple().digits

    def quotes(self, figure: Decimal | None) -> bool:
        """Whether it is the figure, rounded or cut off."""
        if figure is None:
            return False
        for reading in self.readings:
            step = _last_digit(reading)
            excess = abs(figure) - abs(reading)
            if -step / 2 <= excess < step and not (reading < 0 < figure):
                return True
        return False

    def nearly_quotes(self, figure: Decimal | None) -> bool:
        """Whether it is the rounded figure with one wrong digit."""
        if not figure:
            return False
        for reading in self.readings:
            if reading.adjusted() != figure.adjusted() or _last_digit(reading) < _last_digit(
                figure
            ):
                continue
            rounded = abs(figure).quantize(reading).as_tuple().digits
            if len(rounded) == len(self.digits) and sum(map(int.__ne__, rounded, self.digits)) == 1:
                return True
        return False


class _OutputFigure(NamedTuple):
    """One figure of an output."""

    line: int
    stored: Decimal | None
    printed: Decimal | None
    spot: Spot | None  # None where it is simply equal


def quotations_in(document: Document, spots: dict[Watch, list[Spot]]) -> list[Quotation]:
    taken = {line.number for watch in spots for line in watch.expectation.stored.lines}
    prose = [line for line in document.prose if document.is_notebook or line.number not in taken]
    constants = _constants(document)
    quotes = [quote for line in sorted(prose) for quote in _quotes_in(line)]
    quotes = [quote for quote in quotes if constants.isdisjoint(map(abs, quote.readings))]
    if not quotes:
        return []
    found = map(_Outputs(spots).judge, quotes)
    return [quotation for quotation in found if quotation]


class _Outputs:
    def __init__(self, spots: dict[Watch, list[Spot]]) -> None:
        watches = [watch for watch in spots if watch.views and not watch.expectation.html]
        shown = [list(_shown_in(watch, spots[watch])) for watch in watches]
        self._outputs = sorted(
            (figures for figures in shown if figures), key=lambda figures: figures[0].line
        )
        self._starts = [figures[0].line for figures in self._outputs]
        self._by_size: dict[int, list[_OutputFigure]] = {}
        for figures in self._outputs:
            for figure in figures:
                for size in {
                    number.adjusted() for number in (figure.stored, figure.printed) if number
                }:
                    self._by_size.setdefault(size, []).append(figure)

    def judge(self, quote: _Quote) -> Quotation | None:
        """A sentence likeliest means a figure near it. One far off must be hard to hit."""
        everywhere = self._of_its_size(quote)
        after = bisect_left(self._starts, quote.line)
        around = self._outputs[max(0, after - _OUTPUTS_BEFORE) : after + _OUTPUTS_AFTER]
        lines = range(around[0][0].line, around[-1][-1].line + 1) if around else range(0)
        nearby = [figure for figure in everywhere if figure.line in lines]

        for figures in (nearby, everywhere):
            if quotation := _exact(quote, figures):
                return quotation
        # Any other number that the output has is no typing error, however it moves.
        if any(
            quote.quotes(figure.stored) or quote.quotes(figure.printed) for figure in everywhere
        ):
            return None
        above = self._outputs[after - 1] if after else []
        just_above = [
            figure for figure in nearby if above and above[0].line <= figure.line <= above[-1].line
        ]
        return _near(quote, just_above) or _near(quote, nearby) or _near(quote, everywhere)

    def _of_its_size(self, quote: _Quote) -> list[_OutputFigure]:
        figures: list[_OutputFigure] = []
        for reading in quote.readings:
            figures += self._by_size.get(reading.adjusted(), [])
        return figures


def _exact(quote: _Quote, figures: Sequence[_OutputFigure]) -> Quotation | None:
    for figure in figures:
        if quote.quotes(figure.printed) and _is_steady(quote, figure.spot):
            return _quotation(quote, "agrees", figure)
    doubtful = [figure for figure in figures if figure.spot]
    if _distinct(doubtful) > _RISK * _numbers_like(quote):
        return None
    for figure in doubtful:
        if verdict := _doubt(quote, figure):
            return _quotation(quote, verdict, figure)
    return None


def _doubt(quote: _Quote, figure: _OutputFigure) -> QuoteVerdict | None:
    assert figure.spot
    if figure.spot.standing == "different":
        return "stale" if quote.quotes(figure.stored) else None
    if not (quote.quotes(figure.stored) or quote.quotes(figure.printed)):
        return None
    return "random" if figure.spot.standing == "random" else "round-off"


def _near(quote: _Quote, figures: Sequence[_OutputFigure]) -> Quotation | None:
    is_round = len("".join(map(str, quote.digits)).rstrip("0")) < _FEWEST_DIGITS
    neighbours = 9 * len(quote.digits)
    if is_round or _distinct(figures) * neighbours > _RISK_OF_NEAR * _numbers_like(quote):
        return None
    for figure in figures:
        if quote.nearly_quotes(figure.printed):
            return _quotation(quote, "near", figure)
    return None


def _quotation(quote: _Quote, verdict: QuoteVerdict, figure: _OutputFigure) -> Quotation:
    printed = "" if figure.printed is None else str(figure.printed).lower()
    return Quotation(quote.line, quote.text, verdict, printed, figure.line, figure.spot)


def _is_steady(quote: _Quote, spot: Spot | None) -> bool:
    """Whether every run prints the digits that are quoted."""
    if spot is None or not spot.moved:
        return True
    return spot.kind == "figure" and all(
        quote.quotes(finite_number(text)) for text in spot.printed.values()
    )


def _distinct(figures: Sequence[_OutputFigure]) -> int:
    return len({figure.printed for figure in figures})


def _numbers_like(quote: _Quote) -> int:
    """How many numbers have its size and its count of digits."""
    return int(9 * 10 ** (len(quote.digits) - 1))


def _shown_in(watch: Watch, spots: list[Spot]) -> Iterator[_OutputFigure]:
    of_rows = {spot.position: spot for spot in spots if spot.kind == "text" and spot.row}
    of_figures = {(spot.position, spot.stored): spot for spot in spots if spot.kind == "figure"}
    view = watch.views[PLAIN]
    for position, row in enumerate(watch.rows):
        partner = view.partners.get(position)
        printed = partner.figures if partner else ()
        if partner and partner.words == row.words:
            for stored, ours in zip(row.figures, printed, strict=True):
                yield _OutputFigure(
                    row.line,
                    finite_number(stored),
                    finite_number(ours),
                    of_figures.get((position, stored)),
                )
        else:
            yield from _in_changed_row(row, printed, of_rows.get(position))


def _in_changed_row(
    row: OutputRow, printed: Sequence[str], spot: Spot | None
) -> Iterator[_OutputFigure]:
    """Where the words changed, no figure can be told to stand for another."""
    for stored in row.figures:
        if spot and stored not in printed:
            yield _OutputFigure(row.line, finite_number(stored), None, spot)
    for ours in printed:
        yield _OutputFigure(row.line, None, finite_number(ours), None)


def _quotes_in(line: Line) -> Iterator[_Quote]:
    text = _NOT_PROSE.sub(" ", line.text)
    for quote in _QUOTE.finditer(text):
        sign, whole, fraction, exponent, percent = quote.groups("")
        number = Decimal(sign + whole.replace(",", "") + fraction + exponent)
        digits = "".join(map(str, number.as_tuple().digits))
        if len(digits) < _FEWEST_DIGITS or len(digits.rstrip("0")) < 2:
            continue
        is_year = quote[0] == whole and 1900 <= int(digits) <= 2099 and "," not in whole
        before, after = text[max(0, quote.start() - 20) : quote.start()], text[quote.end() :]
        if is_year or _NUMBERS_A_PART.search(before) or _PART_FOLLOWS.match(after):
            continue
        readings = [number, number.scaleb(-2)] if percent else [number]
        yield _Quote(line.number, quote[0], readings)


def _constants(document: Document) -> set[Decimal]:
    """The numbers that are typed in the code itself, outside its comments and docstrings."""
    remarks = {line.number: line.text for line in document.prose if not document.is_notebook}
    constants: set[Decimal] = set()
    for cell in document.cells:
        for line in cell.code:
            code = line.text.removesuffix(remarks.get(line.number, "")).partition("#")[0]
            constants.update(Decimal(number.replace("_", "")) for number in _CONSTANT.findall(code))
    return constants


def _last_digit(number: Decimal) -> Decimal:
    return Decimal(1).scaleb(int(number.as_tuple().exponent))
