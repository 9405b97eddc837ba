"""Checks one document from start to end: runs it, judges it, and updates it if asked to."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from verify.errors import UserError
from verify.studies.rerun import words as say
from verify.studies.rerun.checked import Checked, DocumentStatus, fails
from verify.studies.rerun.judging.expectation import Expectation
from verify.studies.rerun.judging.facts import facts_of_whole
from verify.studies.rerun.judging.matching import Matching
from verify.studies.rerun.judging.rows import Dialect
from verify.studies.rerun.judging.spots import Spot
from verify.studies.rerun.judging.trial import FIRST_RUNS, Trial
from verify.studies.rerun.judging.watch import Watch
from verify.studies.rerun.lessons import LessonFile
from verify.studies.rerun.reading.document import NotChecked
from verify.studies.rerun.reading.files import read_document, read_expected
from verify.studies.rerun.running.runner import Bench, Runner
from verify.studies.rerun.updating import Unsafe, rewrite


@dataclass(frozen=True)
class Rules:
    budget: int  # the most twins
    encoding: str | None
    strict: bool
    update: bool


class Examination:
    def __init__(self, lesson: LessonFile, bench: Bench, rules: Rules) -> None:
        self._document = read_document(lesson.path, rules.encoding)
        self._was_named = lesson.folder is None
        self._rules = rules
        self._runner = Runner(self._document, bench, lesson.folder)

    def of_own_output(self) -> Checked:
        stores_any = any(cell.stored for cell in self._document.cells)
        first_runs = self._runner.run(FIRST_RUNS if stores_any else FIRST_RUNS[:1])
        matching = Matching(self._document, first_runs[0])
        trial = Trial(
            matching.expectations, first_runs, self._rules.budget, self._document.uses_numba
        )
        trial.settle(self._runner.run)

        checked = self._verdict(self._document.path, trial, trial.watches, matching)
        if not self._rules.update or checked.failure:
            return checked
        stale = {watch: _different(trial.spots[watch]) for watch in trial.watches}
        stale = {watch: spots for watch, spots in stale.items() if spots}
        if self._was_named and not matching.expectations and not _has_unread_output(checked):
            # The document has no output yet, so all that it prints is lacking.
            stale = Trial(matching.vacancies, first_runs[:1], budget=0, compiled=False).spots
            still_listed = [entry for entry in checked.not_checked if entry.reason != "unstored"]
            if stale:
                checked = replace(checked, not_checked=still_listed)
        return self._updated(checked, stale, trial) if stale else checked

    def of_expected(self, paths: Sequence[Path]) -> list[Checked]:
        """All the files share one set of runs."""
        dialect = Dialect(facts_of_whole(self._document.cells))
        expectations = {}
        results = {}
        for path in paths:
            try:
                stored = read_expected(path, self._rules.encoding)
                expectations[path] = Expectation(stored, dialect, cell=None)
            except UserError as error:
                results[path] = Checked(
                    path, "unreadable", self._document.path, error=error.lines[0]
                )
        if expectations:
            first_runs = self._runner.run(FIRST_RUNS)
            trial = Trial(
                list(expectations.values()),
                first_runs,
                self._rules.budget,
                self._document.uses_numba,
            )
            trial.settle(self._runner.run)
            for path, watch in zip(expectations, trial.watches, strict=True):
                results[path] = self._verdict(path, trial, [watch], None)
        return [results[path] for path in paths]

    def _verdict(
        self, path: Path, trial: Trial, watches: list[Watch], matching: Matching | None
    ) -> Checked:
        plain = trial.executions[0]
        findings = _findings(watches, trial)
        not_checked = [entry for watch in watches for entry in watch.not_checked()]
        left_out = sum(len(watch.hidden) for watch in watches)
        if matching:
            not_checked += matching.not_checked
            left_out += matching.unstored_rows

        status: DocumentStatus
        if plain.failure:
            status = "stopped"
        elif not (_compares_something(watches) or (matching and matching.tables_agree)):
            status = "empty"
        else:
            status = "different" if self._fails(findings, not_checked) else "fine"
        return Checked(
            path,
            status,
            self._document.path,
            findings,
            sorted(set(not_checked)),
            equal=_equal_figures(watches, trial),
            left_out=left_out,
            runs=len(trial.executions),
            failed_twins=[execution.failure for execution in trial.failed if execution.failure],
            failure=plain.failure,
            not_copied=[_nearby(missed) for missed in self._runner.project.missed_by(plain.read)],
            read=frozenset(plain.read),
        )

    def _fails(self, findings: list[Spot], not_checked: Sequence[NotChecked]) -> bool:
        if self._rules.strict and not_checked:
            return True
        return any(fails(spot.standing, self._rules.strict) for spot in findings)

    def _updated(self, checked: Checked, stale: dict[Watch, list[Spot]], trial: Trial) -> Checked:
        if checked.not_copied:
            return replace(checked, refusal=say.INCOMPLETE_COPY)
        try:
            rewrite(self._document, stale, trial.executions[0], self._rules.encoding)
        except Unsafe as unsafe:
            return replace(checked, refusal=unsafe.why)
        rest = [spot for spot in checked.findings if spot.standing != "different"]
        return replace(
            checked, status="different" if self._fails(rest, checked.not_checked) else "updated"
        )


def _findings(watches: list[Watch], trial: Trial) -> list[Spot]:
    """A table's figure is reported once, though its text and its HTML both hold it."""
    findings = []
    in_text = set()
    for watch in watches:
        for spot in trial.spots[watch]:
            key = watch.expectation.cell, spot.stored, spot.standing
            if not watch.expectation.html:
                in_text.add(key)
            if not (watch.expectation.html and key in in_text):
                findings.append(spot)
    return sorted(findings, key=lambda spot: spot.line)


def _equal_figures(watches: list[Watch], trial: Trial) -> int:
    equal = 0
    with_text = {
        watch.expectation.cell for watch in watches if watch.compared and not watch.expectation.html
    }
    for watch in watches:
        if watch.expectation.html and watch.expectation.cell in with_text:
            continue
        unequal = [
            spot for spot in trial.spots[watch] if spot.standing not in ("fragile", "machine")
        ]
        # Where a line's words are in doubt, none of its figures counts.
        doubted = {id(spot.row) for spot in unequal if spot.kind == "text"}
        equal += sum(len(row.figures) for row in watch.compared if id(row) not in doubted)
        equal -= sum(spot.kind == "figure" and id(spot.row) not in doubted for spot in unequal)
    return equal


def _compares_something(watches: list[Watch]) -> bool:
    """Words alone are enough, unless `...` hides every figure."""
    compared = [row for watch in watches for row in watch.compared]
    if any(row.figures for row in compared):
        return True
    hides_figures = any(row.figures for watch in watches for row in watch.hidden)
    return any(row.words for row in compared) and not hides_figures


def _different(spots: list[Spot]) -> list[Spot]:
    return [spot for spot in spots if spot.standing == "different"]


def _has_unread_output(checked: Checked) -> bool:
    """A script that ends in comments may have its output there already, so none is added."""
    return any(entry.reason == "comment" for entry in checked.not_checked)


def _nearby(path: Path) -> str:
    try:
        return os.path.relpath(path)
    except ValueError:
        # On Windows it may lie on another drive.
        return str(path)
