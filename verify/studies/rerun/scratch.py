"""The copy of a document's surroundings in which its code runs. A link would let writes through."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from verify.text import composed

ROOM_IF_NAMED = 500_000_000, 5_000  # bytes and entries in all, for what the code names
ROOM = 20_000_000, 500  # and for the rest, since the folder may be somebody's Downloads
_PARENT = re.compile(r"""['"/]\.\.['"/\\]|\bpardir\b|\.parent\.parent\b""")


@dataclass(frozen=True)
class Surroundings:
    folder: Path
    entries: list[Path] = field(default_factory=list)
    too_large: list[str] = field(default_factory=list)

    def copy_to(self, parent: Path) -> Path:
        """Gives the copy of the folder."""
        (home := parent / (self.folder.name or "root")).mkdir(parents=True)
        for entry in self.entries:
            copy = home / os.path.relpath(entry, self.folder)
            with suppress(FileNotFoundError, PermissionError):  # nor could the code read it
                copy.mkdir() if entry.is_dir() else shutil.copyfile(entry, copy)
                copy.chmod(entry.stat().st_mode | 0o700)
        return home


def surroundings(document: Path, code: str) -> Surroundings:
    found, code = Surroundings(document.parent), composed(code)
    words = set(re.findall(r"\w+", code))  # spares a search of the code for each file of a folder

    def named(entry: Path) -> bool:
        name = composed(entry.stem if entry.suffix == ".py" else entry.name)
        possible = words.issuperset(re.findall(r"\w+", name))
        return possible and bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", code))

    beside = [each for each in _listed(found.folder) if named(each) or each.name[0] != "."]
    if _PARENT.search(code):
        beside += [e for e in _listed(found.folder.parent) if named(e) and e != found.folder]
    size = 0
    for top in sorted(beside, key=lambda each: (not named(each), os.path.isdir(each))):  # noqa: PTH112
        most_bytes, most_entries = ROOM_IF_NAMED if named(top) else ROOM
        own, own_size = [], 0
        for entry in _tree(top):
            own.append(entry)
            own_size += entry.stat().st_size
            if size + own_size > most_bytes or len(found.entries) + len(own) > most_entries:
                found.too_large.append(top.name)
                break
        else:
            found.entries.extend(own)
            size += own_size
    return found


def _listed(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(each for each in folder.iterdir() if each.name != "__pycache__")
    return []


def _tree(top: Path) -> Iterator[Path]:
    with suppress(OSError):
        if top.is_file() or (top.is_dir() and not (top / "pyvenv.cfg").exists()):
            yield top
            for each in _listed(top):
                yield from _tree(each)
