"""`report`: audits the problems, compares them as `run` or `try` would, and writes the page."""

from collections.abc import Sequence
from pathlib import Path

from verify import defaults
from verify.options import MAX_SEEDS, File, require_packages, within
from verify.problem.changes import changes_of
from verify.problem.expendable import require_drawable
from verify.problem.overrides import overridden
from verify.problem.targets import Target
from verify.session import Overrides, Session
from verify.studies.audit.study import audit_selections
from verify.studies.run.result import Run
from verify.studies.run.study import against_configured, against_goldens, concluded, read_goldens


def report(
    session: Session,
    targets: Sequence[Target],
    output: File,
    figures: File | None,
    overrides: Overrides | None,
    seeds: int | None,
) -> Run:
    require_drawable(Path(output), ".html", ".htm")
    require_packages("`report`", "matplotlib", "jinja2")
    from verify.studies.report.page import write_report

    if seeds is not None:
        seeds = within("seeds", seeds, MAX_SEEDS)
    configured = session.select(targets)
    if overrides:
        selections = overridden(configured, changes_of(overrides))
        goldens = []
    else:
        selections = configured
        goldens = read_goldens(selections)

    workers, language = session.trainers(), session.language
    audit = audit_selections(
        selections, defaults.TWINS, defaults.SEEDS, workers.stage(0, 0.7), language
    )
    if overrides:
        outcomes = against_configured(configured, selections, workers.stage(0.7, 0.8), language)
    else:
        outcomes = against_goldens(selections, goldens, audit.measured, language)
    run = concluded(session, targets, outcomes, tried=bool(overrides))

    folder = Path(figures) if figures else None
    write_report(run, audit, Path(output), folder, seeds, workers.stage(0.8, 1), overrides)
    return run
