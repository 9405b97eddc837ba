"""What every reader makes of its layout."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from verify.files import Line

Reason = Literal[
    "block",  # neither Python nor the output of any
    "comment",
    "elided",  # `...` stands for it
    "html",
    "install",
    "layout",
    "marked",
    "picture",
    "unreached",
    "unstored",
    "warning",
]
# A span is output for certain, or if its code printed anything, or if it is like what was printed.
Counts = Literal["always", "if printed", "if similar"]
ANY_ERROR = "*"


class NotChecked(NamedTuple):
    line: int
    reason: Reason


@dataclass(frozen=True)
class Stored:
    """A span that holds output, or may, and what it takes to write new output there."""

    lines: list[Line]
    first: int  # the line where it starts, even if it is empty
    counts: Counts = "always"
    form: Literal["block", "comment", "beside", "notebook"] = "block"
    guarded: bool = False  # it may hold the author's words, so only similar lines are rewritten
    statement: range | None = None  # the lines of the code that a comment is about
    closing: bool = False  # it ends a script, so it may show all that the script prints
    captioned: bool = False  # it follows "Output:" or the like
    prefix: str = ""  # of each line
    ending: str = ""  # likewise
    column: int = 0  # where a comment beside code starts
    breaks: tuple[str, ...] = ()  # what a line cannot hold without breaking the document
    blank: str = ""  # how it spells an empty line
    frame: tuple[Sequence[str], Sequence[str]] = ((), ())  # the lines around a span that is new
    escaped: bool = False  # as HTML
    saved: Any = None  # a notebook's cell, with the place of every value

    @property
    def adjacent(self) -> bool:
        """Whether a comment stands beside its statement, or right below it."""
        return self.statement is not None and self.first <= self.statement.stop


@dataclass(frozen=True)
class CodeCell:
    code: list[Line]
    stored: list[Stored] = field(default_factory=list)
    vacancy: Stored | None = None  # where `--update` may put its first output
    raises: Sequence[str] = ()  # the errors that it shows on purpose
    values_at: Sequence[int] = ()  # the last lines of bare expressions whose value it may show
    interactive: bool = False  # it shows every value, as the prompt `>>>` does
    imported: bool = False  # it runs under its file's name, and not as `__main__`
    ignored: bool = False  # its output is listed as not checked
    number: int | None = None  # among all the cells of a notebook, from 1

    @property
    def line(self) -> int:
        return self.code[0].number if self.code else 1

    @property
    def source(self) -> str:
        return source_of(self.code)

    def expects(self, error: str) -> bool:
        return error in self.raises or ANY_ERROR in self.raises


Piece = CodeCell | NotChecked | Line  # what a reader gives; a Line is one of prose


@dataclass(frozen=True)
class Document:
    path: Path
    text: str
    cells: list[CodeCell]
    not_checked: list[NotChecked]
    prose: list[Line]  # the author's own words, which may quote figures

    @property
    def is_notebook(self) -> bool:
        return self.path.suffix.lower() == ".ipynb"

    @property
    def uses_numba(self) -> bool:
        return self.mentions("numba")

    def line_of(self, code: str, cell: int, number: int) -> int:
        """The document's line for one that Python names while a cell runs.

        A kernel counts lines within each cell, and may be in a function of an earlier one.
        """
        if not self.is_notebook:
            return number
        for earlier in reversed(self.cells[: cell + 1]):
            for line in earlier.code[number - 1 : number]:
                if line.text.strip() == code.strip():
                    return line.number
        return self.cells[cell].line

    def mentions(self, name: str) -> bool:
        return any(name in cell.source for cell in self.cells)


def lines_in(text: str, first: int = 1) -> list[Line]:
    return [Line(number, line) for number, line in enumerate(text.split("\n"), first)]


def source_of(lines: Iterable[Line]) -> str:
    return "\n".join(line.text for line in lines)


def with_plain_newlines(text: str) -> str:
    return io.StringIO(text, newline=None).read()
