"""Runs a document as it is and as its twins, side by side, each in a scratch folder."""

import json
import os
import platform
import subprocess
import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from verify.errors import NEEDS_EXTRA, UserError
from verify.files import Line, real
from verify.studies.rerun import words as say
from verify.studies.rerun.documents import Document, source_of
from verify.studies.rerun.processes import contained
from verify.studies.rerun.scratch import Surroundings
from verify.text import Text

MAX_OUTPUT = 2_000_000  # bytes, of one run
_MARK = "\x1everify239\x1e"
_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_UNATTENDED = {
    "MPLBACKEND": "Agg",
    "QT_QPA_PLATFORM": "offscreen",
    "SDL_VIDEODRIVER": "dummy",
    "DISPLAY": "",
    "WAYLAND_DISPLAY": "",
    "PYTHONIOENCODING": "utf-8",
    "PYTHONINSPECT": "",
    "PYTHONSAFEPATH": "",
}
# Under numpy's older names and its newer ones. It passes over those that it does not know.
_AVX512 = "AVX512F AVX512CD AVX512_SKX AVX512_CLX AVX512_CNL AVX512_ICL AVX512_SPR X86_V4"
_AVX2 = f"AVX2 FMA3 X86_V3 {_AVX512}"
# OpenBLAS takes a CPU that it does not know for a Prescott, while numpy uses all that it has.
_CPUS = {"Sandybridge": _AVX2, "Prescott": "", "Haswell": _AVX512, "Nehalem": _AVX2}


class Twin(NamedTuple):
    nudge: int = 0
    settings: Mapping[str, str] = {}


PLAIN = Twin()


def twins() -> Iterator[Twin]:
    """The first changes all that it can, since a document that matches gets no other."""
    if platform.machine().lower() in ("x86_64", "amd64"):
        for core, lacks in _CPUS.items():
            settings = {"OPENBLAS_CORETYPE": core, "NPY_DISABLE_CPU_FEATURES": lacks}
            yield Twin(int(core == "Sandybridge"), settings)
    yield from map(Twin, count(2))


class Failure(NamedTuple):
    line: int
    text: Text


@dataclass
class Run:
    twin: Twin
    cells: list[list[Any]] = field(default_factory=list)  # each finished cell's notebook outputs
    failure: Failure | None = None


@dataclass(frozen=True)
class Runner:
    document: Document
    around: Surroundings
    python: str
    timeout: float
    jobs: int
    since: float

    def runs(self, wanted: Iterable[Twin]) -> Generator[Run, None, None]:
        """In the order asked for, so no verdict depends on the cores. Closing ends the rest."""
        waiting, started = iter(wanted), deque[Generator[Run | None, None, None]]()
        finished: dict[object, Run] = {}
        with ExitStack() as stack:
            while True:
                for twin in islice(waiting, self.jobs - len(started) + len(finished)):
                    started.append(stack.enter_context(closing(self._run(twin))))
                if not started:
                    return
                for each in started:
                    if each not in finished and (run := next(each)):
                        finished[each] = run
                while started and started[0] in finished:
                    yield finished.pop(started.popleft())
                time.sleep(0.005)

    def _run(self, twin: Twin) -> Generator[Run | None, None, None]:
        """Gives None until the run is over."""
        with TemporaryDirectory(prefix="verify239-", ignore_cleanup_errors=True) as name:
            scratch = real(Path(name))
            home, printed = self.around.copy_to(scratch / "run" / "in"), scratch / "printed"
            (job := scratch / "job.json").write_text(json.dumps(self._job(twin, scratch, home)))
            (temporary := scratch / "tmp").mkdir()
            own = dict.fromkeys(("TMPDIR", "TEMP", "TMP", "IPYTHONDIR"), str(temporary))
            settings = {**_ONE_THREAD, **os.environ, **_UNATTENDED, **own, **twin.settings}
            command = [self.python, "-u", str(Path(__file__).with_name("child.py")), str(job)]
            deadline, limit = time.monotonic() + self.timeout, None
            how: Any = {"cwd": home, "env": settings, "stderr": subprocess.DEVNULL}
            with printed.open("ab") as file, contained(command, stdout=file, **how) as process:
                while process.poll() is None and printed.stat().st_size <= MAX_OUTPUT:
                    if time.monotonic() > deadline:
                        limit = say.TIMED_OUT.format(seconds=f"{self.timeout:g}")
                        break
                    yield None
            if printed.stat().st_size > MAX_OUTPUT:
                limit = say.TOO_MUCH.format(bytes=f"{MAX_OUTPUT:,}")
            with printed.open("rb") as written:
                text = written.read(MAX_OUTPUT).decode(errors="replace").replace("\r\n", "\n")
        yield self._read(twin, text, process.returncode, limit)

    def _job(self, twin: Twin, scratch: Path, home: Path) -> dict[str, Any]:
        return {
            "path": str(home / self.document.path.name),
            "cells": [source_of(cell.code) for cell in self.document.cells],
            "may_raise": [cell.may_raise for cell in self.document.cells],
            "notebook": self.document.kind == ".ipynb",
            "nudge": twin.nudge,
            "mark": _MARK,
            "scratch": str(scratch),
            "since": self.since,
        }

    def _read(self, twin: Twin, printed: str, status: int, limit: Text | None) -> Run:
        run, cells, stale = Run(twin), self.document.cells, False
        outputs: list[Any] = []
        for report in _reports(printed):
            if "output" in report:
                outputs, stale = [*([] if stale else outputs), report["output"]], False
            elif "clear" in report:
                outputs, stale = outputs if report["clear"] == "later" else [], True
            elif "finished" in report:
                run.cells.append(outputs)
                outputs = []
            elif "raised" in report:
                line = _line(cells[report["cell"]].code, report["line"] or 1)
                run.failure = Failure(line, Text.of(report["raised"]))
            elif twin == PLAIN:
                raise UserError(NEEDS_EXTRA.format(what=self.python, packages=report["lacks"]))
        if not run.failure and (limit or status or len(run.cells) < len(cells)):
            del run.cells[len(cells) - 1 :]
            line = _line(cells[len(run.cells)].code, 1)
            run.failure = Failure(line, limit or say.ENDED.format(status=status))
        if not run.failure:
            run.cells[-1] += outputs  # from threads, and at exit
        return run


def _reports(printed: str) -> Iterator[dict[str, Any]]:
    for part in f"{{}}\n{printed}".split(_MARK):
        report, whole, text = part.partition("\n")
        if whole and report != "{}":
            yield json.loads(report)
        if text:
            yield {"output": {"name": "stdout", "output_type": "stream", "text": text}}


def _line(code: list[Line], within: int) -> int:
    return code[min(within, len(code)) - 1].number if code else 1
