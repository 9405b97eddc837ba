"""The public functions. The command line calls nothing else to get its results.

A target is "all", a problem ("problem3", 3), a section ("3.2"), the path of a config, or a dict
shaped like one; no target means "all". Every function takes the `Options` root, lang, jobs,
progress and log, and raises `UserError` for bad input. None prints, exits or changes the process.

Each imports its own study, which keeps start-up short, and that study's page, which registers how
its results are shown.
"""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from verify import defaults
from verify.errors import UserError
from verify.output.run_page import listing
from verify.problem.expendable import require_drawable
from verify.problem.initialising import initialise
from verify.problem.overrides import changes_of, overridden
from verify.problem.targets import Target, sections_of
from verify.results.twins import Measurements, as_configured, needed, screened
from verify.sentences.run import OUTDATED
from verify.session import Options, Session, opened, require_packages, within
from verify.studies import run as running
from verify.studies.run import Outcome, Run
from verify.table import Table
from verify.text import Text, joined

if TYPE_CHECKING:
    from verify.saved import Saved
    from verify.studies.audit import Audit
    from verify.studies.compare.judging import Comparison
    from verify.studies.rerun.study import Rerun
    from verify.studies.sweep import Sweep

Overrides = Mapping[str, Any]
File = str | os.PathLike[str]

MAX_RUNS, MAX_SEEDS, MAX_SECONDS = 100_000, 1_000_000, 1_000_000


def run(
    *targets: Target, set: Overrides | None = None, strict: bool = False, **options: Unpack[Options]
) -> Run:
    """Computes the tables, and compares them with the goldens.

    With `set`, such as {"rate": 0.1}, it is `try`: the comparison is with the configured run.
    With `strict`, `passed` also needs every claim to hold.
    """
    with opened(options) as session:
        selections = session.select(targets)
        if not set:
            goldens = running.read_goldens(selections)
            runs = Measurements().extend(
                as_configured(needed(sections_of(selections))), session.trainers()
            )
            outcomes = running.against_goldens(selections, goldens, runs, session.language)
            return _run(session, targets, outcomes, strict=strict)
        changed = overridden(selections, changes_of(set))
        if _everything(targets):
            changed = [each for each in changed if each not in selections]
        outcomes = running.against_configured(
            selections, changed, session.trainers(), session.language
        )
        return _run(session, targets, outcomes, tried=True, strict=strict)


def update(
    *targets: Target, confirm: Callable[[Outcome], bool] | None = None, **options: Unpack[Options]
) -> Run:
    """Rewrites the goldens that are missing, differ or are in an older format.

    `confirm` is asked about each. The Run is the one before the writing, with the paths `written`.
    """
    with opened(options) as session:
        selections = session.select(targets)
        paths = list(map(running.golden_to_write, selections))
        goldens = running.read_goldens(selections)
        runs = Measurements().extend(screened(needed(sections_of(selections))), session.trainers())
        outcomes = running.against_goldens(selections, goldens, runs, session.language)
        written = []
        for outcome, path in zip(outcomes, paths, strict=True):
            write = outcome.stale and (confirm is None or confirm(outcome))
            running.accept(outcome, write)
            if write:
                written.append(path)
                session.log(Text.of(f"wrote {path}"))
        return _run(session, targets, outcomes, written=written)


def audit(
    *targets: Target,
    set: Overrides | None = None,
    runs: int = defaults.TWINS,
    seeds: int = defaults.SEEDS,
    **options: Unpack[Options],
) -> "Audit":
    """Judges published figures over up to `runs` twins, and lessons over `seeds` other seeds."""
    import verify.output.audit_page  # noqa: F401
    from verify.studies import audit as auditing

    with opened(options) as session:
        limits = within("runs", runs, MAX_RUNS), within("seeds", seeds, MAX_SEEDS)
        selections = session.select(targets, set)
        return auditing.audit(selections, *limits, session.trainers(), session.language)


def compare(
    *files: "Saved",
    only: Target | Sequence[Target] = (),
    explain: bool = False,
    encoding: str | None = None,
    runs: int = defaults.TWINS,
    **options: Unpack[Options],
) -> "Comparison":
    """Judges what a lecture's script printed. A file is a path or an open file; no code is run.

    `only` names the problems or sections to look for. `explain` searches for the changed setting.
    A file that cannot be read raises nothing: its status is `unreadable`.
    """
    import verify.output.compare_page  # noqa: F401
    from verify.sentences.compare import NOTHING_PRINTED
    from verify.studies.compare import explaining, judging

    with opened(options) as session:
        selections = session.select(
            [only] if isinstance(only, str) or not isinstance(only, Sequence) else only
        )
        sections = [each for each in sections_of(selections) if each.settings.printed]
        if not all(isinstance(each, str | os.PathLike) or hasattr(each, "read") for each in files):
            raise UserError("a file is a path or an open file; give a list of them as *files")
        if not (files and sections):
            raise UserError(NOTHING_PRINTED if files else "name at least one file to compare")
        budget, workers = within("runs", runs, MAX_RUNS), session.trainers()
        judged = judging.judge(files, sections, encoding, budget, workers)
        if explain:
            judged = explaining.explained(judged, selections, budget, workers)
        return judging.Comparison(judged, language=session.language)


def rerun(
    *files: File,
    expected: File | Sequence[File] = (),
    python: File | None = None,
    runs: int = defaults.DOCUMENT_TWINS,
    timeout: int = defaults.TIMEOUT,
    strict: bool = False,
    update: bool = False,
    encoding: str | None = None,
    **options: Unpack[Options],
) -> "Rerun":
    """Runs the code of scripts, Markdown pages or notebooks, and judges the output stored in them.

    `expected` takes the output from other files. `timeout` is in seconds, for each run.
    A file that cannot be read raises nothing: its status is `unreadable`.
    """
    import verify.output.rerun_page  # noqa: F401
    from verify.sentences.rerun import NO_FILES, ONE_DOCUMENT
    from verify.studies.rerun.study import Rerun, Study, find_python

    with opened(options) as session:
        expected = [expected] if isinstance(expected, str | os.PathLike) else expected
        paths, outputs = (list(dict.fromkeys(map(Path, each))) for each in (files, expected))
        if not paths or (outputs and (update or len(paths) > 1)):
            raise UserError(ONE_DOCUMENT if paths else NO_FILES)
        limits = within("timeout", timeout, MAX_SECONDS), within("runs", runs, MAX_RUNS)
        study = Study(find_python(python), *limits, session.workers, encoding, strict, update)
        checked = [each for path in paths for each in study.check(path, outputs)]
        return Rerun(checked, strict, language=session.language)


def sweep(
    *targets: Target,
    set: Overrides | None = None,
    seeds: int = defaults.SEEDS,
    **options: Unpack[Options],
) -> "Sweep":
    """Each cell's mean and spread, and how often each claim holds, on other seeds."""
    return vary(*targets, over={}, set=set, seeds=seeds, **options)


def vary(
    *targets: Target,
    over: Mapping[str, str | Iterable[Any]],
    set: Overrides | None = None,
    seeds: int | None = None,
    plot: File | None = None,
    **options: Unpack[Options],
) -> "Sweep":
    """The tables for each value of one key or two, such as {"depth": range(1, 13)}.

    With `seeds`, each point is run on that many other seeds. `plot` names an SVG or PNG to draw.
    """
    import verify.output.sweep_page  # noqa: F401
    from verify.studies import sweep as sweeping

    with opened(options) as session:
        axes, changes = sweeping.read_axes(over), changes_of(set or {})
        seeds = None if seeds is None else within("seeds", seeds, MAX_SEEDS)
        if plot:
            require_packages("a plot", "matplotlib")
            require_drawable(Path(plot), ".svg", ".png")
        selections = session.select(targets)
        tallies, left_out = sweeping.sweep(selections, changes, axes, seeds, session.trainers())
        swept = sweeping.Sweep(
            selections, axes, tallies, seeds, left_out, language=session.language
        )
        if plot:
            from verify.output.plot import write_plot

            write_plot(swept, Path(plot))
        return swept


def report(
    *targets: Target,
    output: File,
    figures: File | None = None,
    set: Overrides | None = None,
    seeds: int | None = None,
    **options: Unpack[Options],
) -> Run:
    """Writes the audit, the tables and their pictures to one HTML page, and returns the Run.

    `figures` is a folder for each picture as SVG. `seeds` adds charts over so many other seeds.
    """
    with opened(options) as session:
        require_drawable(Path(output), ".html", ".htm")
        require_packages("`report`", "matplotlib", "jinja2")
        from verify.output.report.page import write_report
        from verify.studies import audit as auditing

        seeds = None if seeds is None else within("seeds", seeds, MAX_SEEDS)
        configured = session.select(targets)
        selections = overridden(configured, changes_of(set)) if set else configured
        goldens = [] if set else running.read_goldens(selections)
        workers, language = session.trainers(), session.language
        audited = auditing.audit(
            selections, defaults.TWINS, defaults.SEEDS, workers.stage(0, 0.7), language
        )
        if set:
            outcomes = running.against_configured(
                configured, selections, workers.stage(0.7, 0.8), language
            )
        else:
            outcomes = running.against_goldens(selections, goldens, audited.runs, language)
        ran = _run(session, targets, outcomes, tried=bool(set))
        folder = Path(figures) if figures else None
        write_report(ran, audited, Path(output), folder, seeds, workers.stage(0.8, 1), set)
        return ran


def problems(**options: Unpack[Options]) -> Table:
    """The workspace's problems and their sections."""
    with opened(options) as session:
        return replace(listing(session.select(["all"])), language=session.language)


def init(folder: File) -> dict[Path, bool]:
    """Copies the bundled configs and goldens that a folder lacks. True marks each one written."""
    with opened({}):
        return initialise(Path(folder), schema())


def schema() -> str:
    """The JSON Schema of a config, with the kinds that are registered."""
    from verify.problem.schema import config_schema

    return config_schema()


def _everything(targets: Sequence[Target]) -> bool:
    return not targets or "all" in targets


def _run(session: Session, targets: Sequence[Target], outcomes: list[Outcome], **how: Any) -> Run:
    workspace, everything = session.finder.used, _everything(targets)
    orphans = workspace.orphans() if workspace and everything and not how.get("tried") else []
    renewed = how.get("written", ())
    if names := [
        o.selection.source.name
        for o in outcomes
        if o.outdated and o.selection.source.golden not in renewed
    ]:
        session.log(OUTDATED.format(names=joined(names)))
    return Run(
        outcomes, workspace, session.root, everything, orphans, language=session.language, **how
    )
