"""The pages of `run`, `update`, `try` and `list`."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace

from verify.checks.diff import Difference
from verify.checks.outcomes import Outcome, Run, Status
from verify.checks.transcript import section_blocks
from verify.config.targets import Selection
from verify.document import Block, Entry, Heading, Tag
from verify.table import Table
from verify.text import Text, composed, joined, phrase

STATUSES: dict[Status, Tag] = {
    "match": Tag(Text("일치", "match"), "good"),
    "changed": Tag(Text("다름", "CHANGED"), "bad"),
    "missing": Tag(Text("골든 없음", "NO GOLDEN"), "bad"),
}
_ORPHAN = Tag(Text("설정 없음", "NO CONFIG"), "bad")
_MOVED = Tag(Text("달라짐", "moved"), "warning")
_ABSENT = Text("(없음)", "(none)")
_VERDICTS = Heading(Text("골든과 비교", "Against the goldens"))


def run_page(run: Run, quiet: bool = False) -> Iterator[Block]:
    if not quiet:
        for outcome in run.outcomes:
            yield from problem_blocks(outcome)
        yield _VERDICTS
    yield from verdicts(run)


def problem_blocks(outcome: Outcome) -> Iterator[Block]:
    yield Heading(outcome.selection.title)
    for result in outcome.results:
        yield from section_blocks(result)


def verdicts(run: Run) -> Iterator[Entry]:
    for outcome in run.outcomes:
        entry = status_entry(outcome)
        if outcome.status != "match":
            entry = replace(entry, details=[*entry.details, acceptance(run, outcome)])
        yield entry
    yield from orphan_entries(run)


def orphan_entries(run: Run) -> Iterator[Entry]:
    advice = Text("설정 파일을 되살리거나 이 골든을 지우세요.", "Restore its config, or delete it.")
    return (Entry(_ORPHAN, Text.same(f"golden/{composed(p.name)}"), [advice]) for p in run.orphans)


def status_entry(outcome: Outcome) -> Entry:
    name = " ".join(outcome.selection.targets)
    rulings = [verdict.ruling for result in outcome.results for verdict in result.verdicts]
    counts = Text("{}: 주장 {}개 중 참 {}, 거짓 {}", "{}: claims {}, holding {}, refuted {}")
    text = counts.format(name, len(rulings), rulings.count("holds"), rulings.count("refuted"))
    if undecided := rulings.count("undecided"):
        text = Text("{}, 판정 불가 {}", "{}, undecided {}").format(text, undecided)
    details = [describe(outcome, each) for each in outcome.differences or ()]
    return Entry(STATUSES[outcome.status], text if rulings else Text.same(name), details)


def acceptance(run: Run, outcome: Outcome) -> Text:
    words = [
        "verify239",
        "update",
        *(["--root", str(run.root)] if run.root else []),
        *outcome.selection.targets,
    ]
    command = " ".join(word if word.isalnum() else shlex.quote(word) for word in words)
    return Text("받아들이려면: {}", "To accept: {}").format(command)


def describe(outcome: Outcome, difference: Difference) -> Text:
    name, d = outcome.selection.source.name, difference
    places = [Text.same(name if d.section is None else f"{name}.{d.section}")]
    if d.row:
        places.append(Text("행 '{}'", "row '{}'").format(d.row))
    if d.column:
        places.append(Text("열 '{}'", "column '{}'").format(d.column))
    if d.claim and d.expected and d.actual:
        places.append(Text("주장 {}의 판정이 뒤집힘", "claim {} FLIPS").format(d.claim))
    elif d.claim:
        places.append(Text("주장 {}", "claim {}").format(d.claim))
    if d.kind == "line":
        places.append(Text("{}번째 줄", "line {}").format(d.line))
        if d.expected and d.actual and d.expected.ko.split() == d.actual.ko.split():
            return Text("{}: 공백만 다름", "{}: only the spacing differs").format(joined(places))
    wording = Text("{}: 골든 {}, 이번 {}", "{}: expected {}, actual {}")
    return wording.format(joined(places), d.expected or _ABSENT, d.actual or _ABSENT)


def try_page(run: Run, quiet: bool = False) -> Iterator[Block]:
    for outcome in () if quiet else run.outcomes:
        yield Heading(outcome.selection.title)
        for result in outcome.results:
            moved = outcome.differences_in(result.section.number)
            yield from section_blocks(replace(result, table=_marked(result.table, moved)))
    yield _VERDICTS
    for outcome in run.outcomes:
        entry = status_entry(outcome)
        yield replace(entry, tag=_MOVED) if outcome.status == "changed" else entry


def list_page(selections: Sequence[Selection]) -> Iterator[Block]:
    headings = [Text("대상", "target"), Text("종류", "kind"), Text("제목", "title")]
    lines = []
    for selection in selections:
        name = selection.source.name
        lines.append([Text.same(name), Text.same(""), selection.title])
        for section in selection.sections:
            target, kind = Text.same(f"{name}.{section.number}"), Text.same(section.settings.kind)
            lines.append([target, kind, section.settings.title or kind])
    yield Table.of_words(headings, lines)


def _marked(table: Table, differences: list[Difference]) -> Table:
    """Each cell that moved reads `golden -> now`."""
    cells = {row: dict(values) for row, values in table.cells.items()}
    for each in differences:
        if each.cell and each.cell.column:
            change = phrase("{} -> {}", each.expected or _ABSENT, each.actual)
            cells[each.cell.row][each.cell.column] = change
    return replace(table, cells=cells)
