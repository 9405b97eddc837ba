"""What each command does. Each function returns the exit status."""

import os
from collections.abc import Sequence
from dataclasses import fields
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from verify.checks.audit import audit, unexplained
from verify.checks.outcomes import Run, accept, compare, require_writable
from verify.checks.results import compute, jobs_for
from verify.checks.sweep import sweep
from verify.cli.invocation import Invocation
from verify.cli.terminal import emit, interactive, say
from verify.config.what_if import what_if
from verify.config.workspace import initialise
from verify.errors import UserError
from verify.render import github, run_page
from verify.render.audit_page import audit_page
from verify.render.json_format import audit_json, run_json, sweep_json
from verify.render.junit import audit_cases, run_cases
from verify.render.sweep_page import sweep_page
from verify.text import Language, printable


def perform(name: str, arguments: dict[str, Any]) -> int:
    shared = {f.name: arguments.pop(f.name) for f in fields(Invocation) if f.name in arguments}
    return int(globals()[f"{name}_command"](Invocation(**shared), **arguments))


def run_command(call: Invocation) -> int:
    selections = call.select()
    with call.working() as workers:
        run = call.compare(selections, workers)
    page = run_page.run_page(run, call.quiet)
    call.show(page, lambda: run_json(run), run_cases(run, call.language))
    if os.environ.get("GITHUB_ACTIONS") == "true":
        _tell_github(run, call.language)
    return 0 if run.passed else 1


def update_command(call: Invocation, yes: bool) -> int:
    selections = call.select()
    require_writable(selections)
    with call.working() as workers:
        run = call.compare(selections, workers)
    declined = False
    for outcome in run.outcomes:
        new = run_page.problem_blocks(outcome) if outcome.status == "missing" else ()
        call.show([*new, run_page.status_entry(outcome)])
        if outcome.status == "match":
            continue
        source = outcome.selection.source
        if yes or not interactive() or click.confirm(f"Update {printable(source.name)}?", err=True):
            accept(outcome)
            say(f"wrote {source.golden}")
        else:
            declined = True
    call.show(run_page.orphan_entries(run))
    return 1 if declined else 0


def try_command(call: Invocation, assignments: Sequence[str]) -> int:
    selections = what_if(call.select(), assignments, skip_unreached=call.everything)
    with call.working() as workers:
        run = Run(compare(selections, workers))
    call.show(run_page.try_page(run, call.quiet), lambda: run_json(run))
    return 0


def audit_command(call: Invocation, runs: int) -> int:
    jobs = jobs_for(call.select())
    with call.working() as workers:
        audits = audit(compute(jobs, workers.stage(0, 0.1)), runs, workers.stage(0.1, 1))
    call.show(audit_page(audits, call.quiet), lambda: audit_json(audits), audit_cases(audits))
    return 1 if unexplained(audits) else 0


def sweep_command(call: Invocation, seeds: int) -> int:
    jobs = jobs_for(call.select())
    with call.working() as workers:
        tallies = sweep(jobs, seeds, workers)
    call.show(sweep_page(tallies), lambda: sweep_json(tallies))
    return 0


def report_command(call: Invocation, output: Path, figures: Path | None, seeds: int | None) -> int:
    if output.suffix.lower() not in (".html", ".htm"):  # which also protects configs and goldens
        raise UserError(f"{output}: the report is HTML, so its name must end in .html")
    if not (find_spec("matplotlib") and find_spec("jinja2")):
        raise UserError("`report` needs matplotlib and jinja2: pip install matplotlib jinja2")
    from verify.report.page import write_report

    selections = call.select()
    with call.working() as workers:
        run = call.compare(selections, workers.stage(0, 0.1))
        write_report(run, output, figures, seeds, call.language, workers.stage(0.1, 1))
    call.show(run_page.verdicts(run))
    say(f"wrote {output}")
    return 0 if run.passed else 1


def list_command(call: Invocation) -> int:
    call.show(run_page.list_page(call.select()))
    return 0


def init_command(call: Invocation, folder: Path) -> int:
    say(*(f"{'wrote' if new else 'kept'} {path}" for path, new in initialise(folder).items()))
    return 0


def schema_command(call: Invocation) -> int:
    from verify.config.schema import config_schema

    emit(config_schema())
    return 0


def _tell_github(run: Run, language: Language) -> None:
    checkout = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve()
    for line in github.annotations(run, checkout, language):
        click.echo(line, err=True)  # the runner reads both streams, and stdout stays as it is
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        with Path(summary).open("ab") as file:
            file.write(github.step_summary(run, language))
