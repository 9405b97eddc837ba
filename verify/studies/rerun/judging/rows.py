"""Splits output into rows, and each row into its words and its figures."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from verify.files import Line
from verify.saved import tidied
from verify.studies.rerun.judging.facts import SetAside
from verify.studies.rerun.reading.document import NotChecked

MARK = "\ud800"  # stands for a figure among the words; no decoded text can hold it
DOTS = "…"

_FIGURE = re.compile(
    r"((?:(?<![0-9A-Za-z])[-+])?"
    r"(?:(?:[0-9]{1,45}(?:\.[0-9]{0,45})?|\.[0-9]{1,45})(?:[eE][-+]?[0-9]{1,3})?|\b(?:nan|inf)\b))"
)
_NUMPY_SCALAR = re.compile(
    r"\bnp\.(True|False)_|\bnp\.(?:(?:float|u?int)(?:8|16|32|64)|str_)\(([^()]*)\)"
    r"|\bnp\.complex(?:64|128)(\([^()]*\))"
)
_PICTURE = re.compile(
    r"[\[(]?(array\(\[+)?"
    r"(<(matplotlib\.|mpl_toolkits\.|seaborn\.|IPython\.|Figure |Axes|BarContainer).*>"
    r"|Text\([-0-9.e]+, ?[-0-9.e]+, ?['\"].*\))[]),]*"
)
_WARNING = re.compile(r":[0-9]+: \w*Warning: ")
_COLAB_CUT = re.compile(r"Streaming output truncated to the last|스트리밍 출력 내용이 길어서")
_ERROR_LINE = re.compile(r"(?:\w+\.)*([A-Z]\w*(?::.*)?)")
# These go on a line of their own when they do not fit behind an array.
_ARRAY_SUFFIX = re.compile(r"(grad_fn|requires_grad|dtype|device|shape)=.*\)$")
# Whether what follows an array in a tuple gets a line of its own depends on the version of IPython.
_ARRAY_IN_A_TUPLE = re.compile(r"\][^][()]*\),$")
_WRAPPED_ARRAY = re.compile(r"(.*\[)?[-+0-9.e, naif]+")


class Dialect(NamedTuple):
    """How one output is read."""

    facts: re.Pattern[str]
    typed: bool = False  # by hand, so that commas and quotes are not told apart
    pretty: bool = False  # by IPython, which breaks a long container after any comma


@dataclass(frozen=True)
class OutputRow:
    """A line of output, or the lines over which numpy wrapped one row of an array."""

    lines: list[Line]
    words: str  # without spaces, and with MARK for each figure
    figures: tuple[str, ...]
    figure_lines: tuple[int, ...]
    facts: tuple[SetAside, ...]  # of the machine
    blank_before: int  # empty lines

    @property
    def is_gap(self) -> bool:
        return self.words in (DOTS, f"{DOTS},")

    @property
    def line(self) -> int:
        return self.lines[0].number

    @property
    def text(self) -> str:
        return tidied(" ".join(line.text for line in self.lines))


@dataclass
class Rows:
    rows: list[OutputRow] = field(default_factory=list)
    dropped: list[NotChecked] = field(default_factory=list)


def split(lines: Iterable[Line], dialect: Dialect) -> Rows:
    return _split(tuple(lines), dialect)


# One output is looked at several times in a row, and most runs print the same.
@lru_cache(maxsize=4)
def _split(lines: tuple[Line, ...], dialect: Dialect) -> Rows:
    result = Rows()
    group: list[tuple[Line, str]] = []
    blank_lines = 0
    row_is_open = False
    for line, text in _meaningful(lines, result.dropped):
        continues = row_is_open and text not in ("", DOTS)
        if (
            dialect.pretty
            and group
            and group[-1][1].endswith(",")
            and text[:1] not in ("", "[", DOTS)
        ):
            continues = True
        if group and not (continues or _ARRAY_SUFFIX.match(text)):
            result.rows.append(_row(group, dialect, blank_lines))
            group = []
            blank_lines = 0
        if text:
            group.append((line, text))
            row_is_open = _goes_on(text, continues=len(group) > 1)
        else:
            blank_lines += 1
    if group:
        result.rows.append(_row(group, dialect, blank_lines))
    return result


def rows_of(lines: Iterable[Line], dialect: Dialect) -> list[OutputRow]:
    return split(lines, dialect).rows


def abridged_like(stored: OutputRow, printed: OutputRow) -> OutputRow:
    """The printed row without what the stored one leaves out, as in `0.66... [0, 1, ..., 8]`."""
    # Dots that the code prints itself stand for nothing.
    if stored.words.count(DOTS) <= printed.words.count(DOTS):
        return printed
    parts = stored.words.split(DOTS)
    starts = _starts_of(parts, printed.words)
    if starts is None:
        return printed

    figures: list[str] = []
    for number, (part, start) in enumerate(zip(parts, starts, strict=True)):
        before = printed.words.count(MARK, 0, start)
        figures += printed.figures[before : before + part.count(MARK)]
        cut_short = part.endswith(MARK) and number < len(parts) - 1
        if cut_short and "." in stored.figures[len(figures) - 1] and "e" not in figures[-1]:
            figures[-1] = figures[-1][: len(stored.figures[len(figures) - 1])]
    return replace(printed, words=stored.words, figures=tuple(figures))


def _starts_of(parts: list[str], words: str) -> list[int] | None:
    """Where each part lies in the words. The first must begin them, and the last must end them."""
    if not (words.startswith(parts[0]) and words.endswith(parts[-1])):
        return None
    starts = [0]
    position = len(parts[0])
    for part in parts[1:-1]:
        start = words.find(part, position)
        if start < 0:
            return None
        starts.append(start)
        position = start + len(part)
    last_start = len(words) - len(parts[-1])
    return [*starts, last_start] if position <= last_start else None


def _goes_on(text: str, continues: bool) -> bool:
    if _ARRAY_IN_A_TUPLE.search(text):
        return True
    numbers = _WRAPPED_ARRAY.fullmatch(text[max(0, text.rfind("[")) :])
    return bool(numbers and (numbers[1] or continues))


def _row(group: list[tuple[Line, str]], dialect: Dialect, blank_before: int) -> OutputRow:
    whole = " ".join(text for _, text in group)
    # The pieces are words and figures by turns.
    pieces = _FIGURE.split(dialect.facts.sub("", whole))
    words = re.sub(r"[ ,'\"]" if dialect.typed else " ", "", MARK.join(pieces[::2]))
    figures = tuple(pieces[1::2])

    figure_lines = []
    for line, text in group[:-1]:
        figure_lines += [line.number] * len(_FIGURE.findall(dialect.facts.sub("", text)))
    figure_lines += [group[-1][0].number] * len(figures)
    facts = tuple(SetAside(fact.lastgroup or "", fact[0]) for fact in dialect.facts.finditer(whole))
    lines = [line for line, _ in group]
    return OutputRow(
        lines, words, figures, tuple(figure_lines[: len(figures)]), facts, blank_before
    )


def _meaningful(lines: Iterable[Line], dropped: list[NotChecked]) -> Iterator[tuple[Line, str]]:
    """Each line with its tidy text, apart from warnings and the names of pictures."""
    after_warning = False
    for line in _without_tracebacks(list(lines)):
        # A progress bar leaves its last state.
        shown = line.text.rstrip("\r").rpartition("\r")[2]
        text = _NUMPY_SCALAR.sub(r"\1\2\3", tidied(shown)).replace("...", DOTS).replace(MARK, "?")
        quotes_code = after_warning and re.match(r"  [^\W\d]", shown)
        after_warning = bool(_WARNING.search(text))
        if after_warning or quotes_code:
            dropped.append(NotChecked(line.number, "warning"))
        elif _PICTURE.fullmatch(text):
            dropped.append(NotChecked(line.number, "picture"))
        else:
            yield Line(line.number, shown), DOTS if _COLAB_CUT.match(text) else text


def _without_tracebacks(lines: list[Line]) -> list[Line]:
    """Of a traceback, only the line with the error's name and message is kept."""
    kept: list[Line] = []
    start = None
    for line in lines:
        error = _ERROR_LINE.fullmatch(line.text)
        if start is not None and error:
            del kept[start:]
            kept.append(Line(line.number, error[1]))
            start = None
            continue
        if start is None and "Traceback (most recent call last)" in line.text:
            # IPython draws a rule above it.
            ruled = bool(kept) and kept[-1].text.strip().startswith("-" * 40)
            start = len(kept) - 1 if ruled else len(kept)
        kept.append(line)
    return kept
