"""What is wrong with a submission, in words, for every format."""

from collections.abc import Iterator
from typing import NamedTuple

from verify.problem.models import Place, Section
from verify.results.transcript import row_name
from verify.studies.compare import words as say
from verify.studies.compare.submission import Judged, Submission, SubmissionStatus
from verify.studies.shared.ranges import figure_range
from verify.text import Text, joined, phrase

_FLAWS = {"missing": say.MISSING, "moved": say.MOVED, "extra": say.EXTRA}


class Objection(NamedTuple):
    line: int | None  # None for whole tables that are missing
    status: SubmissionStatus
    text: Text


def objections(submission: Submission, brief: bool = False) -> list[Objection]:
    """In the order of the file, and then the tables that it lacks."""
    listed = [
        Objection(judged.seen.line, "different", figure_sentence(judged, brief))
        for judged in submission.different
    ]
    for flaw in submission.flaws:
        if flaw.row and flaw.line:
            text = phrase("{}: {}", _where(flaw.section, flaw.row, flaw.line), _FLAWS[flaw.kind])
            listed.append(
                Objection(flaw.line, "incomplete" if flaw.kind == "missing" else "different", text)
            )
    listed.sort(key=lambda objection: objection.line or 0)

    if absent := [flaw.section.reference for flaw in submission.flaws if not flaw.row]:
        listed.append(Objection(None, "incomplete", say.NO_TABLE.format(sections=joined(absent))))
    return listed


def gist(submission: Submission) -> Text:
    """One line for the whole file."""
    if submission.error:
        return submission.error
    if submission.status == "fine":
        counts = submission.counts
        return say.COUNTS.format(equal=counts["equal"], explained=counts["round-off"])
    if not submission.figures:
        return say.NO_FIGURES
    if submission.stops_after:
        return say.STOPS_AFTER.format(section=submission.stops_after.reference)

    first, *more = objections(submission, brief=True)
    text = say.FROM.format(first=first.text)
    if more:
        text += say.AND_MORE.format(count=len(more))
    if submission.explanation and submission.explanation.setting:
        setting, sections = submission.explanation
        references = joined(section.reference for section in sections)
        text = phrase("{}; {}", text, say.THESE_ARE.format(sections=references, setting=setting))
    return text


def figure_sentence(judged: Judged, brief: bool = False) -> Text:
    place, line, printed = judged.seen
    where = _where(place.section, place.cell.row, line)
    if not brief:
        where = phrase("{}, {}", where, place.column.label)
    ours = place.column.show(judged.figure.runs[0])
    spread = figure_range(judged.figure, place.column)

    if judged.figure.standing == "round-off":
        text = say.EXPLAINED.format(printed=printed, ours=ours, range=spread)
        if not judged.figure.within:
            text += say.JUST_OUTSIDE
    else:
        text = say.WRONG.format(printed=printed, expected=spread if judged.moves else ours)
    return phrase("{}: {}", where, text)


def no_cause_found(submission: Submission) -> Text:
    settings = _settings_behind(submission.different[0].seen.place)
    return say.NOT_FOUND.format(settings=joined(settings))


def _where(section: Section, row: str, line: int) -> Text:
    """The row goes by the label that the file has, if it has one."""
    label = ""
    if printed := section.settings.printed:
        label = printed.rows[row][0].partition("{")[0].strip()
    return say.PLACE.format(
        section=section.reference, line=line, row=label or row_name(section, row)
    )


def _settings_behind(place: Place) -> Iterator[str]:
    setup = place.section.problem.settings
    for name in place.networks:
        recipe = setup.recipe(name)
        yield f"hidden={list(recipe.sizes[1:-1])}"
        yield f"activation={recipe.activation}"
        for key, value in vars(recipe.optimiser).items():
            if key != "l2":
                yield f"{key}={value}"
        yield f"init_seed={recipe.init_seed}"
        yield f"batch_seed={recipe.batch_seed}"
        yield f"datasets.{setup.dataset_of(name)}.seed={recipe.dataset.seed}"
    for key, value in place.section.experiment:
        if key not in ("columns", "networks", "network", "twins"):
            setting = f"sections.{place.section.number}.{key}"
            yield f"{setting}={value}" if isinstance(value, int | float) else setting
