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
    r"(?!.*\d-\d)[-\s\d.,e+()\[\]]*\d[-\s\d.,e+()\[\]]*$|-?\d*\.\d{3}|(True|False|None)$"
    r"|[\[({]+ *[-\d'\"].*[])},]$|(array|tensor|torch\.Size)\(|<class |'[^']*'$|Traceback "
)
_WORD = re.compile(r"[^\W\d_]+")
_FIELD = re.compile(r"\{[^}]*\}|%[-+ #\d.]*[a-z]")
_WORDS_OF_VALUES = {"true", "false", "none", "nan", "inf", "e", "array", "tensor", "torch", "size"}


def holds_output(document: Document) -> bool:
    return any(cell_holds_output(cell) for cell in document.cells)


def cell_holds_output(cell: CodeCell) -> bool:
    prints = _Prints(cell)
    return any(_is_output(span, cell, prints) for span in cell.stored)


class _Prints:
    def __init__(self, cell: CodeCell) -> None:
        self.lines: set[int] = set()  # on which a print, or an expression that calls nothing, ends
        self.labels: list[set[str]] = []  # for each print, the words in its strings
        self.values = set(_WORDS_OF_VALUES)  # and the words that its variables may hold
        with (
            suppress(SyntaxError, ValueError, RecursionError),
            warnings.catch_warnings(action="ignore"),
        ):
            for node in ast.walk(ast.parse(cell.source)):
                if isinstance(node, ast.Expr):
                    self._add(node.value, cell.line - 1 + (node.end_lineno or node.lineno))
                elif isinstance(node, ast.Assign) and not isinstance(node.value, ast.Call):
                    self.values |= _words_in(node.value)

    def could_print(self, text: str) -> bool:
        """Whether the text has all the words of some print, and no word that the code lacks."""
        words = set(_WORD.findall(text.casefold()))
        return bool(words) and any(label <= words <= label | self.values for label in self.labels)

    def _add(self, expression: ast.expr, line: int) -> None:
        match expression:
            case ast.Call(ast.Name("print" | "pprint"), arguments):
                self.lines.add(line)
                self.labels.append(_words_in(ast.Tuple(arguments)))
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
        return can_print and (span.captioned or not span.guarded or _looks_printed(texts, prints))
    return _comment_is_output(span, texts, prints)


def _comment_is_output(span: Stored, texts: list[str], prints: _Prints) -> bool:
    if span.closing:
        return bool(prints.lines) and (span.captioned or _looks_printed(texts, prints))
    about_a_print = bool(span.statement and prints.lines.intersection(span.statement))
    return about_a_print and (span.captioned or _looks_printed(texts, prints))


def _looks_printed(texts: list[str], prints: _Prints) -> bool:
    return any(_LOOKS_PRINTED.match(text) or prints.could_print(text) for text in texts[:3])


def _words_in(expression: ast.AST) -> set[str]:
    """The words of its strings, without those in a format or a key."""
    if isinstance(expression, ast.Constant) and isinstance(expression.value, str):
        return set(_WORD.findall(_FIELD.sub(" ", expression.value).casefold()))
    if isinstance(expression, ast.FormattedValue | ast.Subscript):
        return set()
    return set().union(*map(_words_in, ast.iter_child_nodes(expression)))
