"""One run's process: its surroundings, its limits and its reports."""

import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from verify.studies.rerun import words as say
from verify.studies.rerun.running.caches import Caches
from verify.studies.rerun.running.conditions import FIRST_CONTROL, Conditions
from verify.studies.rerun.running.copies import Copy
from verify.studies.rerun.running.execution import MAX_OUTPUT
from verify.studies.rerun.running.processes import Process, contained
from verify.text import Text

_BOOT = Path(__file__).parent.parent / "inside" / "boot"
_UNATTENDED = {
    "MPLBACKEND": "Agg",
    "QT_QPA_PLATFORM": "offscreen",
    "SDL_VIDEODRIVER": "dummy",
    "DISPLAY": "",
    "WAYLAND_DISPLAY": "",
    "PYTHONIOENCODING": "utf-8",
    "PYTHONINSPECT": "",
    "PYTHONSAFEPATH": "",
    "PYTHONDONTWRITEBYTECODE": "1",
}
# Runs share the cores, so an idle thread should sleep and not spin.
_POLITE = {"OMP_WAIT_POLICY": "PASSIVE", "OPENBLAS_THREAD_TIMEOUT": "10"}

Event = dict[str, Any]


@dataclass
class Launch:
    python: str
    document: Path  # the original
    project: Path
    copy: Copy
    conditions: Conditions
    caches: Caches
    compiled: bool  # the document uses numba
    out_of_time: Callable[[float], Text | None]  # is given the seconds so far
    started: float = field(default_factory=time.monotonic)

    @property
    def printed(self) -> Path:
        return self.copy.spare / "printed"

    @contextmanager
    def process(
        self, kind: str, argument: Path, variables: dict[str, str], also_writable: list[Path]
    ) -> Iterator[Process]:
        """`kind` names the module of `inside/` that the process runs."""
        command = [self.python, "-u", str(_BOOT / "launch.py"), kind, str(argument)]
        folder = self.copy.of(self.document.parent)
        writable = [self.copy.folder, *self.caches.folders, *also_writable]
        variables = self._variables(writable) | variables
        with (
            self.printed.open("ab") as stdout,
            (self.copy.spare / "errors").open("ab") as stderr,
            contained(command, folder, variables, (stdout, stderr), writable) as process,
        ):
            yield process

    def passed_limit(self, characters: int) -> Text | None:
        """Why the run must end now, if it must."""
        if characters > MAX_OUTPUT:
            return say.TOO_MUCH.format(bytes=f"{MAX_OUTPUT:,}")
        return self.out_of_time(time.monotonic() - self.started)

    def ended_early(self, status: int | None) -> Text:
        """With Python's last words, which are all that there is if it could not even start."""
        with (self.copy.spare / "errors").open("rb") as errors:
            errors.seek(max(0, os.fstat(errors.fileno()).st_size - 300))
            last_lines = errors.read().decode(errors="replace").splitlines()[-1:]
        text = say.ENDED.format(status=status)
        for line in last_lines:
            text += f": {line}"
        return text

    def note(self, **event: Any) -> None:
        with self._events.open("ab") as events:
            events.write(json.dumps(event).encode() + b"\n")

    def events(self) -> list[Event]:
        """A last line that the process did not finish is dropped."""
        if not self._events.exists():
            return []
        return [json.loads(line) for line in self._events.read_bytes().split(b"\n")[:-1]]

    @property
    def _events(self) -> Path:
        return self.copy.spare / "events"

    def _variables(self, writable: list[Path]) -> dict[str, str]:
        temporary = self.copy.spare / "tmp"
        temporary.mkdir()
        orders = {
            "entropy": self.conditions.entropy,
            "twin": self.conditions.entropy if self.conditions.rewritten else 0,
            "traced": self.conditions == FIRST_CONTROL,
            "compiled": self.compiled,
            "events": str(self._events),
            "project": str(self.project),
            "tree": str(self.copy.tree),
            "writable": [str(folder) for folder in writable],
        }
        # The user's PYTHONPATH may be relative to the folder that the command was run in.
        theirs = [path for path in os.environ.get("PYTHONPATH", "").split(os.pathsep) if path]
        search_path = [str(_BOOT), *(str(Path(path).absolute()) for path in theirs)]
        return {
            **_POLITE,
            **os.environ,
            **_UNATTENDED,
            **self.caches.variables,
            **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(temporary)),
            **self.conditions.variables(),
            "PATH": os.pathsep.join([str(Path(self.python).parent), *os.get_exec_path()]),
            "PWD": str(self.copy.of(self.document.parent)),
            "PYTHONPATH": os.pathsep.join(search_path),
            "VERIFY239_RUN": json.dumps(orders),
        }
