"""Runs sections, and gives each its table and verdicts."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from verify.checks.claims import Verdict, decide
from verify.config.problem import Section
from verify.config.targets import Selection
from verify.experiments.lab import Lab, Variation
from verify.experiments.workers import Task, Workers
from verify.table import Cells, Table


@dataclass(frozen=True)
class Job:
    selection: Selection
    section: Section
    variation: Variation = field(default_factory=Variation)
    known: Mapping[str, Cells] = field(default_factory=dict)  # rows that need no measuring

    @property
    def name(self) -> str:
        return f"{self.selection.source.name}.{self.section.number}"


@dataclass(frozen=True)
class Result:
    job: Job
    lab: Lab  # still holds the networks that were measured
    table: Table
    verdicts: list[Verdict]

    @property
    def section(self) -> Section:
        return self.job.section


def jobs_for(selections: Sequence[Selection]) -> list[Job]:
    return [Job(selection, section) for selection in selections for section in selection.sections]


def compute(jobs: Sequence[Job], workers: Workers) -> list[Result]:
    shared: dict[Any, Any] = {}
    labs = [Lab(job.selection.problem.settings, job.variation, shared) for job in jobs]
    tasks = [
        Task(
            job.section.experiment, row.subject, job.section.columns, lab, f"{job.name}, row {name}"
        )
        for job, lab in zip(jobs, labs, strict=True)
        for name, row in job.section.rows.items()
        if name not in job.known
    ]
    measured = iter(workers.measure(tasks))
    results = []
    for job, lab in zip(jobs, labs, strict=True):
        section = job.section
        cells = {
            row: job.known[row] if row in job.known else next(measured) for row in section.rows
        }
        table = section.table(cells)
        verdicts = [decide(name, claim, table) for name, claim in section.settings.claims.items()]
        results.append(Result(job, lab, table, verdicts))
    return results


def repeat(
    jobs: Sequence[Job], vary: Callable[[int], Variation], runs: range, workers: Workers
) -> Iterator[Result]:
    """Every job under each run's variation, in order. Only a few runs are held at once."""
    group = 4 * workers.count
    for done in range(0, len(runs), group):
        varied = [replace(job, variation=vary(run)) for run in runs[done:][:group] for job in jobs]
        stage = workers.stage(done / len(runs), min(1, (done + group) / len(runs)))
        yield from compute(varied, stage)
