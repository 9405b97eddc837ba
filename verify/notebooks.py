"""A notebook's JSON with the place of every value, for line numbers and for edits in place."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterable
from json import scanner
from typing import Any

from verify.files import Line

MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)  # how JSON fails
_PLACED = {kind: type(kind.__name__, (kind,), {}) for kind in (str, list, dict)}


def parsed(text: str) -> Any:
    """Strings, lists and objects get the attributes `line`, `start` and `end`."""
    newlines = [each.start() for each in re.finditer("\n", text)]

    def placing(parse: Any) -> Any:
        def parse_and_place(*arguments: Any) -> tuple[Any, int]:
            value, end = parse(*arguments)
            placed = _PLACED[type(value)](value)
            placed.start = (arguments if isinstance(value, str) else arguments[0])[1] - 1
            placed.end, placed.line = end, bisect_left(newlines, placed.start) + 1
            return placed, end

        return parse_and_place

    decoder: Any = json.JSONDecoder()
    for name in ("parse_string", "parse_array", "parse_object"):
        setattr(decoder, name, placing(getattr(decoder, name)))
    decoder.scan_once = scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    return decoder.decode(text)


def located(pieces: Any) -> list[Line]:
    """The lines of a text that is stored as one string or as many."""
    lines = [Line(1, "")]
    for piece in _listed(pieces):
        number, begun = getattr(piece, "line", lines[-1].number), lines.pop()
        first, *rest = piece.split("\n")
        lines.append(Line(begun.number if begun.text else number, begun.text + first))
        lines += (Line(number, each) for each in rest)
    return lines


def lines_of(outputs: Iterable[Any]) -> list[Line]:
    """What a cell's outputs say in words. One line of stdout may be spread over several."""
    pieces: list[str] = []
    for output in outputs:
        data = output.get("data", {})
        if output.get("name") == "stdout":
            pieces += _listed(output["text"])
        elif output["output_type"] == "error":
            pieces += ["\n", output["ename"], ": ", output["evalue"], "\n"]
        elif "text/plain" in data and not any(kind.startswith("image/") for kind in data):
            pieces += ["\n", *_listed(data["text/plain"]), "\n"]
    return located(pieces)


def _listed(text: Any) -> list[str]:
    return [text] if isinstance(text, str) else list(text)
