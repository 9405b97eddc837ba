"""Which files a command may write its output over."""

from collections.abc import Iterable
from pathlib import Path

from verify.errors import UserError
from verify.files import case_folded, real
from verify.problem.workspace import BESIDE, SUFFIXES


def require_expendable(path: Path, inputs: Iterable[Path] = ()) -> None:
    """No output may replace a config, a golden or what it was made from, by any link."""
    if _is_config_or_golden(path.absolute()) or _is_config_or_golden(real(path)):
        raise UserError(f"{path} is a config or a golden, or links to one; choose another name")
    if case_folded(real(path)) in (case_folded(real(source)) for source in inputs):
        raise UserError(f"{path} is a file that this command reads or draws; choose another name")


def require_drawable(path: Path, *suffixes: str) -> None:
    """For a page or a picture, whose name says its format."""
    require_expendable(path)
    if path.suffix.lower() not in suffixes or real(path).suffix.lower() not in suffixes:
        raise UserError(f"{path}: its name must end in {' or '.join(suffixes)}")


def _is_config_or_golden(path: Path) -> bool:
    if case_folded(path.parent).name == "golden" and path.suffix.lower() == ".txt":
        return True
    return path.name.lower().endswith((*SUFFIXES, BESIDE))
