"""Starts a process that takes all its descendants with it, however this one ends."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any

from verify.studies.rerun.running import landlock

Process = subprocess.Popen[bytes]


@contextmanager
def contained(
    command: Sequence[str],
    folder: Path,
    variables: Mapping[str, str],
    streams: tuple[IO[bytes], IO[bytes]],
    writable: Sequence[Path],
) -> Iterator[Process]:
    stdout, stderr = streams
    start: Callable[..., Any] = partial(
        subprocess.Popen, command, cwd=folder, env=variables, stdout=stdout, stderr=stderr
    )
    with _in_a_group(start, writable) as process:
        yield process


if sys.platform == "win32":
    import ctypes
    import struct

    _EXTENDED_LIMITS = 9
    _KILL_ON_CLOSE = 0x2000

    @contextmanager
    def _in_a_group(start: Callable[..., Process], writable: Sequence[Path]) -> Iterator[Process]:
        kernel = ctypes.WinDLL("kernel32")
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        limits = struct.pack("16xI124x", _KILL_ON_CLOSE)
        kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, len(limits))
        with start(stdin=subprocess.DEVNULL, creationflags=subprocess.CREATE_NO_WINDOW) as process:
            try:
                kernel.AssignProcessToJobObject(job, ctypes.c_void_p(vars(process)["_handle"]))
                yield process
            finally:
                kernel.CloseHandle(job)
                process.kill()

else:

    @contextmanager
    def _in_a_group(start: Callable[..., Process], writable: Sequence[Path]) -> Iterator[Process]:
        def start_confined() -> Process:
            if landlock.version():
                landlock.confine_this_thread(writable)
            # The process watches this pipe, and ends its group when the pipe closes.
            return start(stdin=subprocess.PIPE, start_new_session=True)

        # Confinement cannot be undone, so a thread is spent on it.
        with ThreadPoolExecutor(1) as spare_thread:
            process = spare_thread.submit(start_confined).result()
        with process:
            try:
                yield process
            finally:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
