"""The keys of JSON and CSV that mean the same under every command."""

from verify.formats.csv_format import Record
from verify.formats.json_format import Json
from verify.problem.models import Section
from verify.results.claims import Finding
from verify.results.result import Result
from verify.text import Text


def place_data(section: Section) -> Json:
    return {"problem": section.problem.name, "section": section.number}


def claim_data(result: Result, name: str) -> Json:
    finding = result.claims[name]
    claim = result.section.settings.claims[name]
    return {
        **_statement_data(finding),
        "role": claim.role,
        "where": claim.where,
        "correction": _statement_data(finding.correction) if finding.correction else None,
    }


def row_record(section: Section, row: str, label: Text) -> Record:
    """These keys have spaces, which no column's name can."""
    return {"section name": section.name, "row name": row, "row label": label}


def _statement_data(finding: Finding) -> Json:
    return {
        "says": finding.says,
        "verdict": finding.verdict,
        "scope": finding.statement.scope,
        "twins": {"runs": len(finding.verdicts), "held": finding.verdicts.count("holds")},
        "check": finding.statement.check.source,
        "values": finding.values,
    }
