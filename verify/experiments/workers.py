"""Measures many rows side by side. Kernels release the GIL, so threads are enough."""

from collections.abc import Callable, Collection, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np

from verify.errors import UserError
from verify.experiments.experiment import Experiment
from verify.experiments.lab import Lab
from verify.numerics.training import Diverged
from verify.table import DIVERGED, Cells, Value

Result = TypeVar("Result")


class Task(NamedTuple):
    experiment: Experiment[Any]
    subject: Any
    columns: Collection[str]  # those that are shown
    lab: Lab
    place: str  # for an error message


@dataclass(frozen=True)
class Workers:
    count: int
    progress: Callable[[float], None] = lambda share_done: None

    def stage(self, start: float, end: float) -> "Workers":
        """The same workers, for the part of a longer job that lies between two shares."""
        return Workers(self.count, lambda share: self.progress(start + share * (end - start)))

    def measure(self, tasks: Sequence[Task]) -> list[Cells]:
        trainings = {
            task.lab.recipe(network): partial(task.lab.diverges, network)
            for task in tasks
            for network in task.experiment.trains(task.subject)
        }
        longest_first = sorted(trainings, key=lambda recipe: -recipe.work)
        calls: list[Callable[[], Any]] = [trainings[recipe] for recipe in longest_first]
        return self.call(calls + [partial(_measure, task) for task in tasks])[len(calls) :]

    def call(self, calls: Sequence[Callable[[], Result]]) -> list[Result]:
        pool = ThreadPoolExecutor(self.count)
        try:
            futures = [pool.submit(call) for call in calls]
            waiting = set(futures)
            while waiting:
                # The timeout lets Ctrl-C through on Windows too.
                done, waiting = wait(waiting, timeout=0.1, return_when=FIRST_EXCEPTION)
                if any(future.exception() for future in done):
                    break
                self.progress(1 - len(waiting) / len(futures))
            return [future.result() for future in futures]
        finally:
            pool.shutdown(wait=False, cancel_futures=True)


def _measure(task: Task) -> Cells:
    try:
        with np.errstate(all="ignore"):  # inf and nan are values that a table can show
            measured = task.experiment.measure(task.subject, task.lab)
            return {name: _resolve(measured.get(name)) for name in task.columns}
    except Diverged:
        return dict.fromkeys(task.columns, DIVERGED)
    except UserError as error:
        raise UserError(f"{task.place}: {error}") from None


def _resolve(cell: Value | Callable[[], Value]) -> Value:
    try:
        return cell() if callable(cell) else cell
    except Diverged:
        return DIVERGED
