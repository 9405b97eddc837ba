"""Loads a config file, or says where and why it cannot be loaded."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from verify.config.overrides import override
from verify.config.problem import Problem
from verify.config.reader import MAX_BYTES, Key, locate, parse
from verify.config.validation import validate
from verify.errors import UserError

_MOST_SHOWN = 50


def load_problem(path: Path, assignments: Sequence[str] = ()) -> Problem:
    with path.open("rb") as file:
        data, faults = parse(file.read(MAX_BYTES + 1))
    found = [(fault.line, str(fault)) for fault in faults]
    problem = [] if data is None else validate(data)
    for refusal in problem if isinstance(problem, list) else ():
        line, key = locate(data, refusal.key)
        found.append((line, f"{_spelt(data, key)}{refusal}"))
    if found or isinstance(problem, list):
        raise UserError(
            *[f"{path}:{line}: {cause}" for line, cause in sorted(set(found))][:_MOST_SHOWN]
        )
    if not assignments:
        return problem

    # A change may take away cells that claims look at. Those claims are then undecided.
    data = override(data, list(assignments))
    problem = validate(data, check_cells=False)
    if isinstance(problem, list):
        raise UserError(*(f"--set: {_spelt(data, locate(data, r.key)[1])}{r}" for r in problem))
    return problem


def _spelt(data: Any, key: Key) -> str:
    """A key as `--set` takes it: sections go by their number, and other positions are left out."""
    steps = [step for step in key if isinstance(step, str)]
    if len(key) > 1 and key[0] == "sections" and isinstance(key[1], int):
        section = data["sections"][key[1]]
        if isinstance(section, dict) and isinstance(section.get("number"), str):
            steps.insert(1, section["number"])
    return f"{'.'.join(steps)}: " if steps else ""
