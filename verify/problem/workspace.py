"""Where configs and goldens are kept, and which golden belongs to which config."""

import os
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from verify.errors import UserError
from verify.files import case_folded, real
from verify.problem import words as say
from verify.text import composed

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries its own copy. A checkout has the two folders beside the package.
BUNDLED = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
SUFFIXES = (".yaml", ".yml")
BESIDE = ".golden.txt"  # ends the golden of a config that is in no workspace
_CONFIG_MARKS = (b"sections:", b"kind:")
_MOST_FOLDERS = 5000  # that are searched for a workspace


@dataclass(frozen=True)
class Source:
    name: str  # as a target
    config: Path
    golden: Path | None  # a config that was given as a dict has none
    writable: bool


@dataclass(frozen=True)
class Workspace:
    root: Path
    bundled: bool = False

    @classmethod
    def find(cls, root: Path | None) -> "Workspace":
        if root:
            if not (root / "configs").is_dir():
                raise UserError(f"{root} has no configs folder; `verify239 init` makes a workspace")
            return cls(root.resolve())
        here = Path.cwd()
        nearest = next(filter(_is_workspace, (here, *here.parents)), None)
        if nearest and not (nearest / "configs").is_dir():
            raise UserError(f"{nearest} has goldens but no configs folder")
        if not nearest and (missed := _workspaces_of_checkout(here)):
            options = " or ".join(f"--root {os.path.relpath(each)}" for each in missed[:3])
            raise UserError(say.WORKSPACE_ELSEWHERE.format(options=options))
        return cls(nearest) if nearest else cls(BUNDLED, bundled=True)

    def configs(self) -> dict[str, Path]:
        """By name. The lecture's numbered problems come first."""
        found: dict[str, Path] = {}
        for path in sorted(files_in(self.root / "configs", *SUFFIXES), key=_order):
            if (twin := found.setdefault(key_of(path), path)) != path:
                raise UserError(f"{twin} and {path} would share a golden; rename one")
        if "all" in found:
            raise UserError(f"{found['all']}: the name `all` means every problem; rename the file")
        return {_name(path): path for path in found.values()}

    def strays(self) -> list[Path]:
        """What looks like a config, but is in a subfolder or was saved as text."""
        folder = self.root / "configs"
        found = (path for each in _folders(folder) for path in each.glob("[!.]*"))
        like = (path for path in found if re.search(r"\.ya?ml(\.txt)?$", path.name.lower()))
        return sorted(set(like) - set(self.configs().values()))

    def sources(self) -> dict[str, Source]:
        goldens, folder = self._goldens(), self.root / "golden"
        return {
            name: self._source(name, path, goldens.get(key_of(path), folder / f"{name}.txt"))
            for name, path in self.configs().items()
        }

    def orphans(self) -> list[Path]:
        """Goldens that have no config."""
        configs = set(map(key_of, self.configs().values()))
        return [path for key, path in self._goldens().items() if key not in configs]

    def _goldens(self) -> dict[str, Path]:
        return {key_of(path): path for path in files_in(self.root / "golden", ".txt")}

    def _source(self, name: str, config: Path, golden: Path) -> Source:
        return Source(name, config, golden, not self.bundled and not in_package(golden))


def in_package(path: Path) -> bool:
    return real(path).is_relative_to(PACKAGE)


def _workspaces_of_checkout(here: Path) -> list[Path]:
    """In a git checkout or in CI, somebody means to check files of their own."""
    top = next((each for each in (here, *here.parents) if (each / ".git").exists()), None)
    if not (top or os.environ.get("CI")):
        return []
    folders = islice(_folders(top or here), _MOST_FOLDERS)
    return [
        each for each in folders if _any_has(files_in(each / "configs", *SUFFIXES), *_CONFIG_MARKS)
    ]


def _folders(top: Path) -> Iterator[Path]:
    """`top` and all below it, nearest first, but for hidden folders and installed packages."""
    waiting, seen = deque([top]), set()
    while waiting:
        if real(folder := waiting.popleft()) not in seen:
            seen.add(real(folder))
            yield folder
            inside = (each for each in sorted(folder.glob("[!.]*")) if each.is_dir())
            waiting += (
                each for each in inside if each.name not in ("site-packages", "node_modules")
            )


def _is_workspace(folder: Path) -> bool:
    """One that has lost either folder still counts: the bundled copy must not pass in its place."""
    configs, goldens = folder / "configs", folder / "golden"
    return (
        (configs.is_dir() and goldens.is_dir())
        or _any_has(files_in(configs, *SUFFIXES), *_CONFIG_MARKS)
        or _any_has(files_in(goldens, ".txt"), b"\n## ", b"\n  --")  # a section and a table's rule
    )


def _any_has(paths: list[Path], *marks: bytes) -> bool:
    contents = (path.read_bytes() for path in paths if path.is_file())
    return any(all(mark in content for mark in marks) for content in contents)


def files_in(folder: Path, *suffixes: str) -> list[Path]:
    return sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() in suffixes)


def _name(path: Path) -> str:
    return composed(path.stem)


def key_of(path: Path) -> str:
    """Equal for a config and its golden."""
    return _name(case_folded(path))


def _order(path: Path) -> tuple[bool, int, str]:
    numbered = re.fullmatch(r"problem(\d+)", path.stem)
    return not numbered, int(numbered[1]) if numbered else 0, _name(path)
