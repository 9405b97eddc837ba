"""The config and the golden that a path means. The other goes by its place, never by name alone."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from pathlib import Path

from verify.errors import NO_SUCH_FILE, UserError
from verify.files import case_folded
from verify.problem.workspace import (
    BESIDE,
    SUFFIXES,
    Source,
    Workspace,
    files_in,
    in_package,
    key_of,
)


class Paths:
    """Reads each folder once, however many of its files are named."""

    def __init__(self) -> None:
        self._sources = cache(_sources_by_key)
        self._configs = cache(_configs_by_key)

    def source_at(self, typed: str) -> Source:
        """`typed` is the path of a config or of a golden."""
        path = Path(typed)
        if not path.is_file():
            raise UserError(NO_SUCH_FILE.format(path=typed))
        return self._in_workspace(path, typed) or self._standing_alone(path, typed)

    def _in_workspace(self, path: Path, typed: str) -> Source | None:
        """For `configs/NAME.yaml` or `golden/NAME.txt`."""
        folder = path.parent.resolve()
        home = "configs" if _is_config(path) else "golden"
        if _is_golden_beside(path) or case_folded(folder).name != home:
            return None
        root = folder.parent
        source = self._sources(root).get(key_of(path))
        if source is None:
            return None
        # Its bare name finds it only from inside the workspace.
        if Path.cwd().is_relative_to(root):
            return source
        return replace(source, name=typed)

    def _standing_alone(self, path: Path, typed: str) -> Source:
        """For `NAME.yaml` in any other folder, or the `NAME.golden.txt` beside it."""
        folder = path.parent.resolve()
        key = key_of(path)
        if _is_golden_beside(path):
            key = key.removesuffix(Path(BESIDE).stem)
        configs = self._configs(folder)[key]
        if len(configs) > 1:
            raise UserError(f"{configs[0]} and {configs[1]} would share a golden; rename one")

        if _is_config(path):
            config = path
            name = typed
        elif configs and _is_golden_beside(path):
            config = path.with_name(configs[0])
            name = str(config)
        else:
            raise UserError(f"{typed} is not the golden of any config")
        golden = folder / f"{config.stem}{BESIDE}"
        return Source(name, config, golden, writable=not in_package(golden))


def _is_config(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def _is_golden_beside(path: Path) -> bool:
    return case_folded(path).name.endswith(BESIDE)


def _sources_by_key(root: Path) -> dict[str, Source]:
    return {key_of(source.config): source for source in Workspace(root).sources().values()}


def _configs_by_key(folder: Path) -> dict[str, list[str]]:
    names: dict[str, list[str]] = defaultdict(list)
    for path in files_in(folder, *SUFFIXES):
        names[key_of(path)].append(path.name)
    return names
