"""Loads a config, or says where and why it cannot be loaded."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from verify.errors import UserError
from verify.problem.models import Problem
from verify.problem.reader import MAX_BYTES, as_typed, locate, parse
from verify.problem.validation import MOST_REFUSALS, validate, with_key
from verify.text import phrase, spelt_out

_QUOTED = 100  # characters of an offending line


def load_problem(path: Path, name: str) -> Problem:
    with path.open("rb") as file:
        data, faults, lines = parse(file.read(MAX_BYTES + 1))
    errors = [(fault.line, fault.cause) for fault in faults]
    if data is not None:
        checked = validate(data, name)
        if isinstance(checked, list):
            for refusal in checked:
                number, _ = locate(data, refusal.key)
                errors.append((number, with_key(refusal, data)))
        elif not errors:
            return checked

    by_line = sorted(dict.fromkeys(errors), key=lambda error: error[0])
    messages = [
        phrase("{}:{}: {}", path, number, cause) + _quote(lines, number)
        for number, cause in by_line[:MOST_REFUSALS]
    ]
    raise UserError(*messages)


def problem_from(config: Mapping[str, Any], name: str) -> Problem:
    data = as_typed(config)
    checked = validate(data, name)
    if isinstance(checked, list):
        raise UserError(*(with_key(refusal, data) for refusal in checked))
    return checked


def _quote(lines: list[str], number: int) -> str:
    """The line itself shows the slips that no message foresees."""
    if number > len(lines):
        return ""
    line = lines[number - 1].strip(" ")
    if not line:
        return ""
    if len(line) > _QUOTED:
        line = _excerpt(line)
    return f"\n{number} | {spelt_out(line)}"


def _excerpt(line: str) -> str:
    """The part of a long line around its first odd character, which is the likely cause."""
    odd_positions = (i for i, letter in enumerate(line) if spelt_out(letter) != letter)
    first_odd = next(odd_positions, 0)
    start = max(0, first_odd - _QUOTED // 2)
    excerpt = line[start : start + _QUOTED]
    if start > 0:
        return f"...{excerpt}..."
    return f"{excerpt}..."
