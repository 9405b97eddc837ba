"""What was found in one document."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from verify.studies.rerun.explaining.causes import Origin
from verify.studies.rerun.explaining.hunks import Hunk
from verify.studies.rerun.explaining.quotations import Quotation
from verify.studies.rerun.judging.spots import Spot, SpotStanding
from verify.studies.rerun.reading.document import NotChecked
from verify.studies.rerun.running.execution import Failure
from verify.text import Text

DocumentStatus = Literal["fine", "updated", "different", "stopped", "empty", "unreadable"]
DOUBTFUL = ("round-off", "random")  # the standings that `--strict` fails on


@dataclass(frozen=True)
class Checked:
    """A document, or a file of expected output. `findings` has all that is not simply equal."""

    path: Path
    status: DocumentStatus
    document: Path  # whose code ran
    findings: list[Spot] = field(default_factory=list)
    not_checked: Sequence[NotChecked] = ()
    hunks: Sequence[Hunk] = ()  # the findings that are different
    origins: Sequence[Origin] = ()  # the others
    quotations: Sequence[Quotation] = ()
    equal: int = 0  # figures
    compared_lines: int = 0
    left_out: int = 0  # printed lines that nothing stored stands for, or only `...`
    runs: int = 0
    failed_twins: Sequence[Failure] = ()
    failure: Failure | None = None
    failed_cell: int | None = None  # its number in a notebook
    error: Text | None = None  # why the file could not be read or written
    not_copied: Sequence[str] = ()  # what the code may have missed
    rewritten: bool = False
    refusal: Text | None = None  # why `--update` wrote nothing
    read: frozenset[Path] = frozenset()  # the project's files that the code opened

    @property
    def passed(self) -> bool:
        return self.status in ("fine", "updated")

    @property
    def misquotations(self) -> list[Quotation]:
        return [quotation for quotation in self.quotations if quotation.verdict != "agrees"]

    @property
    def has_warnings(self) -> bool:
        """Whether it has anything that only `--strict` fails on."""
        doubtful = any(origin.standing in DOUBTFUL for origin in self.origins)
        return doubtful or bool(self.not_checked or self.misquotations)

    @property
    def counts(self) -> dict[str, int]:
        found = Counter(spot.standing for spot in self.findings)
        standings: list[SpotStanding] = ["round-off", "random", "fragile", "different", "machine"]
        return {"equal": self.equal} | {standing: found[standing] for standing in standings}
