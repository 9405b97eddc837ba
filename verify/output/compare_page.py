"""A Comparison in every format."""

from collections import Counter
from collections.abc import Iterator

from verify.formats import views
from verify.formats.blocks import Block, Case, Entry, Note, Tag
from verify.formats.csv_format import Record
from verify.formats.json_format import Json
from verify.formats.views import Detail
from verify.output.audit_page import figure_range
from verify.output.sweep_page import place_data
from verify.problem.models import Place, Section
from verify.results.transcript import row_name
from verify.sentences import compare as say
from verify.studies.compare.judging import Comparison, Judged, Status, Submission
from verify.studies.compare.tables import Flaw
from verify.table import Table
from verify.text import Text, joined, phrase

_STATUSES: dict[Status, Tag] = {
    "fine": Tag(say.FINE, "good"),
    "different": Tag(say.DIFFERENT, "bad"),
    "incomplete": Tag(say.INCOMPLETE, "bad"),
    "unreadable": Tag(say.UNREADABLE, "bad"),
}
_FLAWS = {"missing": say.MISSING, "moved": say.MOVED, "extra": say.EXTRA}


@views.page.register
def _page(comparison: Comparison, detail: Detail) -> Iterator[Block]:
    files = comparison.files
    if len(files) == 1 or detail == "verbose":
        for each in files:
            yield from _details(each) if detail != "quiet" else ()
            hint = each.different and not each.explanation and detail != "quiet"
            text = phrase("{}: {}", each.name, _gist(each))
            yield Entry(_STATUSES[each.status], text, [say.TRY_EXPLAIN] if hint else [])
    else:
        shown = [each for each in files if detail != "quiet" or each.status != "fine"]
        lines = [[each.name, _STATUSES[each.status].word, _gist(each)] for each in shown]
        yield from [Table.of_words(say.HEADINGS, lines)] if lines else []
    if len(files) > 1:
        counts = Counter(each.status for each in files)
        statuses = (
            phrase("{} {}", tag.word, counts[s]) for s, tag in _STATUSES.items() if counts[s]
        )
        yield Note(say.FILES.format(count=len(files), statuses=joined(statuses)))


def _details(submission: Submission) -> Iterator[Block]:
    explained = [each for each in submission.figures if each.figure.standing == "round-off"]
    yield from (Entry(Tag(say.ROUND_OFF, "good"), _figure(each)) for each in explained)
    yield from [Note(say.NO_MISTAKE)] if explained else []
    if submission.figures:
        yield from (Entry(_STATUSES[status], text) for status, text in _faults(submission))
    if submission.explanation and not submission.explanation.setting:
        yield Entry(Tag(say.CAUSE, "warning"), _cause(submission))


def _faults(submission: Submission, brief: bool = False) -> list[tuple[Status, Text]]:
    """In the order of the file, and then the tables that it lacks."""
    found: list[tuple[int, Status, Text]] = [
        (each.seen.line, "different", _figure(each, brief)) for each in submission.different
    ]
    for flaw in submission.flaws:
        if flaw.row and flaw.line:
            text = phrase("{}: {}", _place(flaw.section, flaw.row, flaw.line), _FLAWS[flaw.kind])
            found.append((flaw.line, "incomplete" if flaw.kind == "missing" else "different", text))
    faults = [(status, text) for _, status, text in sorted(found, key=lambda each: each[0])]
    absent = [flaw.section.reference for flaw in submission.flaws if not flaw.row]
    return (
        [*faults, ("incomplete", say.NO_TABLE.format(sections=joined(absent)))]
        if absent
        else faults
    )


def _gist(submission: Submission) -> Text:
    if submission.error:
        return submission.error
    if submission.status == "fine":
        counts = _counts(submission)
        return say.COUNTS.format(equal=counts["equal"], explained=counts["round-off"])
    if not submission.figures:
        return say.NO_FIGURES
    if submission.stops_after:
        return say.STOPS_AFTER.format(section=submission.stops_after.reference)
    (_, first), *more = _faults(submission, brief=True)
    gist = say.FROM.format(first=first) + (say.AND_MORE.format(count=len(more)) if more else "")
    found = submission.explanation and submission.explanation.setting
    return phrase("{}; {}", gist, _cause(submission)) if found else gist


def _counts(submission: Submission) -> Counter[str]:
    return Counter(each.figure.standing for each in submission.figures)


def _place(section: Section, row: str, line: int) -> Text:
    """The row goes by the label that the file has, if it has one."""
    typed = section.settings.printed.rows[row][0] if section.settings.printed else "{"
    label = typed.partition("{")[0].strip() or row_name(section, row)
    return say.PLACE.format(section=section.reference, line=line, row=label)


def _figure(judged: Judged, brief: bool = False) -> Text:
    (place, line, printed), figure = judged
    where = _place(place.section, place.cell.row, line)
    where = where if brief else phrase("{}, {}", where, place.column.label)
    ours, spread = place.column.show(figure.runs[0]), figure_range(figure, place.column)
    if figure.standing == "round-off":
        text = say.EXPLAINED.format(printed=printed, ours=ours, range=spread)
        return phrase("{}: {}{}", where, text, "" if figure.within else say.JUST_OUTSIDE)
    return phrase(
        "{}: {}",
        where,
        say.WRONG.format(printed=printed, expected=spread if judged.moves else ours),
    )


def _cause(submission: Submission) -> Text:
    assert submission.explanation
    setting, sections = submission.explanation
    if setting:
        return say.THESE_ARE.format(sections=joined(s.reference for s in sections), setting=setting)
    return say.NOT_FOUND.format(settings=joined(_feeding(submission.different[0].seen.place)))


def _feeding(place: Place) -> Iterator[str]:
    setup = place.section.problem.settings
    for name in place.networks:
        recipe, dataset = setup.recipe(name), setup.dataset_of(name)
        yield from (f"hidden={list(recipe.sizes[1:-1])}", f"activation={recipe.activation}")
        yield from (
            f"{key}={value}" for key, value in vars(recipe.optimiser).items() if key != "l2"
        )
        yield from (f"init_seed={recipe.init_seed}", f"batch_seed={recipe.batch_seed}")
        yield f"datasets.{dataset}.seed={recipe.dataset.seed}"
    for key, value in place.section.experiment:
        if key not in ("columns", "networks", "network", "twins"):
            yield f"sections.{place.section.number}.{key}" + f"={value}" * isinstance(
                value, int | float
            )


@views.records.register
def _records(comparison: Comparison) -> Iterator[Record]:
    for each in comparison.files:
        counts = {
            standing: _counts(each)[standing] for standing in ("equal", "round-off", "different")
        }
        yield {"file": each.name, "status": each.status, **counts, "detail": _gist(each)}


@views.cases.register
def _cases(comparison: Comparison) -> Iterator[Case]:
    for each in comparison.files:
        failures = (
            [] if each.status == "fine" else [_gist(each), *(text for _, text in _faults(each))]
        )
        yield Case("compare", Text.of(each.name), failures, crashed=bool(each.error))


@views.data.register
def _data(comparison: Comparison) -> Json:
    return {"passed": comparison.passed, "files": list(map(_submission_data, comparison.files))}


def _submission_data(submission: Submission) -> Json:
    def figure(judged: Judged) -> Json:
        (place, line, printed), own = judged
        spread = {"runs": len(own.runs), "range": own.range and list(own.range)}
        return {
            **place_data(place.section),
            "cell": str(place.cell),
            "line": line,
            "printed": printed,
            "ours": own.runs[0],
            "standing": own.standing,
            **(spread if judged.moves else dict.fromkeys(spread)),
        }

    def flaw(each: Flaw) -> Json:
        return {**place_data(each.section), "kind": each.kind, "row": each.row, "line": each.line}

    explanation = submission.explanation
    return {
        "file": submission.name,
        "status": submission.status,
        "detail": _gist(submission),
        "figures": list(map(figure, submission.figures)),
        "flaws": list(map(flaw, submission.flaws)),
        "explanation": explanation
        and {"setting": explanation.setting, "sections": [s.name for s in explanation.sections]},
    }
