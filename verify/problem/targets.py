"""From targets to loaded problems and their chosen sections."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from verify.errors import UserError
from verify.hints import unknown
from verify.problem import words as say
from verify.problem.loading import load_problem, problem_from
from verify.problem.models import Problem, Section
from verify.problem.paths import Paths
from verify.problem.workspace import SUFFIXES, Source, Workspace
from verify.text import Text, composed, joined

Target = str | int | os.PathLike[str] | Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Selection:
    source: Source
    problem: Problem
    numbers: frozenset[int] | None = None  # None is the whole problem
    left_out: Mapping[int, Text] = field(default_factory=dict)  # by an override, and why
    spared: Mapping[str, list[str]] = field(default_factory=dict)  # networks, by override

    @property
    def sections(self) -> list[Section]:
        return [each for number, each in self.problem.sections.items() if self.includes(number)]

    @property
    def title(self) -> Text:
        return self.problem.settings.title or Text.of(composed(self.source.config.stem))

    @property
    def targets(self) -> list[str]:
        name = self.source.name
        return [f"{name}.{number}" for number in sorted(self.numbers or ())] or [name]

    def includes(self, number: int) -> bool:
        return self.numbers is None or number in self.numbers


def sections_of(selections: Sequence[Selection]) -> list[Section]:
    return [section for selection in selections for section in selection.sections]


def split_target(target: str) -> tuple[str, int | None]:
    """The problem and the section in 3.2 or, as the lecture writes it, 3(2)."""
    found = re.fullmatch(r"(.*)(?:\.([0-9]{1,9})|\(([0-9]{1,9})\))", target)
    return (found[1], int(found[2] or found[3])) if found else (target, None)


class Finder:
    """Looks for a workspace only once a target needs one."""

    def __init__(self, root: Path | None) -> None:
        self.root = root
        self.used: Workspace | None = None
        self._paths = Paths()

    @cached_property
    def sources(self) -> dict[str, Source]:
        self.used = Workspace.find(self.root)
        return self.used.sources()

    def select(self, targets: Sequence[Target]) -> list[Selection]:
        """Loads every target before it gives up, so that all errors are reported at once."""
        wanted: dict[object, tuple[Source, Any, set[int | None]]] = {}
        for target in targets:
            if isinstance(target, Mapping):
                name = f"config{len(wanted) + 1 if wanted else ''}"
                wanted[name] = Source(name, Path(name), None, writable=False), target, {None}
                continue
            for source, number in self._resolve(str(target)):
                wanted.setdefault(source.golden, (source, None, set()))[2].add(number)

        selections, errors = [], []
        for source, config, asked in wanted.values():
            try:
                selections.append(_selection(source, config, asked))
            except UserError as error:
                errors += error.lines
        if errors:
            raise UserError(*errors)
        return selections

    def _resolve(self, target: str) -> Iterator[tuple[Source, int | None]]:
        if target == "all":
            sources = self.sources
            assert self.used
            if strays := self.used.strays():
                raise UserError(*(say.STRAY.format(path=path) for path in strays))
            if not sources:
                raise UserError(f"{self.used.root / 'configs'} holds no YAML file")
            yield from ((source, None) for source in sources.values())
            return
        problem, number = split_target(target)
        readings = dict.fromkeys([(target, None), (problem, number)])
        found = [(source, n) for name, n in readings for source in self._named(name)]
        if len(found) > 1:
            names = (f"section {n} of " * (n is not None) + s.config.name for s, n in found)
            raise UserError(say.AMBIGUOUS.format(target=target, both=joined(names, " or ")))
        if not found:
            raise UserError(unknown("problem", target, ["all", *self.sources]))
        yield found[0]

    def _named(self, name: str) -> list[Source]:
        if name.lower().endswith((*SUFFIXES, ".txt")):
            return [self._paths.source_at(name)]
        if re.search(r"\.(ya?ml|txt)\W", name, re.IGNORECASE):  # a file's section
            return []
        names = composed(name), f"problem{name}"
        return [self.sources[each] for each in names if each in self.sources]


def _selection(source: Source, config: Any, asked: set[int | None]) -> Selection:
    name = source.name
    problem = load_problem(source.config, name) if source.golden else problem_from(config, name)
    numbers = frozenset(number for number in asked if number is not None)
    if absent := numbers.difference(problem.sections):
        known = joined(problem.sections)
        raise UserError(say.NO_SUCH_SECTION.format(name=name, number=min(absent), known=known))
    return Selection(source, problem, None if None in asked else numbers)
