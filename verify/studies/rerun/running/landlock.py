"""Has Linux itself refuse changes to files, whichever program or library makes them."""

import ctypes
import os
import struct
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = 1
_PATH_BENEATH = 1
_NO_NEW_PRIVILEGES = 38

_WRITE_FILE = 1 << 1
_MAKE_AND_REMOVE = 0x1FF << 4
_MOVE = 1 << 13  # from version 2
_TRUNCATE = 1 << 14  # from version 3


@cache
def version() -> int:
    """It is 0 where there is no Landlock."""
    if sys.platform != "linux":
        return 0
    try:
        return _call(_CREATE_RULESET, None, 0, _ASK_VERSION)
    except OSError:
        return 0


def protects_content() -> bool:
    """Before version 3, a file could still be truncated."""
    return version() >= 3


def confine_this_thread(writable: Sequence[Path]) -> None:
    """From now on, this thread and the processes that it starts can write only in these folders."""
    rights = _WRITE_FILE | _MAKE_AND_REMOVE
    if version() >= 2:
        rights |= _MOVE
    if version() >= 3:
        rights |= _TRUNCATE
    ruleset = _call(_CREATE_RULESET, struct.pack("Q", rights), 8, 0)
    try:
        for folder in writable:
            _allow(ruleset, folder, rights)
        # This covers /dev/null, terminals and graphics cards.
        _allow(ruleset, Path("/dev"), _WRITE_FILE)
        ctypes.CDLL(None).prctl(*map(ctypes.c_long, (_NO_NEW_PRIVILEGES, 1, 0, 0, 0)))
        _call(_RESTRICT_SELF, ruleset, 0)
    finally:
        os.close(ruleset)


def _allow(ruleset: int, folder: Path, rights: int) -> None:
    descriptor = os.open(folder, os.O_PATH)
    try:
        _call(_ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", rights, descriptor), 0)
    finally:
        os.close(descriptor)


def _call(*arguments: int | bytes | None) -> int:
    words = [ctypes.c_long(value) if isinstance(value, int) else value for value in arguments]
    result: int = ctypes.CDLL(None, use_errno=True).syscall(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), f"Landlock: {os.strerror(ctypes.get_errno())}")
    return result
