"""The copies of a project in which runs take place. A run leaves its copy to the next one."""

import os
import shutil
import stat
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from verify.studies.rerun.running.project import Project

# The copy stands inside so many empty folders, so that `../..` still lies in the scratch folder.
_LEVELS_ABOVE = 3

_Stamp = tuple[int, ...]


class Copy:
    def __init__(self, folder: Path) -> None:
        self.folder = folder  # all that a run may write to
        self.tree = folder / "tree"
        self.spare = folder / "run"  # for the run's own files, and empty at its start
        self.anchor = Path()  # the real folder that `tree` stands for
        self._stamps: dict[str, _Stamp] = {}

    def of(self, original: Path) -> Path:
        return self.tree / original.relative_to(self.anchor)

    def original_of(self, path: Path) -> Path:
        return self.anchor / path.relative_to(self.tree)

    def with_real_paths(self, text: str) -> str:
        """What a run prints names the project, and not the copy that it happened to get."""
        copied = str(self.tree) + os.sep
        original = str(self.anchor).rstrip(os.sep) + os.sep
        # Python doubles a backslash when it shows a string in quotes.
        text = text.replace(repr(copied)[1:-1], repr(original)[1:-1])
        return text.replace(copied, original).replace(Path(copied).as_posix() + "/", original)

    def restore(self, project: Project) -> None:
        """Makes the copy equal to the project, and copies only what is missing or was changed."""
        self.anchor = [project.root, *project.root.parents][: _LEVELS_ABOVE + 2][-1]
        self.folder.mkdir(exist_ok=True)
        for leftover in self.folder.iterdir():
            if leftover != self.tree:
                _remove(leftover)
        self.spare.mkdir()

        wanted = {str(self.of(path)): path for path in project.entries}
        way_down = {str(folder) for folder in self.of(project.root).parents}
        intact = set(self._sweep(self.tree, wanted.keys() | way_down))
        self.of(project.root).mkdir(parents=True, exist_ok=True)
        for name, original in wanted.items():
            if name not in intact:
                # A file may have gone since the project was listed, or be closed to us.
                with suppress(FileNotFoundError, PermissionError):
                    self._place(original, Path(name), project.entries[original])

    def _sweep(self, folder: Path, wanted: set[str]) -> Iterator[str]:
        """Removes what a run added or changed, and gives the names of the rest."""
        if not folder.is_dir():
            return
        folder.chmod(stat.S_IRWXU)
        with os.scandir(folder) as listing:
            entries = list(listing)
        for entry in entries:
            is_folder = entry.is_dir(follow_symlinks=False)
            if entry.path not in wanted:
                _remove(Path(entry.path))
            elif is_folder and entry.path not in self._stamps:
                yield entry.path
                yield from self._sweep(Path(entry.path), wanted)
            elif self._stamps.get(entry.path) == _stamp(entry.path):
                yield entry.path
            else:
                _remove(Path(entry.path))

    def _place(self, original: Path, copy: Path, treatment: str) -> None:
        if treatment == "folder":
            self._stamps.pop(str(copy), None)
            copy.mkdir(exist_ok=True)
            return
        if treatment == "link":
            copy.symlink_to(original)
        else:
            shutil.copy2(original, copy)
        self._stamps[str(copy)] = _stamp(copy)


class Copies:
    """There are only as many as there are runs at a time, however many twins there are."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self._free: list[Copy] = []
        self._made = 0
        self._lock = threading.Lock()

    @contextmanager
    def fresh(self, project: Project) -> Iterator[Copy]:
        with self._lock:
            if not self._free:
                self._made += 1
                self._free.append(Copy(self.scratch / str(self._made)))
            copy = self._free.pop()
        copy.restore(project)
        yield copy
        # After an error the copy is not handed out again.
        self._free.append(copy)


def _stamp(path: str | Path) -> _Stamp:
    status = os.lstat(path)
    return status.st_mode, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _remove(path: Path) -> None:
    """The code may have made things read-only."""
    status = path.lstat()
    # A link, or a junction on Windows, leads out of the copy and must not be followed.
    if stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", False):
        path.unlink()
        return
    path.chmod(stat.S_IRWXU)
    if stat.S_ISDIR(status.st_mode):
        for inner in path.iterdir():
            _remove(inner)
        path.rmdir()
    else:
        path.unlink()
