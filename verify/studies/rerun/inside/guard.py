"""Watches the files that Python touches: it refuses changes outside the run, and reports reads.

On Linux the kernel refuses such changes as well, whoever makes them.
"""

from __future__ import annotations

import functools
import os
import shutil
import sys
from typing import Any

from .channel import ORDERS, report
from .imports import after_import

# For each audit event, the positions of the paths that it changes, and of their `dir_fd`s.
_CHANGES: dict[str, dict[int, int | None]] = {
    "os.chmod": {0: 2},
    "os.chown": {0: 3},
    "os.truncate": {0: None},
    "os.utime": {0: 3},
    "os.setxattr": {0: None},
    "os.removexattr": {0: None},
    "sqlite3.connect": {0: None},
    "_winapi.CopyFile2": {1: None},
}
# These change a name in a folder, so a link itself is meant and not what it leads to.
_NAME_CHANGES: dict[str, dict[int, int | None]] = {
    "os.link": {0: 2, 1: 3},
    "os.mkdir": {0: 2},
    "os.remove": {0: 1},
    "os.rename": {0: 2, 1: 3},
    "os.rmdir": {0: 1},
    "os.symlink": {1: 2},
    "shutil.rmtree": {0: None},
}
_LISTINGS = ("os.listdir", "os.scandir", "pathlib.Path.glob", "pathlib.Path.rglob")
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_reported: set[str] = set()


def install() -> None:
    sys.addaudithook(_watch)
    after_import("torch", _guard_torch_save)


def _watch(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open":
        if arguments[2] & _WRITING:
            _before_change(arguments[0])
        else:
            _note_read(arguments[0])
    elif event in _LISTINGS:
        _note_read(arguments[0] or ".")
    elif event in _CHANGES:
        for name in _named(_CHANGES[event], arguments):
            _before_change(name)
    elif event in _NAME_CHANGES:
        for name in _named(_NAME_CHANGES[event], arguments):
            _before_renaming(event, name)


def _before_renaming(event: str, name: Any) -> None:
    # To make a folder that exists changes nothing, and code expects FileExistsError.
    if not (event == "os.mkdir" and os.path.isdir(name)):
        _require_writable(_in_real_folder(name))


def _named(positions: dict[int, int | None], arguments: tuple[Any, ...]) -> list[Any]:
    """Leaves out what is given by a descriptor, since its place cannot be told."""
    names = []
    for position, dir_fd in positions.items():
        by_descriptor = dir_fd is not None and arguments[dir_fd] not in (None, -1)
        if not by_descriptor and not isinstance(arguments[position], int):
            names.append(arguments[position])
    return names


def _before_change(name: Any) -> None:
    if isinstance(name, int) or name == ORDERS["events"]:
        return
    path = _in_real_folder(name)
    target = os.path.realpath(path)
    if _within(path, ORDERS["tree"]) and _within(target, ORDERS["project"]):
        # A large file is only linked into the copy, until the code sets out to change it.
        os.remove(path)
        shutil.copy2(target, path)
    elif os.path.isfile(target) or os.path.isdir(target) or not _is_device(target):
        _require_writable(target)


def _is_device(path: str) -> bool:
    """Such as /dev/null, a pipe, or Windows' NUL. Writing there changes no file."""
    return path.startswith(("\\\\.\\", "/proc/")) or os.path.exists(path)


def _require_writable(path: str) -> None:
    if not any(_within(path, folder) for folder in ORDERS["writable"]):
        raise PermissionError(f"rerun changes nothing outside its copy of the project: {path}")


def _note_read(name: Any) -> None:
    if isinstance(name, int):
        return
    path = os.path.abspath(os.fsdecode(name))
    if path not in _reported and _within(path, ORDERS["tree"]):
        _reported.add(path)
        report(read=path)


def _in_real_folder(name: Any) -> str:
    """The path with every link followed, except one in its last step."""
    folder, last = os.path.split(os.fsdecode(name))
    return os.path.normpath(os.path.join(os.path.realpath(folder), last))


def _within(path: str, folder: str) -> bool:
    return os.path.normcase(path + os.sep).startswith(os.path.normcase(os.path.join(folder, "")))


def _guard_torch_save(torch: Any) -> None:
    """PyTorch opens the file in C++, where no audit event is raised."""
    real_save = getattr(torch, "save", None)
    if real_save is None:
        return

    @functools.wraps(real_save)
    def save(obj: Any, f: Any, *more: Any, **named: Any) -> Any:
        if isinstance(f, (str, os.PathLike)):
            _before_change(f)
        return real_save(obj, f, *more, **named)

    torch.save = torch.serialization.save = save
