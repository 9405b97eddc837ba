"""Results as JSON with typed values. docs/formats.md describes every key."""

import json
import math
import re
from collections.abc import Sequence
from typing import Any

from verify.checks.audit import Figure, SectionAudit, unexplained
from verify.checks.claims import Judgement, Verdict
from verify.checks.diff import Difference
from verify.checks.errata import Erratum, errata, unchecked
from verify.checks.outcomes import Outcome, Run
from verify.checks.results import Job, Result
from verify.checks.sweep import Spread, Tally, wilson_interval
from verify.table import Cell, Table
from verify.text import UNPRINTABLE, Language, Text, composed

Json = dict[str, Any]

# Legal in a JSON string, but a terminal or GitHub Actions would obey it.
_UNSAFE = re.compile(rf"(?!\n){UNPRINTABLE.pattern}|(?<=##)\[")


def dumps(document: Json, language: Language) -> str:
    def plain(value: Any) -> Any:
        match value:
            case Text():
                return value[language]
            case dict():
                return {key: plain(item) for key, item in value.items()}
            case list():
                return [plain(item) for item in value]
            case float() if not math.isfinite(value):
                return json.dumps(value)  # "NaN", "Infinity" or "-Infinity", as a string
        return value

    text = json.dumps(
        plain({"format": 1, **document}), ensure_ascii=False, allow_nan=False, indent=2
    )
    return _UNSAFE.sub(lambda odd: f"\\u{ord(odd[0]):04x}", text) + "\n"


def run_json(run: Run) -> Json:
    return {
        "passed": run.passed,
        "problems": [_problem(outcome) for outcome in run.outcomes],
        "orphans": [composed(path.name) for path in run.orphans],
    }


def audit_json(audits: Sequence[SectionAudit]) -> Json:
    return {
        "passed": not unexplained(audits),
        "figures": [_figure(audit, figure) for audit in audits for figure in audit.figures],
        "errata": [_erratum(erratum) for erratum in errata(audits)],
        "unchecked": [{"problem": name, **dict(each)} for name, each in unchecked(audits)],
    }


def sweep_json(tallies: Sequence[Tally]) -> Json:
    return {"sections": [_tally(tally) for tally in tallies]}


def _problem(outcome: Outcome) -> Json:
    return {
        "name": outcome.selection.source.name,
        "title": outcome.selection.title,
        "status": outcome.status,
        "sections": [_section(result) for result in outcome.results],
        "differences": [_difference(each) for each in outcome.differences or ()],
    }


def _section(result: Result) -> Json:
    settings, table = result.section.settings, result.table
    return {
        "number": settings.number,
        "kind": settings.kind,
        "title": settings.title,
        "columns": {name: column.label for name, column in table.columns.items()},
        "rows": dict(table.rows),
        "cells": {row: {c: table[Cell(row, c)] for c in table.columns} for row in table.rows},
        "claims": {verdict.name: _claim(verdict, table) for verdict in result.verdicts},
    }


def _claim(verdict: Verdict, table: Table) -> Json:
    return {
        **_judgement(verdict.judgement, table),
        "where": verdict.claim.where,
        "correction": verdict.correction and _judgement(verdict.correction, table),
    }


def _judgement(judgement: Judgement, table: Table) -> Json:
    check = judgement.statement.check
    return {
        "says": judgement.statement.says,
        "verdict": judgement.ruling,
        "check": check.source,
        "values": {str(cell): table[cell] for cell in check.cells},
    }


def _difference(difference: Difference) -> Json:
    return {**vars(difference), "cell": difference.cell and str(difference.cell)}


def _place(job: Job) -> Json:
    return {"problem": job.selection.source.name, "section": job.section.number}


def _figure(audit: SectionAudit, figure: Figure) -> Json:
    return {
        **_place(audit.result.job),
        "cell": str(figure.cell),
        "published": figure.published,
        "ours": audit.result.table[figure.cell],
        "standing": figure.standing,
        "recorded": figure.recorded,
        "spread": figure.spread and _spread(figure.spread),
        "within": figure.within,
    }


def _erratum(erratum: Erratum) -> Json:
    audit, subject = erratum.audit, erratum.subject
    common = {**_place(audit.result.job), "severity": erratum.severity}
    if isinstance(subject, list):
        return {**common, "figures": [str(figure.cell) for figure in subject]}
    claim = _claim(subject, audit.result.table)
    return {
        **common,
        "claim": subject.name,
        **claim,
        "flips": audit.flips(subject),
        **_held(audit.tally, subject.name),
    }


def _tally(tally: Tally) -> Json:
    return {
        **_place(tally.job),
        "cells": {str(cell): _spread(spread) for cell, spread in tally.cells.items()},
        "claims": {name: _held(tally, name) for name in tally.claims},
    }


def _held(tally: Tally, claim: str) -> Json:
    rulings = tally.claims[claim]
    interval = list(wilson_interval(rulings["holds"], tally.runs))
    return {
        "runs": tally.runs,
        "held": rulings["holds"],
        "undecided": rulings["undecided"],
        "corrected": tally.corrected[claim],
        "interval": interval,
    }


def _spread(spread: Spread) -> Json:
    names = ("mean", "deviation", "low", "high")
    return {
        "runs": spread.count,
        **{n: getattr(spread, n) if spread.count else None for n in names},
    }
