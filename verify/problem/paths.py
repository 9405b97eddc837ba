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
        self._sources, self._configs = cache(_sources_by_key), cache(_configs_by_key)

    def source_at(self, typed: str) -> Source:
        path = Path(typed)
        if not path.is_file():
            raise UserError(NO_SUCH_FILE.format(path=typed))
        folder, is_config = path.parent.resolve(), path.suffix.lower() in SUFFIXES
        beside = case_folded(path).name.endswith(BESIDE)
        key = key_of(path).removesuffix(Path(BESIDE).stem) if beside else key_of(path)
        at_home = not beside and case_folded(folder).name == ("configs" if is_config else "golden")
        if at_home and (source := self._sources(folder.parent).get(key)):
            near = Path.cwd().is_relative_to(folder.parent)  # so that its bare name finds it too
            return source if near else replace(source, name=typed)
        names = self._configs(folder)[key]
        if len(names) > 1:
            raise UserError(f"{names[0]} and {names[1]} would share a golden; rename one")
        if not is_config and not (names and beside):
            raise UserError(f"{typed} is not the golden of any config")
        config = path if is_config else path.with_name(names[0])
        golden = folder / f"{config.stem}{BESIDE}"
        return Source(typed if is_config else str(config), config, golden, not in_package(golden))


def _sources_by_key(root: Path) -> dict[str, Source]:
    return {key_of(source.config): source for source in Workspace(root).sources().values()}


def _configs_by_key(folder: Path) -> dict[str, list[str]]:
    names: dict[str, list[str]] = defaultdict(list)
    for path in files_in(folder, *SUFFIXES):
        names[key_of(path)].append(path.name)
    return names
