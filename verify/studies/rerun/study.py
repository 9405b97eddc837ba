"""`rerun`: checks documents side by side."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from verify.errors import UserError
from verify.options import MAX_RUNS, MAX_SECONDS, Call, File, within
from verify.studies.rerun import words as say
from verify.studies.rerun.checked import Checked
from verify.studies.rerun.examination import Examination, Rules
from verify.studies.rerun.reading.files import read_document
from verify.studies.rerun.result import Rerun
from verify.studies.rerun.running.runner import Bench, bench


def rerun(
    call: Call,
    files: Sequence[File],
    expected: File | Sequence[File],
    python: File | None,
    timeout: int,
    rules: Rules,
) -> Rerun:
    paths = _paths(files)
    outputs = _paths([expected] if isinstance(expected, str | os.PathLike) else expected)
    if not paths:
        raise UserError(say.NO_FILES)
    if outputs and (rules.update or len(paths) > 1):
        raise UserError(say.ONE_DOCUMENT)
    within("timeout", timeout, MAX_SECONDS)
    within("runs", rules.budget, MAX_RUNS)

    jobs = call.workers.count
    # The bench closes first, which ends the runs that the documents' threads wait for.
    with ThreadPoolExecutor(jobs) as threads, bench(python, timeout, call.root, jobs) as shared:
        futures = [threads.submit(_check, path, outputs, shared, rules) for path in paths]
        try:
            results = call.workers.collect(futures)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
    checked = [file for files_of_one in results for file in files_of_one]
    return Rerun(checked, rules.strict, language=call.language)


def _check(path: Path, outputs: list[Path], shared: Bench, rules: Rules) -> list[Checked]:
    try:
        examination = Examination(read_document(path, rules.encoding), shared, rules)
        if outputs:
            return examination.of_expected(outputs)
        return [examination.of_own_output(may_fill=True)]
    except UserError as error:
        return [Checked(path, "unreadable", path, error=error.lines[0])]


def _paths(files: Sequence[File]) -> list[Path]:
    if not all(isinstance(file, str | os.PathLike) for file in files):
        raise UserError("a file is a path; give a list of them as *files")
    return list(dict.fromkeys(map(Path, files)))
