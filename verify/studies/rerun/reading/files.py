"""Picks the reader for a file."""

from collections.abc import Callable, Iterable
from pathlib import Path

from verify.errors import UserError
from verify.files import Line
from verify.notebooks import MALFORMED
from verify.saved import name_of, read_text
from verify.studies.rerun import words as say
from verify.studies.rerun.reading.document import (
    CodeCell,
    Document,
    NotChecked,
    Piece,
    Stored,
    lines_in,
    with_plain_newlines,
)
from verify.studies.rerun.reading.markdown import read_markdown
from verify.studies.rerun.reading.notebook import OtherLanguage, read_notebook
from verify.studies.rerun.reading.script import read_script
from verify.studies.rerun.reading.sessions import read_plain_text

READERS: dict[str, Callable[[str], Iterable[Piece]]] = {
    ".py": read_script,
    ".md": read_markdown,
    ".markdown": read_markdown,
    ".qmd": read_markdown,
    ".rst": read_plain_text,
    ".txt": read_plain_text,
    ".doctest": read_plain_text,
    ".ipynb": read_notebook,
}


def read_document(path: Path, encoding: str | None) -> Document:
    reader = READERS.get(path.suffix.lower())
    if reader is None:
        raise UserError(say.UNKNOWN_KIND.format(name=name_of(path)))
    text = read_text(path, encoding)
    if reader is read_notebook:
        parts = _notebook_parts(path, text)
    else:
        parts = list(reader(with_plain_newlines(text)))
    cells = [part for part in parts if isinstance(part, CodeCell)]
    not_checked = [part for part in parts if isinstance(part, NotChecked)]
    prose = [part for part in parts if isinstance(part, Line)]
    return Document(path, text, cells, not_checked, prose)


def read_expected(path: Path, encoding: str | None) -> Stored:
    """A file that holds only output, or a notebook's outputs."""
    if path.suffix.lower() != ".ipynb":
        return Stored(lines_in(read_text(path, encoding)), 1)
    lines = []
    for cell in read_document(path, encoding).cells:
        for stored in cell.stored:
            lines += stored.lines
    return Stored(lines, 1)


def _notebook_parts(path: Path, text: str) -> list[Piece]:
    try:
        return list(read_notebook(text))
    except OtherLanguage as language:
        raise UserError(say.NOT_PYTHON.format(name=name_of(path), language=language)) from None
    except MALFORMED:
        raise UserError(say.MALFORMED.format(name=name_of(path))) from None
