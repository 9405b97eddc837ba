"""From the targets on a command line to loaded problems and their chosen sections."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from verify.config.loading import load_problem
from verify.config.problem import Problem, Section
from verify.config.workspace import SUFFIXES, Source, Workspace
from verify.errors import UserError
from verify.text import Text, composed, suggestion


@dataclass(frozen=True, eq=False)
class Selection:
    source: Source
    problem: Problem
    numbers: frozenset[int] | None = None  # None is the whole problem

    @property
    def sections(self) -> list[Section]:
        return [each for each in self.problem.sections if self.includes(each.number)]

    @property
    def title(self) -> Text:
        return self.problem.settings.title or Text.same(composed(self.source.config.stem))

    @property
    def targets(self) -> list[str]:
        name = self.source.name
        return [f"{name}.{number}" for number in sorted(self.numbers or ())] or [name]

    def includes(self, number: int) -> bool:
        return self.numbers is None or number in self.numbers


def select(workspace: Workspace, targets: Sequence[str]) -> list[Selection]:
    """Loads every target before it gives up, so that all errors are reported at once."""
    sources = workspace.sources()
    wanted: dict[object, tuple[Source, set[int | None]]] = {}
    for target in targets:
        for source, number in _resolve(target, workspace, sources):
            wanted.setdefault(source.golden, (source, set()))[1].add(number)

    selections = []
    errors: list[str] = []
    for source, asked in wanted.values():
        try:
            selections.append(_selection(source, asked))
        except UserError as error:
            errors += error.args
    if errors:
        raise UserError(*errors)
    return selections


def _selection(source: Source, asked: set[int | None]) -> Selection:
    problem = load_problem(source.config)
    known = [section.number for section in problem.sections]
    numbers = frozenset(number for number in asked if number is not None)
    if unknown := numbers.difference(known):
        there = ", ".join(map(str, known))
        raise UserError(f"{source.name} has no section {min(unknown)}; it has {there}")
    return Selection(source, problem, None if None in asked else numbers)


def _resolve(
    target: str, workspace: Workspace, sources: dict[str, Source]
) -> Iterator[tuple[Source, int | None]]:
    def named(name: str) -> Source | None:
        if name.lower().endswith(SUFFIXES):
            return workspace.source_at(name)
        return sources.get(composed(name)) or sources.get(f"problem{name}")

    # The lecture writes 3(2) for 3.2.
    problem, _, number = re.sub(r"\((\d+)\)$", r".\1", target).rpartition(".")
    if target == "all":
        if strays := workspace.strays():
            rule = "a config is a .yaml or .yml file directly in configs/"
            raise UserError(*(f"{path} would never run: {rule}" for path in strays))
        if not sources:
            raise UserError(f"{workspace.root / 'configs'} holds no YAML file")
        yield from ((source, None) for source in sources.values())
    elif source := named(target):
        yield source, None
    elif number.isdecimal() and len(number) < 10 and (source := named(problem)):
        yield source, int(number)
    else:
        raise UserError(f"no problem is named '{target}'{suggestion(target, ['all', *sources])}")
