"""Where configs and goldens are kept, and which golden belongs to which config."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

import verify
from verify.errors import UserError
from verify.files import write_atomically
from verify.text import composed

PACKAGE = Path(verify.__file__).resolve().parent
# A wheel carries its own copy. A checkout has the two folders beside the package.
BUNDLED = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
SUFFIXES = (".yaml", ".yml")


@dataclass(frozen=True)
class Source:
    name: str  # as a target
    config: Path
    golden: Path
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
        return cls(nearest) if nearest else cls(BUNDLED, bundled=True)

    def configs(self) -> dict[str, Path]:
        """By name. The lecture's numbered problems come first."""
        found: dict[str, Path] = {}
        for path in sorted(_files(self.root / "configs", *SUFFIXES), key=_order):
            if (twin := found.setdefault(_name(path), path)) != path:
                raise UserError(f"{twin} and {path} would share a golden; rename one")
        if "all" in found:
            raise UserError(f"{found['all']}: the name `all` means every problem; rename the file")
        return found

    def strays(self) -> list[Path]:
        """What looks like a config, but is in a subfolder or was saved as text."""
        folder = self.root / "configs"
        return sorted([*folder.glob("[!.]*.y*ml.txt"), *folder.glob("[!.]*/[!.]*.y*ml")])

    def sources(self) -> dict[str, Source]:
        goldens = self._goldens()
        return {
            name: self._source(name, path, goldens.get(name, self.root / "golden" / f"{name}.txt"))
            for name, path in self.configs().items()
        }

    def orphans(self) -> list[Path]:
        """Goldens that have no config."""
        configs = self.configs()
        return [path for name, path in self._goldens().items() if name not in configs]

    def source_at(self, typed: str) -> Source:
        """A config given by path. Its golden goes by where the file is, never by its name alone."""
        path = Path(typed)
        if not path.is_file():
            raise UserError(f"{typed}: no such file")
        folder, name = path.parent.resolve(), _name(path)
        if folder.name == "configs":
            home = self if folder.parent == self.root else Workspace(folder.parent)
            if source := home.sources().get(name):
                return source if home is self else home._source(typed, path, source.golden)
        if sum(_name(other) == name for other in _files(folder, *SUFFIXES)) > 1:
            raise UserError(f"{name}.yaml and {name}.yml would share a golden; rename one")
        return Workspace(folder)._source(typed, path, folder / f"{path.stem}.golden.txt")

    def _goldens(self) -> dict[str, Path]:
        return {_name(path): path for path in _files(self.root / "golden", ".txt")}

    def _source(self, name: str, config: Path, golden: Path) -> Source:
        return Source(name, config, golden, not self.bundled and not in_package(golden))


def in_package(path: Path) -> bool:
    return path.resolve().is_relative_to(PACKAGE)


def initialise(folder: Path) -> dict[Path, bool]:
    """Copies the bundled files that `folder` lacks. Says of each whether it was written."""
    if in_package(folder):
        raise UserError(f"{folder} is inside the installed package")
    originals = [BUNDLED / "configs" / "schema.json"]
    theirs = Workspace(folder).configs()
    kept = dict.fromkeys(theirs.values(), False)
    for name, source in Workspace(BUNDLED).sources().items():
        if name not in theirs:
            originals += [source.config, source.golden]
        elif theirs[name].read_bytes() == source.config.read_bytes():
            originals.append(source.golden)  # a config that they changed needs a golden of its own
    copies = {folder / original.relative_to(BUNDLED): original for original in originals}
    written = {copy: not os.path.lexists(copy) for copy in copies}
    for copy in filter(written.get, copies):
        write_atomically(copy, copies[copy].read_bytes())
    return kept | written


def _is_workspace(folder: Path) -> bool:
    """One that has lost either folder still counts: the bundled copy must not pass in its place."""
    configs, goldens = folder / "configs", folder / "golden"
    return (
        (configs.is_dir() and goldens.is_dir())
        or _any_has(_files(configs, *SUFFIXES), b"sections:", b"kind:")
        or _any_has(_files(goldens, ".txt"), b"\n## ", b"\n  --")  # a section and a table's rule
    )


def _any_has(paths: list[Path], *marks: bytes) -> bool:
    contents = (path.read_bytes() for path in paths if path.is_file())
    return any(all(mark in content for mark in marks) for content in contents)


def _files(folder: Path, *suffixes: str) -> list[Path]:
    return sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() in suffixes)


def _name(path: Path) -> str:
    return composed(path.stem)


def _order(path: Path) -> tuple[bool, int, str]:
    numbered = re.fullmatch(r"problem(\d+)", path.stem)
    return not numbered, int(numbered[1]) if numbered else 0, _name(path)
