"""Seeds whatever the document leaves unseeded, and reports when the document draws from it.

So two runs with the same entropy differ only by round-off, and a verdict can be repeated.
"""

from __future__ import annotations

import functools
import linecache
import random
import re
import sys
from types import FrameType
from typing import Any, Callable

from . import clock
from .channel import ORDERS, called_by_author, callers, is_documents, report
from .imports import after_import

_SEEDED_STATE = re.compile(r"RandomState\((?!\)|None)")
_MOST_TRACED_STEPS = 20_000
_source = random.Random()
_global_generators: list[_GlobalGenerator] = []


class _GlobalGenerator:
    """One that a library keeps for everybody. It is ours until the document seeds it."""

    def __init__(self, state: Callable[[], Any]) -> None:
        self._state = state
        self._as_seeded = state()
        _global_generators.append(self)

    def check(self) -> None:
        if self._as_seeded is not None and self._state() != self._as_seeded:
            report(chance=True, **_tracer.last_line)
            self._as_seeded = None

    def watching(self, seed: Callable[..., Any]) -> Callable[..., Any]:
        """The library's function `seed`, which now also tells us that it was called."""

        @functools.wraps(seed)
        def seed_and_tell(*given: Any, **named: Any) -> Any:
            self.check()
            if any(value is not None for value in (*given, *named.values())):
                self._as_seeded = None
                return seed(*given, **named)
            seeded = seed(_source.getrandbits(32))
            self._as_seeded = self._state()
            return seeded

        return seed_and_tell


class _Tracer:
    """Follows the document line by line, to see which line first draws from a global generator.

    That is slow, so only one control does it, and not for long.
    """

    def __init__(self) -> None:
        self.last_line: dict[str, Any] = {}
        self._steps_left = _MOST_TRACED_STEPS

    def __call__(self, frame: FrameType, event: str, _: Any) -> Any:
        if not is_documents(frame):
            return None
        check()
        self._steps_left -= 1
        if self._steps_left < 0:
            self.last_line = {}
            sys.settrace(None)
            return None
        self.last_line = _documents_line(frame.f_back if event == "return" else frame)
        return self


_tracer = _Tracer()


def _documents_line(frame: FrameType | None) -> dict[str, Any]:
    """The innermost line of the document itself, at or above a frame."""
    while frame and not is_documents(frame):
        frame = frame.f_back
    if frame is None:
        return {}
    text = linecache.getline(frame.f_code.co_filename, frame.f_lineno)
    return {"code_line": frame.f_lineno, "code": text}


def install() -> None:
    if ORDERS["traced"]:
        sys.settrace(_tracer)
    if ORDERS["entropy"] == 1:
        clock.install()
    _source.seed(ORDERS["entropy"])
    _seed_python(random)
    after_import("numpy.random", _seed_numpy)
    after_import("torch", _seed_torch)


def check() -> None:
    """Reports a global generator that has been drawn from before the document seeded it."""
    for generator in _global_generators:
        generator.check()


def _fresh_bits(count: int) -> int:
    """For a generator that is made without a seed."""
    if called_by_author():
        report(chance=True, **_documents_line(sys._getframe()))
    return _source.getrandbits(count)


def _seed_python(module: Any) -> None:
    module.seed(_source.getrandbits(64))
    module.seed = _GlobalGenerator(module.getstate).watching(module.seed)
    real_seed = module.Random.seed
    real_bytes = module._urandom

    def seed(self: Any, a: Any = None, version: int = 2) -> None:
        # The names of temporary files are no result, so tempfile keeps the system's entropy.
        if a is None and _maker() != "tempfile":
            a = _fresh_bits(64)
        real_seed(self, a, version)

    def secret_bytes(count: int) -> Any:
        # Secrets stay secret. More runs will show what they move.
        if called_by_author():
            report(chance=True, **_documents_line(sys._getframe()))
        return real_bytes(count)

    module.Random.seed = seed
    module._urandom = secret_bytes


def _maker() -> Any:
    """The module that called `Random()`, seen from that class's `seed`."""
    frames = (frame.f_globals.get("__name__") for frame in callers())
    return next((name for name in frames if name not in (__name__, "random")), None)


def _seed_numpy(module: Any) -> None:
    def state() -> Any:
        _, key, *position = module.get_state()
        return key.tobytes(), position

    module.seed(_source.getrandbits(32))
    module.seed = _GlobalGenerator(state).watching(module.seed)
    module.bit_generator.randbits = _bits_for_numpy


def _bits_for_numpy(count: int) -> int:
    """numpy asks for entropy even in RandomState(0) and in copying, and then throws it away."""
    caller = sys._getframe(1)
    line = linecache.getline(caller.f_code.co_filename, caller.f_lineno)
    if _SEEDED_STATE.search(line) or caller.f_globals.get("__name__") == "numpy.random._pickle":
        return _source.getrandbits(count)
    return _fresh_bits(count)


def _seed_torch(torch: Any) -> None:
    if not hasattr(torch, "default_generator"):
        return
    torch.default_generator.manual_seed(_source.getrandbits(63))
    ours = _GlobalGenerator(lambda: torch.get_rng_state()[:32].tolist())
    torch.manual_seed = torch.random.manual_seed = ours.watching(torch.manual_seed)
