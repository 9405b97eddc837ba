"""Loads a config, or says where and why it cannot be loaded."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from verify.errors import UserError
from verify.problem.models import Problem
from verify.problem.reader import MAX_BYTES, as_typed, locate, parse
from verify.problem.validation import MOST_REFUSALS, validate, with_key
from verify.text import Text, phrase, spelt_out

_QUOTED = 100  # characters of an offending line


def load_problem(path: Path, name: str) -> Problem:
    with path.open("rb") as file:
        data, faults, lines = parse(file.read(MAX_BYTES + 1))
    checked = [] if data is None else validate(data, name)
    if isinstance(checked, Problem) and not faults:
        return checked
    found = [(fault.line, fault.cause) for fault in faults]
    if isinstance(checked, list):
        found += [(locate(data, refusal.key)[0], with_key(refusal, data)) for refusal in checked]
    first = sorted(dict.fromkeys(found), key=lambda fault: fault[0])[:MOST_REFUSALS]
    raise UserError(*(phrase("{}:{}: {}", path, n, cause) + _quote(lines, n) for n, cause in first))


def problem_from(config: Mapping[str, Any], name: str) -> Problem:
    data = as_typed(config)
    if isinstance(checked := validate(data, name), list):
        raise UserError(*(with_key(refusal, data) for refusal in checked))
    return checked


def _quote(lines: list[str], number: int) -> Text:
    """The line itself shows the slips that no message foresees."""
    line = "".join(lines[number - 1 : number]).strip(" ")
    if len(line) > _QUOTED:
        odd = next((i for i, letter in enumerate(line) if spelt_out(letter) != letter), 0)
        line = f"{'...' * (odd > _QUOTED // 2)}{line[max(0, odd - _QUOTED // 2) :][:_QUOTED]}..."
    return Text.of(f"\n{number} | {spelt_out(line)}" if line else "")
