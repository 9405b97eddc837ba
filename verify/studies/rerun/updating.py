"""Writes what the plain run printed over the stored output that is different, and over no other."""

import json
import re
from collections.abc import Iterator
from typing import Any

from verify.errors import UserError
from verify.files import write_atomically
from verify.notebooks import lines_of
from verify.saved import name_of
from verify.studies.rerun import words as say
from verify.studies.rerun.documents import Document, with_endings
from verify.studies.rerun.judging import Check
from verify.studies.rerun.rows import Row, rows_of
from verify.studies.rerun.running import Run


def rewrite(document: Document, checks: list[Check], plain: Run, encoding: str | None) -> None:
    name, old = name_of(document.path), document.path.read_bytes()
    wrong = [c for c in checks if any(each.standing == "different" for each in c.findings())]
    newline = "\r\n" if "\r\n" in document.text else "\n"
    if document.kind == ".ipynb":
        text = document.text
        for check in reversed(wrong):
            text = _with_outputs(text, check, plain, newline)
    else:
        lines = ["", *with_endings(document.text)]
        for check in wrong:
            _edit_lines(lines, check, newline, name)
        text = "".join(lines)
    encoding = encoding or json.detect_encoding(old)
    try:
        if document.text.encode(encoding) != old:
            raise UserError(say.CHANGED.format(name=name))
        write_atomically(document.path, text.encode(encoding))
    except UnicodeEncodeError as error:
        raise UserError(say.CANNOT_HOLD.format(name=name, text=error.object[error.start])) from None


def _edit_lines(lines: list[str], check: Check, newline: str, name: str) -> None:
    """Changes entries of `lines` and adds none, so the numbers of the others hold."""

    def written(rows: list[Row]) -> Iterator[str]:
        for text in (line.text for row in rows for line in row.lines):
            if any(each in text for each in ("\0", *check.stored.breaks)):
                raise UserError(say.CANNOT_HOLD.format(name=name, text=text))
            yield check.stored.prefix + text

    def split(number: int) -> tuple[str, str]:
        """A stored line's end may be the string's closing quotes, which must stay."""
        closing = "".join(check.stored.breaks[:1])
        rest = re.search(rf"({re.escape(closing) or '(?!)'}.*)?[\r\n]*\Z", lines[number])
        assert rest
        return lines[number][: rest.start()], newline * bool(rest[1]) + rest[0]

    different = [each for each in check.findings() if each.standing == "different"]
    rows, (partners, extras) = {id(each.row) for each in different}, check.view(0)
    added = {each.line for each in different if not each.row}
    for i, row in reversed(list(enumerate(check.rows))):
        first, last = row.lines[0].number, row.lines[-1].number
        after = list(written(extras[i])) if i in extras and last in added else []
        if id(row) not in rows and not after:
            continue
        body, ending = split(last)
        if id(row) in rows:
            lines[first:last] = [""] * (last - first)
        new = [
            *(written([partners[i]] if i in partners else []) if id(row) in rows else [body]),
            *after,
        ]
        lines[last] = newline.join(new) + ending if new else ending.lstrip("\r\n")
    if -1 in extras and check.stored.first in added:
        lines[check.stored.first - 1] += "".join(each + newline for each in written(extras[-1]))


def _with_outputs(text: str, check: Check, plain: Run, newline: str) -> str:
    """Pictures, HTML and warnings stay. New outputs go where the first old one with words was."""
    assert check.cell is not None
    old = check.stored.outputs
    line_start = text.rfind("\n", 0, old.start) + 1
    margin = newline + re.split(r"\S", text[line_start : old.start], maxsplit=1)[0]

    def as_saved(output: Any) -> str:
        if "text" in output:
            output = output | {"text": output["text"].splitlines(keepends=True)}
        if output["output_type"] == "execute_result":
            counts = (each.get("execution_count") for each in old)
            output = output | {"execution_count": next(filter(None, counts), None)}
        saved = json.dumps(output, indent=1, sort_keys=True, ensure_ascii=False)
        return saved.replace("\n", margin + " ")

    new = [as_saved(each) for each in plain.cells[check.cell] if rows_of(lines_of([each]))]
    items: list[str] = []
    for each in old:
        if rows_of(lines_of([each])):
            items, new = items + new, []
        else:
            items.append(text[each.start : each.end])
    listed = ",".join(f"{margin} {each}" for each in items + new)
    return f"{text[: old.start]}[{listed}{margin * bool(listed)}]{text[old.end :]}"
