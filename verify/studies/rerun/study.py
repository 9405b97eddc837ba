"""Gives a document as many runs as its figures need."""

import os
import shutil
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path

from verify.engine.workers import Workers
from verify.errors import UserError
from verify.figures import PATIENCE
from verify.notebooks import lines_of
from verify.options import MAX_RUNS, MAX_SECONDS, Call, File, within
from verify.studies.rerun import words as say
from verify.studies.rerun.checked import Checked, Status, fails
from verify.studies.rerun.documents import read_document, read_expected, source_of
from verify.studies.rerun.judging import Check, Finding
from verify.studies.rerun.result import Rerun
from verify.studies.rerun.rows import rows_of
from verify.studies.rerun.running import PLAIN, Run, Runner, Twin, twins
from verify.studies.rerun.scratch import surroundings
from verify.studies.rerun.updating import rewrite
from verify.text import Text

_MORE_PLAIN_RUNS = 6  # two throws of a die often agree


def rerun(
    call: Call,
    files: Sequence[File],
    expected: File | Sequence[File],
    python: File | None,
    runs: int,
    timeout: int,
    strict: bool,
    update: bool,
    encoding: str | None,
) -> Rerun:
    expected = [expected] if isinstance(expected, str | os.PathLike) else expected
    paths, outputs = (list(dict.fromkeys(map(Path, each))) for each in (files, expected))
    if not paths or (outputs and (update or len(paths) > 1)):
        raise UserError(say.ONE_DOCUMENT if paths else say.NO_FILES)
    limits = within("timeout", timeout, MAX_SECONDS), within("runs", runs, MAX_RUNS)
    study = Study(find_python(python), *limits, call.workers, encoding, strict, update)
    checked = [each for path in paths for each in study.check(path, outputs)]
    return Rerun(checked, strict, language=call.language)


def find_python(python: str | os.PathLike[str] | None) -> str:
    """Links stay as they are, or a virtual environment would lose its packages."""
    name = os.fspath(python or sys.executable)
    inside = os.pathsep.join(str(Path(name, each)) for each in ("bin", "Scripts", ""))
    if not (
        found := shutil.which("python", path=inside) if Path(name).is_dir() else shutil.which(name)
    ):
        raise UserError(say.NO_PYTHON.format(name=name))
    return str(Path(found).absolute())


@dataclass(frozen=True)
class Study:
    python: str
    timeout: float
    budget: int
    workers: Workers
    encoding: str | None
    strict: bool
    update: bool
    since: float = field(default_factory=time.time)

    def check(self, path: Path, expected: Sequence[Path]) -> list[Checked]:
        try:
            return list(self._check(path, expected))
        except UserError as error:
            return [Checked(path, "unreadable", path, error=error.lines[0])]

    def _check(self, path: Path, expected: Sequence[Path]) -> Iterator[Checked]:
        document = read_document(path, self.encoding)
        own = [Check(cell.stored, i) for i, cell in enumerate(document.cells) if cell.stored]
        files = [self._expected(each) for each in expected] or [own]
        code = source_of(line for cell in document.cells for line in cell.code)
        around = surroundings(Path(os.path.abspath(path)), code)  # noqa: PTH100, it drops `..`
        runner = Runner(document, around, self.python, self.timeout, self.workers.count, self.since)
        checks = [check for each in files if isinstance(each, list) for check in each]
        runs = self._settle(runner, checks) if document.cells else [Run(PLAIN)]
        for name, each in zip(expected or [path], files, strict=True):
            if isinstance(each, Text):
                yield Checked(name, "unreadable", path, error=each)
                continue
            checked = replace(self._judged(name, path, each, runs), not_copied=around.too_large)
            wrong = any(finding.standing == "different" for finding in checked.findings)
            if self.update and wrong and not checked.failure:
                rewrite(document, each, runs[0], self.encoding)
                kept = [finding for finding in checked.findings if finding.standing != "different"]
                still = any(fails(finding, self.strict) for finding in kept)
                checked = replace(checked, status="different" if still else "updated")
            yield checked

    def _expected(self, path: Path) -> list[Check] | Text:
        try:
            return [Check(read_expected(path, self.encoding), None)]
        except UserError as error:
            return error.lines[0]

    def _settle(self, runner: Runner, checks: list[Check]) -> list[Run]:
        runs: list[Run] = []

        def findings() -> Iterator[Finding]:
            return (finding for check in checks for finding in check.findings())

        def add(wanted: Iterable[Twin], until_decided: bool = False) -> None:
            with closing(runner.runs(wanted)) as finishing:
                for run in finishing:
                    runs.append(run)
                    _show(run, checks)
                    self.workers.progress(min(len(runs) / (self.budget + 2), 0.99))
                    hopeless = sum(len(r.cells) < len(runs[0].cells) for r in runs) > PATIENCE
                    if not runs[0].cells or hopeless:
                        return
                    if until_decided and all(each.figure.decided() for each in findings()):
                        return

        others = islice(twins(), self.budget)
        add([PLAIN, next(others)] if any(check.rows for check in checks) else [PLAIN])
        if len(runs) > 1 and any(findings()):
            reached = runner.document.cells[: len(runs[0].cells)]  # the next may take the timeout
            runner = replace(runner, document=replace(runner.document, cells=reached))
            # Only a second plain run tells chance from round-off.
            decided = all(each.figure.decided() for each in findings())
            add(chain([PLAIN], [] if decided else others), until_decided=True)
            moved = (each for each in findings() if each.standing == "round-off")
            if any(each.is_text or len(each.stored.lstrip("-0.")) < 3 for each in moved):
                add([PLAIN] * _MORE_PLAIN_RUNS)
        return runs

    def _judged(self, path: Path, document: Path, checks: list[Check], runs: list[Run]) -> Checked:
        findings = sorted((f for c in checks for f in c.findings()), key=lambda each: each.line)
        failure = next((run.failure for run in runs if run.failure and run.twin == PLAIN), None)
        status: Status = "different" if any(fails(f, self.strict) for f in findings) else "fine"
        if all(row.is_gap for check in checks for row in check.rows):
            status, findings = "empty", []
        figures = sum(len(row.figures) for check in checks if check.runs for row in check.rows)
        unequal = sum(
            len(each.row.figures)
            if each.is_text and each.figure.standing == "different"
            else not each.is_text
            for each in findings
            if each.row and each.standing != "fragile"
        )
        stored = {check.cell for check in checks}
        unstored = (cell for i, cell in enumerate(runs[0].cells) if not {i, None} & stored)
        return Checked(
            path,
            "stopped" if failure else status,
            document,
            findings,
            equal=figures - unequal,
            left_out=sum(c.left_out for c in checks)
            + sum(len(rows_of(lines_of(c))) for c in unstored),
            runs=len(runs),
            failed_twins=sum(len(run.cells) < len(runs[0].cells) for run in runs),
            failure=failure,
        )


def _show(run: Run, checks: list[Check]) -> None:
    """Gives each check what the run printed for it, if the run got that far."""
    cells: dict[int | None, list[object]] = dict(enumerate(run.cells))
    if not run.failure:
        cells[None] = list(chain.from_iterable(run.cells))
    rows = {i: rows_of(lines_of(cells[i])) for i in cells.keys() & {c.cell for c in checks}}
    for check in checks:
        if check.cell in rows and (check.runs or run.twin == PLAIN):
            check.add(rows[check.cell], run.twin == PLAIN)
