"""The groups that an audit's claims fall into, for the terminal and the report alike."""

from collections.abc import Sequence
from typing import NamedTuple

from verify.results.transcript import TAGS
from verify.studies.audit.entries import claim_tag
from verify.studies.audit.verdicts import Audited


class Groups(NamedTuple):
    """A claim can be in several groups, and an erratum as well."""

    bad_corrections: list[Audited]
    unstable: list[Audited]
    seed_dependent: list[Audited]
    undecided: list[Audited]
    remarks: list[Audited]  # notes, and our own findings
    holding: list[Audited]  # of the source's own claims


def grouped(claims: Sequence[Audited]) -> Groups:
    groups = Groups([], [], [], [], [], [])
    for audited in claims:
        tag = claim_tag(audited)
        if audited.correction_refuted:
            groups.bad_corrections.append(audited)
        if audited.finding.verdict == "unstable":
            groups.unstable.append(audited)
        if audited.lesson == "depends":
            groups.seed_dependent.append(audited)
        if tag == TAGS["undecided"]:
            groups.undecided.append(audited)
        if audited.claim.role != "source":
            groups.remarks.append(audited)
        elif tag.tone == "good":
            groups.holding.append(audited)
    return groups
