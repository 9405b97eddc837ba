"""The options that every call of the API takes, and what follows from them."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from numbers import Integral
from pathlib import Path
from typing import Any, TypedDict

from verify.engine.workers import Workers
from verify.errors import NEEDS_EXTRA, UserError
from verify.numerics.draws import require_known_streams
from verify.numerics.kernels.runtime import is_compiled
from verify.problem.overrides import changes_of, overridden
from verify.problem.targets import Finder, Selection, Target
from verify.problem.words import BUNDLED_COPY
from verify.text import Language, Text

MAX_JOBS = 256
COMPILING = Text(
    "이 CPU에 맞게 커널을 컴파일합니다. 처음 한 번만 합니다",
    "compiling the kernels for this CPU, which only the first run does",
)


class Options(TypedDict, total=False):
    root: str | os.PathLike[str] | None  # the workspace; by default the nearest, else the bundled
    lang: Language  # of tables and pages: "ko", the default, or "en"
    jobs: int | None  # threads; by default one for each core. No result depends on it
    progress: Callable[[float], None]  # is given the share that is done
    log: Callable[[Text], None]  # is told what the command line writes to stderr


class Session:
    def __init__(self, options: Options) -> None:
        if unknown := options.keys() - Options.__annotations__:
            raise UserError(f"unknown option '{min(unknown)}'")
        self.language = options.get("lang", "ko")
        if self.language not in ("ko", "en"):
            raise UserError(f"lang is 'ko' or 'en', not '{self.language}'")
        jobs = options.get("jobs")
        self.workers = Workers(
            within("jobs", min(_cores(), MAX_JOBS) if jobs is None else jobs, MAX_JOBS),
            options.get("progress") or (lambda share: None),
        )
        self.root = Path(root) if (root := options.get("root")) else None
        self.finder = Finder(self.root)
        self.log = options.get("log") or (lambda text: None)

    def select(
        self, targets: Sequence[Target], settings: Mapping[str, Any] | None = None
    ) -> list[Selection]:
        try:
            selections = self.finder.select(targets or ["all"])
        finally:
            if found := self.finder.used:
                self.log(Text.of(f"workspace: {BUNDLED_COPY if found.bundled else found.root}"))
        return overridden(selections, changes_of(settings)) if settings else selections

    def trainers(self) -> Workers:
        """The threads, once it is sure that they can give the stored bits."""
        require_known_streams()
        if not is_compiled():
            self.log(COMPILING)
        return self.workers


@contextmanager
def opened(options: Options) -> Iterator[Session]:
    """What the machine refuses is the user's to mend as well."""
    try:
        yield Session(options)
    except (OSError, MemoryError) as error:
        raise UserError(str(error) or "out of memory") from error


def within(name: str, number: int, most: int) -> int:
    if not (isinstance(number, Integral) and 1 <= number <= most):
        raise UserError(f"{name} is a whole number from 1 to {most:,}, not {number!r}")
    return int(number)


def require_packages(what: str, *packages: str) -> None:
    if not all(map(find_spec, packages)):
        raise UserError(NEEDS_EXTRA.format(what=what, packages=" ".join(packages)))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
