"""Starts a process that takes all its descendants with it, however this one ends."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

if sys.platform == "win32":
    import ctypes
    import struct

    _EXTENDED_LIMITS, _KILL_ON_CLOSE = 9, 0x2000

    @contextmanager
    def contained(command: Sequence[str], **how: Any) -> Iterator[subprocess.Popen[bytes]]:
        kernel = ctypes.WinDLL("kernel32")
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        limits = struct.pack("16xI124x", _KILL_ON_CLOSE)
        kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, len(limits))
        flags = subprocess.CREATE_NO_WINDOW
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, creationflags=flags, **how) as run:
            try:
                kernel.AssignProcessToJobObject(job, ctypes.c_void_p(vars(run)["_handle"]))
                yield run
            finally:
                kernel.CloseHandle(job)
                run.kill()

else:

    @contextmanager
    def contained(command: Sequence[str], **how: Any) -> Iterator[subprocess.Popen[bytes]]:
        with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True, **how) as run:
            try:
                yield run
            finally:
                with suppress(ProcessLookupError, PermissionError):  # nobody is left
                    os.killpg(run.pid, signal.SIGKILL)
