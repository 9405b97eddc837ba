"""Reads a script, a Markdown page or a notebook as cells of code, each with its stored output."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from verify.errors import UserError
from verify.files import Line
from verify.notebooks import MALFORMED, lines_of, located, parsed
from verify.saved import name_of, read_text
from verify.studies.rerun import words as say

_QUOTED = re.compile(r"""^([rR]?)('''|\"\"\")\s*>>>[ \t]*\r?\n""", re.MULTILINE)
_CAPTION = re.compile(r"# ?(>>>|(?:output|출력|실행 ?결과):?)\s*", re.IGNORECASE)
_PYTHON = ("python", "python3", "py")
_OUTPUT = ("", "text", "txt", "plain", "plaintext", "output", "none")


@dataclass(frozen=True)
class Stored:
    """An output, and what it takes to write a new one in its place."""

    lines: list[Line]
    first: int  # the line where it starts, even if it is empty
    prefix: str = ""  # of each line
    breaks: tuple[str, ...] = ()  # what a line cannot hold without breaking the document
    outputs: Any = None  # a notebook's list


@dataclass(frozen=True)
class Cell:
    code: list[Line]
    stored: Stored | None
    may_raise: bool = False  # the error is part of what the document shows


@dataclass(frozen=True)
class Document:
    path: Path
    text: str
    cells: list[Cell]

    @property
    def kind(self) -> str:
        return self.path.suffix.lower()


def read_document(path: Path, encoding: str | None) -> Document:
    readers = {".py": _script, ".md": _markdown, ".markdown": _markdown, ".ipynb": _notebook}
    if path.suffix.lower() not in readers:
        raise UserError(say.UNKNOWN_KIND.format(name=name_of(path)))
    text = read_text(path, encoding)
    try:
        return Document(path, text, list(readers[path.suffix.lower()](text)))
    except MALFORMED:
        raise UserError(say.MALFORMED.format(name=name_of(path))) from None


def read_expected(path: Path, encoding: str | None) -> Stored:
    if path.suffix.lower() != ".ipynb":
        return Stored(lines_in(read_text(path, encoding)), 1)
    cells = read_document(path, encoding).cells
    return Stored([line for cell in cells if cell.stored for line in cell.stored.lines], 1)


def lines_in(text: str, first: int = 1) -> list[Line]:
    return [Line(*each) for each in enumerate(text.split("\n"), first)]


def with_endings(text: str) -> list[str]:
    """The lines as Python and Markdown count them."""
    return io.StringIO(text, newline="").readlines()


def source_of(lines: Iterable[Line]) -> str:
    return "\n".join(line.text for line in lines)


def _script(text: str) -> Iterator[Cell]:
    text = io.StringIO(text, newline=None).read()
    code = lines_in(text)
    for opening in list(_QUOTED.finditer(text))[-1:]:
        body, closing, rest = text[opening.end() :].partition(opening[2])
        if closing and not re.sub("#.*", "", rest).strip():
            first = text.count("\n", 0, opening.end()) + 1
            breaks = (closing,) if opening[1] else (closing, "\\")
            yield Cell(code, Stored(lines_in(body, first), first, breaks=breaks))
            return
    end = max((n for n, line in code if line.strip() and not line.startswith("#")), default=0)
    comments = [line for line in code[end:] if line.text.strip()]
    caption = comments and _CAPTION.fullmatch(comments[0].text)
    if caption and caption[1] not in source_of(code[:end]):
        del comments[0]
    lines = [Line(number, line[1:].removeprefix(" ")) for number, line in comments]
    yield Cell(code, Stored(lines, lines[0].number, "# ") if lines else None)


def _markdown(text: str) -> Iterator[Cell]:
    from markdown_it import MarkdownIt

    def language(token: Any) -> str | None:
        return re.split(r"[\s,{]", token.info.strip().lower())[0] if token.type == "fence" else None

    raw = with_endings(text)
    tokens: list[Any] = [t for t in MarkdownIt().parse(text) if t.type in ("fence", "heading_open")]
    for code, after in zip(tokens, [*tokens[1:], None], strict=False):
        if language(code) not in _PYTHON:
            continue
        stored = None
        if after and language(after) in _OUTPUT:
            first = after.map[0] + 2
            indent = re.sub(r"[^>\s]", " ", raw[after.map[0]].partition(after.markup)[0])
            stored = Stored(lines_in(after.content, first), first, indent, (after.markup,))
        yield Cell(lines_in(code.content, code.map[0] + 2), stored)


def _notebook(text: str) -> Iterator[Cell]:
    for cell in parsed(text)["cells"]:
        if cell["cell_type"] == "code":
            outputs, code = cell["outputs"], located(cell["source"])
            while code and not code[0].text.strip():  # IPython does not count these
                del code[0]
            was_run = outputs or cell.get("execution_count")
            stored = Stored(lines_of(outputs), outputs.line, outputs=outputs) if was_run else None
            yield Cell(code, stored, any(each["output_type"] == "error" for each in outputs))
