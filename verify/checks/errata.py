"""What an audit found against the lecture, most serious first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import get_args

from verify.checks.audit import Figure, SectionAudit
from verify.checks.claims import Verdict
from verify.config.problem import Severity, Unchecked


@dataclass(frozen=True)
class Erratum:
    severity: Severity
    audit: SectionAudit
    subject: Verdict | list[Figure]  # a claim, or figures of one row


def errata(audits: Sequence[SectionAudit]) -> list[Erratum]:
    found = (erratum for audit in audits for erratum in _in_section(audit))
    return sorted(found, key=lambda erratum: get_args(Severity).index(erratum.severity))


def unchecked(audits: Sequence[SectionAudit]) -> list[tuple[str, Unchecked]]:
    selections = dict.fromkeys(audit.result.job.selection for audit in audits)
    return [(s.source.name, each) for s in selections for each in s.problem.settings.unchecked]


def _in_section(audit: SectionAudit) -> Iterator[Erratum]:
    for verdict in audit.result.verdicts:
        if verdict.ruling == "refuted" or audit.flips(verdict):
            yield Erratum(verdict.claim.severity, audit, verdict)
    doubtful = (figure for figure in audit.figures if figure.standing != "reproduced")
    for _, row in groupby(doubtful, key=lambda figure: figure.cell.row):
        figures = list(row)
        # A figure that round-off explains is no misprint.
        yield Erratum("medium" if all(f.within for f in figures) else "high", audit, figures)
