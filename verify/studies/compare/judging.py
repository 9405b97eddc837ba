"""Judges the figures of many outputs against one set of tables and twins."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from verify.engine.workers import Workers
from verify.errors import UserError
from verify.figures import Figure, read_number
from verify.formats.views import Shown
from verify.problem.models import Place, Section
from verify.results.twins import Measurements
from verify.saved import Saved, name_of, read_output
from verify.studies.compare.tables import Flaw, Reader, Seen
from verify.table import Value
from verify.text import Text

Status = Literal["fine", "different", "incomplete", "unreadable"]
_TWINS_FOR_A_RANGE = 16  # fewer would show a range too narrow to mean much


class Judged(NamedTuple):
    seen: Seen
    figure: Figure

    @property
    def moves(self) -> bool:
        return len(set(map(self.seen.place.column.show, self.figure.runs))) > 1


class Explanation(NamedTuple):
    """A changed setting that gives the figures of these sections, or with None, that none does."""

    setting: str | None
    sections: list[Section]


@dataclass(frozen=True)
class Submission:
    """One file. `status` is `fine` only if every figure is there, and equal or explained."""

    name: str
    sections: Sequence[Section] = ()  # that it should have
    figures: list[Judged] = field(default_factory=list)
    flaws: list[Flaw] = field(default_factory=list)
    error: Text | None = None
    explanation: Explanation | None = None

    @property
    def different(self) -> list[Judged]:
        return [each for each in self.figures if each.figure.standing == "different"]

    @property
    def stops_after(self) -> Section | None:
        """The last table, where all up to it is right and all after it is missing."""
        if self.status != "incomplete" or not self.figures or any(each.row for each in self.flaws):
            return None
        last = self.figures[-1].seen.place.section
        return (
            last if self.sections.index(last) == len(self.sections) - len(self.flaws) - 1 else None
        )

    @property
    def status(self) -> Status:
        if self.error:
            return "unreadable"
        if self.different or any(flaw.kind != "missing" for flaw in self.flaws):
            return "different"
        return "incomplete" if self.flaws else "fine"


@dataclass(frozen=True, repr=False, eq=False)
class Comparison(Shown):
    """What `verify.compare` returns: a Submission for each of the `files`, in order."""

    files: list[Submission]

    @property
    def passed(self) -> bool:
        return all(each.status == "fine" for each in self.files)


def judge(
    files: Sequence[Saved],
    sections: Sequence[Section],
    encoding: str | None,
    budget: int,
    workers: Workers,
) -> list[Submission]:
    reader, runs = Reader(sections), Measurements()
    found: list[list[Seen | Flaw] | Text] = []
    for file in files:
        try:
            tables = reader.split(read_output(file, encoding), name_of(file))
        except UserError as error:
            found.append(error.lines[0])
            continue
        rows = ((s, line) for s in sections if s in tables for line, _ in reader.rows[s])
        places = [Place(section, cell) for section, line in rows for cell in line.cells]
        runs.extend(dict.fromkeys(places, 0), workers.stage(0, 0.4))
        found.append(list(reader.read(tables, {place: runs.values[place][0] for place in places})))

    def asked(seen: Seen) -> tuple[Place, str]:
        return seen.place, _in_full(seen, runs.values[seen.place][0])

    seen = (s for each in found if isinstance(each, list) for s in each if isinstance(s, Seen))
    printed = dict.fromkeys(map(asked, seen))
    runs.settle(printed, budget, workers.stage(0.4, 0.9))
    moving = (p for p, text in printed if runs.figure(p, text).standing == "round-off")
    runs.extend(dict.fromkeys(moving, min(budget, _TWINS_FOR_A_RANGE)), workers.stage(0.9, 1))
    figures = {each: runs.figure(*each) for each in printed}

    submissions = []
    for file, own in zip(files, found, strict=True):
        if isinstance(own, Text):
            submissions.append(Submission(name_of(file), error=own))
            continue
        # A figure that is printed twice counts once.
        once = {asked(s): s for s in reversed(own) if isinstance(s, Seen)}
        judged = [Judged(each, figures[key]) for key, each in reversed(once.items())]
        judged.sort(key=lambda each: each.seen.line)
        submissions.append(
            Submission(name_of(file), sections, judged, [f for f in own if isinstance(f, Flaw)])
        )
    return submissions


def _in_full(seen: Seen, ours: Value) -> str:
    """With the digits that were published, or else ours: a file cut off at 0.9 is no 0.948750."""
    row, column = seen.place.cell
    published = seen.place.section.settings.published
    like = (each.get(column) for each in (published.get(row, {}), *published.values()))
    model = next(filter(None, like), None) or seen.place.column.show(ours).en
    number, wanted = read_number(seen.printed), read_number(model)
    if number is None or wanted is None:
        return seen.printed
    if "e" in model.lower():
        return f"{number:.{max(len(each.as_tuple().digits) for each in (number, wanted)) - 1}e}"
    return f"{number:.{-min(int(each.as_tuple().exponent) for each in (number, wanted))}f}"
