"""A clock that runs fast for the author's code, as it would seem to on a far slower computer.

So a timing never comes out the same in every run, however coarsely it is printed.
"""

from __future__ import annotations

import sys
import time
from typing import Any

from .channel import is_authors

_FASTER_BY = 7
_JUMP = 61.37  # seconds at each reading, which even whole minutes show


class _FastClock:
    """It is no function, so that it does not become a method when a class keeps it."""

    def __init__(self, name: str, ticks_per_second: int) -> None:
        self.__module__, self.__name__ = "time", name
        self._real = getattr(time, name)
        self._start = self._real()
        self._jump = type(self._start)(_JUMP * ticks_per_second)
        self._readings = 0

    def __call__(self) -> Any:
        now = self._real()
        if not is_authors(sys._getframe(1)):
            return now
        self._readings += 1
        return self._start + (now - self._start) * _FASTER_BY + self._readings * self._jump

    def __reduce__(self) -> str:
        return self.__name__


def install() -> None:
    for name in ("time", "perf_counter", "process_time", "monotonic"):
        setattr(time, name, _FastClock(name, 1))
        setattr(time, f"{name}_ns", _FastClock(f"{name}_ns", 10**9))
