"""Loads a config file, or says where and why it cannot be loaded."""

from pathlib import Path

from verify.config.problem import Problem
from verify.config.reader import MAX_BYTES, locate, parse
from verify.config.validation import MOST_REFUSALS, spelt, validate
from verify.errors import UserError


def load_problem(path: Path) -> Problem:
    with path.open("rb") as file:
        data, faults = parse(file.read(MAX_BYTES + 1))
    checked = [] if data is None else validate(data)
    if isinstance(checked, Problem) and not faults:
        return checked
    found = {(fault.line, str(fault)) for fault in faults}
    if isinstance(checked, list):
        found |= {(locate(data, refusal.key)[0], spelt(refusal, data)) for refusal in checked}
    raise UserError(*(f"{path}:{line}: {cause}" for line, cause in sorted(found)[:MOST_REFUSALS]))
