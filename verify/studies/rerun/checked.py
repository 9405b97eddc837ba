"""What was found in one document."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from verify.studies.rerun.judging import Finding
from verify.studies.rerun.running import Failure
from verify.text import Text

Status = Literal["fine", "updated", "different", "stopped", "empty", "unreadable"]


@dataclass(frozen=True)
class Checked:
    """A document, or a file of expected output. `findings` has all that is not simply equal."""

    path: Path
    status: Status
    document: Path  # whose code ran
    findings: list[Finding] = field(default_factory=list)
    equal: int = 0  # figures
    left_out: int = 0  # printed lines that nothing stored stands for, or only `...`
    runs: int = 0
    failed_twins: int = 0
    failure: Failure | None = None
    error: Text | None = None
    not_copied: Sequence[str] = ()


def fails(finding: Finding, strict: bool) -> bool:
    return finding.standing == "different" or (strict and finding.standing != "fragile")
