"""Finds the sections' tables in a printed output."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from verify.errors import UserError
from verify.figures import Figure
from verify.files import Line
from verify.problem.models import Place, Section
from verify.problem.printed import Template
from verify.sentences.compare import TWO_RUNS
from verify.table import Value

_LONGEST_LINE = 400  # characters; a longer one is no row
_MOST_LINES = 3000  # that are searched below a heading


class Seen(NamedTuple):
    place: Place
    line: int
    printed: str


class Flaw(NamedTuple):
    kind: Literal["missing", "moved", "extra"]
    section: Section
    row: str | None  # None where the whole table is missing
    line: int | None  # where a missing row would stand


class Reader:
    """Knows every table of the problems, so that one table's rows are not taken for another's."""

    def __init__(self, sections: Sequence[Section]) -> None:
        self.rows: dict[Section, list[tuple[Template, re.Pattern[str]]]] = {}
        self.headings: dict[str, list[Section]] = defaultdict(list)
        for problem in dict.fromkeys(section.problem for section in sections):
            for section in problem.sections.values():
                if printed := section.settings.printed:
                    self.headings[_squeezed(printed.heading)].append(section)
                    lines = printed.templates()
                    self.rows[section] = [(each, each.pattern(section.columns)) for each in lines]
        self.sections = sections

    def split(self, lines: list[Line], name: str) -> dict[Section, list[Line]]:
        """Each table's heading, and the lines below it up to the next heading."""
        tables: dict[Section, list[Line]] = {}
        below: list[Line] = []
        for number, text in lines:
            line = Line(number, text.lstrip("# "))
            if owners := self.headings.get(_squeezed(text)):
                if not (waiting := [each for each in owners if each not in tables]):
                    first = tables[owners[0]][0].number
                    where = {"table": owners[0].reference, "first": first, "second": number}
                    raise UserError(TWO_RUNS.format(name=name, **where))
                below = tables[waiting[0]] = [line]
            elif below and len(below) <= _MOST_LINES:
                below.append(line)
        return tables

    def read(
        self, tables: Mapping[Section, list[Line]], ours: Mapping[Place, Value]
    ) -> Iterator[Seen | Flaw]:
        for section in self.sections:
            if section in tables:
                yield from self._rows(section, tables[section], ours)
            else:
                yield Flaw("missing", section, None, None)

    def _rows(
        self, section: Section, lines: list[Line], ours: Mapping[Place, Value]
    ) -> Iterator[Seen | Flaw]:
        """Where a line could be one of several rows, it is the one that it agrees with most."""
        rows, (heading, *body) = self.rows[section], lines
        candidates = []
        for at, (number, text) in enumerate(body):  # in a notebook, lines can share a number
            for i, (template, pattern) in enumerate(rows if len(text) <= _LONGEST_LINE else ()):
                if found := pattern.fullmatch(text):
                    places = (Place(section, cell) for cell in template.cells)
                    seen = [
                        Seen(p, number, text)
                        for p, text in zip(places, found.groups(), strict=True)
                    ]
                    equal = sum(
                        Figure(s.printed, [ours[s.place]]).standing == "equal" for s in seen
                    )
                    candidates.append((-equal, i, at, seen))
        chosen: dict[int, tuple[int, list[Seen]]] = {}
        taken: set[int] = set()
        for _, i, at, seen in sorted(candidates, key=lambda each: each[:3]):
            if i not in chosen and at not in taken:
                chosen[i] = at, seen
                taken.add(at)

        order = iter(sorted(taken))
        last = heading.number
        for i, (template, _) in enumerate(rows):
            if i not in chosen:
                yield Flaw("missing", section, template.row, last + 1)
                continue
            at, seen = chosen[i]
            last = body[at].number
            if at != next(order):
                yield Flaw("moved", section, template.row, last)
            yield from seen
        spare = {at: rows[i][0].row for _, i, at, _ in candidates if at not in taken}
        yield from (Flaw("extra", section, row, body[at].number) for at, row in spare.items())


def _squeezed(line: str) -> str:
    return "".join(line.split()).lstrip("#")
