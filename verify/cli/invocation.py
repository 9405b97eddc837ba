"""The options that commands share, and the steps that follow from them."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from verify.checks.outcomes import Run, compare
from verify.cli.terminal import emit, paint, progress_bar, say
from verify.config.targets import Selection, select
from verify.config.workspace import Workspace
from verify.document import Block
from verify.experiments.workers import Workers
from verify.layout import plain_text
from verify.numerics.kernels.runtime import is_compiled
from verify.render.json_format import Json, dumps
from verify.render.junit import Case, junit
from verify.render.markdown import markdown
from verify.text import Language


@dataclass(frozen=True)
class Invocation:
    targets: Sequence[str] = ()
    root: Path | None = None
    jobs: int = 1
    language: Language = "ko"
    form: str = "text"
    quiet: bool = False

    @property
    def everything(self) -> bool:
        return not self.targets or "all" in self.targets

    @cached_property
    def workspace(self) -> Workspace:
        found = Workspace.find(self.root)
        say(f"workspace: {'the bundled copy, read-only' if found.bundled else found.root}")
        return found

    def select(self) -> list[Selection]:
        return select(self.workspace, self.targets or ["all"])

    @contextmanager
    def working(self) -> Iterator[Workers]:
        started = time.perf_counter()
        if not is_compiled():
            say("compiling the kernels for this CPU, which only the first run does")
        with progress_bar("computing") as progress:
            yield Workers(self.jobs, progress)
        say(f"computed in {time.perf_counter() - started:.2f} s")

    def compare(self, selections: list[Selection], workers: Workers) -> Run:
        orphans = self.workspace.orphans() if self.everything else []
        return Run(compare(selections, workers), orphans, self.root)

    def show(
        self, page: Iterable[Block], data: Callable[[], Json] = dict, cases: Iterable[Case] = ()
    ) -> None:
        """Prints whichever of these lazy views the format asks for."""
        match self.form:
            case "text":
                emit(plain_text(page, self.language, paint))
            case "markdown":
                emit(markdown(page, self.language))
            case "json":
                emit(dumps(data(), self.language))
            case "junit":
                emit(junit(cases, self.language))
