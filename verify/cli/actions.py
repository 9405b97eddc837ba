"""What each command does. Each function returns the exit status."""

import os
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import click

from verify.checks.audit import audit, unexplained
from verify.checks.outcomes import Run, accept, compare, require_writable
from verify.checks.results import compute, jobs_for
from verify.checks.sweep import sweep
from verify.cli.terminal import emit, interactive, paint, progress_bar, say
from verify.config.targets import Selection, select
from verify.config.workspace import Workspace, initialise
from verify.document import Block
from verify.errors import UserError
from verify.experiments.workers import Workers
from verify.layout import plain_text
from verify.numerics.kernels.runtime import is_compiled
from verify.render import github, json_format, junit
from verify.render.audit_page import audit_page
from verify.render.markdown import markdown
from verify.render.run_page import (
    list_page,
    orphan_entries,
    problem_blocks,
    run_page,
    status_entry,
    try_page,
)
from verify.render.sweep_page import sweep_page
from verify.text import Language, printable

Targets = Sequence[str]


def run_command(
    targets: Targets, quiet: bool, form: str, language: Language, root: Path | None, jobs: int
) -> int:
    workspace, selections = _load(root, targets)
    with _working(jobs) as workers:
        run = _run(workspace, targets, selections, workers)
    if form == "junit":
        emit(junit.junit(junit.run_cases(run, language), language))
    else:
        _show(run_page(run, quiet), json_format.run_json(run), form, language)
    _tell_github(run, language)
    return 0 if run.passed else 1


def update_command(
    targets: Targets, yes: bool, language: Language, root: Path | None, jobs: int
) -> int:
    workspace, selections = _load(root, targets)
    require_writable(selections)
    with _working(jobs) as workers:
        run = _run(workspace, targets, selections, workers)
    declined = False
    for outcome in run.outcomes:
        new = problem_blocks(outcome) if outcome.status == "missing" else ()
        emit(plain_text([*new, status_entry(outcome)], language, paint))
        if outcome.status == "match":
            continue
        source = outcome.selection.source
        if yes or not interactive() or click.confirm(f"Update {printable(source.name)}?", err=True):
            accept(outcome)
            say(f"wrote {source.golden}")
        else:
            declined = True
    emit(plain_text(orphan_entries(run), language, paint))
    return 1 if declined else 0


def try_command(
    targets: Targets,
    assignments: Sequence[str],
    quiet: bool,
    form: str,
    language: Language,
    root: Path | None,
    jobs: int,
) -> int:
    _, selections = _load(root, targets, assignments)
    with _working(jobs) as workers:
        run = Run(compare(selections, workers))
    _show(try_page(run, quiet), json_format.run_json(run), form, language)
    return 0


def audit_command(
    targets: Targets,
    runs: int,
    quiet: bool,
    form: str,
    language: Language,
    root: Path | None,
    jobs: int,
) -> int:
    _, selections = _load(root, targets)
    with _working(jobs) as workers:
        results = compute(jobs_for(selections), workers.stage(0, 0.1))
        audits = audit(results, runs, workers.stage(0.1, 1))
    if form == "junit":
        emit(junit.junit(junit.audit_cases(audits), language))
    else:
        _show(audit_page(audits, quiet), json_format.audit_json(audits), form, language)
    return 1 if unexplained(audits) else 0


def sweep_command(
    targets: Targets, seeds: int, form: str, language: Language, root: Path | None, jobs: int
) -> int:
    _, selections = _load(root, targets)
    with _working(jobs) as workers:
        tallies = sweep(jobs_for(selections), seeds, workers)
    _show(sweep_page(tallies), json_format.sweep_json(tallies), form, language)
    return 0


def report_command(
    targets: Targets,
    output: Path,
    figures: Path | None,
    seeds: int | None,
    language: Language,
    root: Path | None,
    jobs: int,
) -> int:
    if not (find_spec("matplotlib") and find_spec("jinja2")):
        raise UserError("`report` needs matplotlib and jinja2: pip install matplotlib jinja2")
    from verify.report.page import write_report

    workspace, selections = _load(root, targets)
    with _working(jobs) as workers:
        run = _run(workspace, targets, selections, workers.stage(0, 0.1))
        write_report(run, output, figures, seeds, language, workers.stage(0.1, 1))
    emit(plain_text(run_page(run, quiet=True), language, paint))
    say(f"wrote {output}")
    return 0 if run.passed else 1


def list_command(language: Language, root: Path | None) -> int:
    _, selections = _load(root, ())
    emit(plain_text(list_page(selections), language))
    return 0


def init_command(folder: Path) -> int:
    say(*(f"{'wrote' if new else 'kept'} {path}" for path, new in initialise(folder).items()))
    return 0


def schema_command() -> int:
    from verify.config.schema import config_schema

    emit(config_schema())
    return 0


def _load(
    root: Path | None, targets: Targets, assignments: Sequence[str] = ()
) -> tuple[Workspace, list[Selection]]:
    workspace = Workspace.find(root)
    say(f"workspace: {'the bundled copy, read-only' if workspace.bundled else workspace.root}")
    return workspace, select(workspace, targets or ["all"], assignments)


def _run(
    workspace: Workspace, targets: Targets, selections: list[Selection], workers: Workers
) -> Run:
    orphans = workspace.orphans() if "all" in targets or not targets else []
    root = click.get_current_context().params["root"]
    return Run(compare(selections, workers), orphans, ["--root", str(root)] if root else [])


@contextmanager
def _working(jobs: int) -> Iterator[Workers]:
    started = time.perf_counter()
    if not is_compiled():
        say("compiling the kernels for this CPU, which only the first run does")
    with progress_bar("computing") as progress:
        yield Workers(jobs, progress)
    say(f"computed in {time.perf_counter() - started:.2f} s")


def _show(page: Iterable[Block], data: json_format.Json, form: str, language: Language) -> None:
    if form == "json":
        emit(json_format.dumps(data, language))
    else:
        emit(markdown(page, language) if form == "markdown" else plain_text(page, language, paint))


def _tell_github(run: Run, language: Language) -> None:
    if os.environ.get("GITHUB_ACTIONS") != "true":
        return
    checkout = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve()
    for line in github.annotations(run, checkout, language):
        click.echo(line, err=True)  # the runner reads both streams, and stdout stays as it is
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        with Path(summary).open("ab") as file:
            file.write(github.step_summary(run, language))
