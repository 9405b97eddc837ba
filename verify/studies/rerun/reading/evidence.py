"""Whether a document holds output, judged without running it.

Nobody has vouched for a file that was merely found in a folder. So a deployment script must not run
because a remark happens to follow one of its prints.
"""

import ast
import re
import warnings
from contextlib import suppress

from verify.studies.rerun.reading.document import CodeCell, Document, Stored
from verify.studies.rerun.reading.notebook import html_of

# Figures in brackets, a truth value, a quoted string, or the start of an array or a traceback.
_LOOKS_PRINTED = re.compile(
    r"[-\s\d.,e+()\[\]]*\d[-\s\d.,e+()\[\]]*$|-?\d*\.\d+\b|(True|False|None)$|[\[({]+ *[-\d'\"]"
    r"|(array|tensor|torch\.Size)\(|<class |'[^']*'$|Traceback "
)
_SHORTEST_LABEL = 2  # characters


def holds_output(document: Document) -> bool:
    for cell in document.cells:
        prints = _Prints(cell)
        if any(_is_output(span, cell, prints) for span in cell.stored):
            return True
    return False


class _Prints:
    def __init__(self, cell: CodeCell) -> None:
        self.lines: set[int] = set()  # on which a print, or an expression that calls nothing, ends
        self.labels: list[str] = []  # the words that the prints begin with
        with (
            suppress(SyntaxError, ValueError, RecursionError),
            warnings.catch_warnings(action="ignore"),
        ):
            for node in ast.walk(ast.parse(cell.source)):
                if isinstance(node, ast.Expr):
                    self._add(node.value, cell.line - 1 + (node.end_lineno or node.lineno))

    def _add(self, expression: ast.expr, line: int) -> None:
        match expression:
            case ast.Call(ast.Name("print" | "pprint"), arguments):
                self.lines.add(line)
                self.labels += filter(None, map(_label, arguments[:1]))
            case ast.Call() | ast.Await() | ast.Yield() | ast.Constant():
                pass
            case _:
                self.lines.add(line)


def _is_output(span: Stored, cell: CodeCell, prints: _Prints) -> bool:
    texts = [line.text.strip() for line in span.lines if line.text.strip()]
    if span.form == "notebook":
        return bool(texts or html_of(span.saved["outputs"]))
    if span.counts == "always":
        return bool(texts) or not cell.interactive
    if not texts:
        return False
    if span.statement is None and not span.closing:
        # A block after a fence.
        can_print = bool(prints.lines or cell.values_at)
        return can_print and (not span.guarded or _looks_printed(texts, prints))
    return _comment_is_output(span, texts, prints)


def _comment_is_output(span: Stored, texts: list[str], prints: _Prints) -> bool:
    if span.closing:
        return span.captioned or (bool(prints.lines) and _looks_printed(texts, prints))
    about_a_print = bool(span.statement and prints.lines.intersection(span.statement))
    return about_a_print and (span.captioned or _looks_printed(texts, prints))


def _looks_printed(texts: list[str], prints: _Prints) -> bool:
    """A label counts only with something after it, since a remark often repeats a message."""
    for text in texts[:3]:
        if _LOOKS_PRINTED.match(text):
            return True
        if any(
            text.startswith(label) and re.search(r"\d|True|False", text) for label in prints.labels
        ):
            return True
    return False


def _label(argument: ast.expr) -> str | None:
    """The first words of the first string in `"a", x`, `f"a {x}"` or `"a %d" % x`."""
    for node in ast.walk(argument):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            label = re.split(r"[%{\n]", node.value.strip())[0].strip()
            return label if len(label) >= _SHORTEST_LABEL else None
    return None
