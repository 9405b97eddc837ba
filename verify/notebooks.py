"""A notebook's JSON with the place of every value, for line numbers and for edits in place."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import partial
from json import scanner
from typing import Any

from verify.files import Line

MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)  # how JSON fails
# The built-in types take no attributes, but these subclasses of them do.
_PLACED = {kind: type(kind.__name__, (kind,), {}) for kind in (str, list, dict)}


def parsed(text: str) -> Any:
    """Like `json.loads`, but strings, lists and objects get the attributes `line`, `start`, `end`.

    In `{"cells": []}` the list has the line 1, the start 10 and the end 12.
    """
    newlines = [newline.start() for newline in re.finditer("\n", text)]
    decoder: Any = json.JSONDecoder()
    plain_string = decoder.parse_string
    plain_array = decoder.parse_array
    plain_object = decoder.parse_object

    def placed(value: Any, inside: int, end: int) -> Any:
        """`inside` is the position just after the opening quote or bracket."""
        copy = _PLACED[type(value)](value)
        copy.start = inside - 1
        copy.end = end
        copy.line = bisect_left(newlines, copy.start) + 1
        return copy

    def parse_string(source: str, inside: int, *options: Any) -> tuple[Any, int]:
        value, end = plain_string(source, inside, *options)
        return placed(value, inside, end), end

    def parse_container(parse: Any, where: tuple[str, int], *options: Any) -> tuple[Any, int]:
        _, inside = where
        value, end = parse(where, *options)
        return placed(value, inside, end), end

    decoder.parse_string = parse_string
    decoder.parse_array = partial(parse_container, plain_array)
    decoder.parse_object = partial(parse_container, plain_object)
    # The scanner that is written in C would not call these three.
    decoder.scan_once = scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    return decoder.decode(text)


def located(pieces: Any) -> list[Line]:
    """The lines of a text that is stored as one string or as many, such as `["a\\n", "b", "c"]`.

    A line has the number of the notebook's line in which its first character is stored.
    """
    lines = [Line(1, "")]
    for piece in pieces_of(pieces):
        unfinished = lines.pop()
        # A piece that does not come from `parsed` has no line of its own.
        number = getattr(piece, "line", unfinished.number)
        first, *rest = piece.split("\n")
        if unfinished.text:
            lines.append(Line(unfinished.number, unfinished.text + first))
        else:
            lines.append(Line(number, first))
        lines += (Line(number, text) for text in rest)
    return lines


def lines_of(outputs: Iterable[Any]) -> list[Line]:
    """What a cell's outputs say in words. One line of stdout may be spread over several."""
    pieces: list[str] = []
    for output in outputs:
        data = output.get("data", {})
        if output.get("name") == "stdout":
            pieces += pieces_of(output["text"])
        elif output["output_type"] == "error":
            pieces += ["\n", output["ename"], ": ", output["evalue"], "\n"]
        elif "text/plain" in data and not any(kind.startswith("image/") for kind in data):
            pieces += ["\n", *pieces_of(data["text/plain"]), "\n"]
    return located(pieces)


def pieces_of(text: Any) -> list[str]:
    """A notebook stores a text as one string or as many."""
    if isinstance(text, str):
        return [text]
    return list(text)
