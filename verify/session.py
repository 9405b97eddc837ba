"""A call of the API that works on configs: it finds them, and hands out the threads that train."""

from collections.abc import Mapping, Sequence
from typing import Any

from verify.engine.workers import Workers
from verify.numerics.draws import require_known_streams
from verify.numerics.kernels.runtime import is_compiled
from verify.options import Call, Options
from verify.problem.changes import changes_of
from verify.problem.overrides import overridden
from verify.problem.targets import Finder, Selection, Target
from verify.problem.words import BUNDLED_COPY
from verify.text import Text

Overrides = Mapping[str, Any]  # as `--set` takes them

COMPILING = Text(
    "이 CPU에 맞게 커널을 컴파일합니다. 처음 한 번만 합니다",
    "compiling the kernels for this CPU, which only the first run does",
)


class Session(Call):
    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.finder = Finder(self.root)

    def select(
        self, targets: Sequence[Target], overrides: Overrides | None = None
    ) -> list[Selection]:
        try:
            selections = self.finder.select(targets or ["all"])
        finally:
            # An error is easier to understand if it is known which workspace was read.
            self._log_workspace()
        if overrides:
            return overridden(selections, changes_of(overrides))
        return selections

    def trainers(self) -> Workers:
        """The threads, once it is sure that they can give the stored bits."""
        require_known_streams()
        if not is_compiled():
            self.log(COMPILING)
        return self.workers

    def _log_workspace(self) -> None:
        if workspace := self.finder.used:
            where = BUNDLED_COPY if workspace.bundled else workspace.root
            self.log(Text.of(f"workspace: {where}"))
