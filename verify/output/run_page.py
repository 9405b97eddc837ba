"""A Run in every format."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from verify.formats import views
from verify.formats.blocks import Annotation, Block, Case, Entry, Heading, Tag
from verify.formats.csv_format import Record
from verify.formats.json_format import Json
from verify.formats.views import Detail
from verify.output.changes import describe, marked
from verify.output.summary import MOVED, ORPHAN, STATUSES, acceptance, orphan_name, summary
from verify.problem.models import Section
from verify.problem.targets import Selection
from verify.results.claims import Finding
from verify.results.result import Result
from verify.results.transcript import claim_entry, section_blocks, section_heading
from verify.sentences import run as say
from verify.snapshot.golden import title_blocks
from verify.studies.run import Outcome, Run, not_holding
from verify.table import Cell, Table
from verify.text import Text, composed, joined, phrase


@views.page.register
def _page(run: Run, detail: Detail) -> Iterator[Block]:
    for outcome in run.outcomes:
        yield from outcome_blocks(outcome, detail, run.tried)
    yield from summary(run)


def outcome_blocks(outcome: Outcome, detail: Detail, tried: bool = False) -> Iterator[Block]:
    """Where nothing differs, this is the golden. `quiet` keeps only what differs."""
    selection, tag = outcome.selection, MOVED if tried else STATUSES["changed"]
    name = selection.source.name
    if detail != "quiet":
        yield from [Heading(selection.title)] if tried else title_blocks(selection)
    for result in outcome.results:
        found = outcome.differences_in(result)
        cells = sum(bool(each.cell) for each in found)
        table = marked(result.table, found) if cells else result.table
        if detail != "quiet":
            blocks = section_blocks(result, detail == "verbose")
            yield from (table if block is result.table else block for block in blocks)
        elif cells:
            yield from (
                Heading(phrase("{} {}", result.section.name, result.section.title), 2),
                table,
            )
        if found:
            text = say.CELLS_CHANGED if cells else Text.of("{name}")
            others = [describe(name, each) for each in found if not each.cell]
            yield Entry(tag, text.format(name=result.section.name, count=cells), others)
    if others := [describe(name, each) for each in outcome.other_differences]:
        yield Entry(tag, Text.of(name), others)
    yield from warnings(selection.left_out.values(), {name: outcome.unlisted})


def warnings(left_out: Iterable[Text], unlisted: Mapping[str, list[str]]) -> Iterator[Entry]:
    """Sections that an override made impossible, and chaotic networks that `twins` lacks."""
    yield from (Entry(Tag(say.LEFT_OUT, "warning"), why) for why in left_out)
    for problem, networks in unlisted.items():
        if networks:
            text = say.UNLISTED.format(problem=problem, networks=joined(networks))
            yield Entry(Tag(say.CHAOTIC, "warning"), text)


def pending_blocks(outcome: Outcome) -> Iterator[Block]:
    """What `update` is about to record."""
    return outcome_blocks(outcome, "normal" if outcome.status == "missing" else "quiet")


def updated_blocks(run: Run, already_shown: bool) -> Iterator[Block]:
    for outcome in run.outcomes:
        yield from () if already_shown and outcome.stale else pending_blocks(outcome)
        written = outcome.selection.source.golden in run.written
        tag = Tag(say.WROTE, "good") if written else STATUSES[outcome.status]
        yield Entry(tag, joined(outcome.selection.targets))
    yield from (Entry(ORPHAN, Text.of(orphan_name(path)), [say.RESTORE]) for path in run.orphans)


def listing(selections: Sequence[Selection]) -> Table:
    lines: list[list[object]] = []
    for selection in selections:
        lines.append([selection.source.name, "", selection.title])
        lines += ([each.name, each.settings.kind, each.title] for each in selection.sections)
    return Table.of_words(say.LIST_HEADINGS, lines)


@views.data.register
def _data(run: Run) -> Json:
    return {
        "passed": run.passed,
        "problems": [_problem(outcome) for outcome in run.outcomes],
        "orphans": [composed(path.name) for path in run.orphans],
    }


def _problem(outcome: Outcome) -> Json:
    return {
        "name": outcome.selection.source.name,
        "title": outcome.selection.title,
        "status": outcome.status,
        "sections": [_section(result) for result in outcome.results],
        "differences": [
            {**vars(each), "line": each.line or None, "cell": each.cell and str(each.cell)}
            for each in outcome.differences or ()
        ],
        "chaotic": outcome.unlisted,
        "left_out": [{"section": n, "why": why} for n, why in outcome.selection.left_out.items()],
    }


def _section(result: Result) -> Json:
    settings, table = result.section.settings, result.table
    return {
        "number": settings.number,
        "kind": settings.kind,
        "title": settings.title,
        "columns": {name: column.label for name, column in table.columns.items()},
        "rows": dict(table.rows),
        "cells": dict(table.cells),
        "moving": sorted(map(str, table.moving)),
        "claims": {name: claim_data(result, name) for name in result.claims},
    }


def claim_data(result: Result, name: str) -> Json:
    def statement(finding: Finding) -> Json:
        return {
            "says": finding.says,
            "verdict": finding.verdict,
            "scope": finding.statement.scope,
            "twins": {"runs": len(finding.verdicts), "held": finding.verdicts.count("holds")},
            "check": finding.statement.check.source,
            "values": finding.values,
        }

    finding, claim = result.claims[name], result.section.settings.claims[name]
    correction = finding.correction and statement(finding.correction)
    return {
        **statement(finding),
        "role": claim.role,
        "where": claim.where,
        "correction": correction,
    }


@views.records.register
def _records(run: Run) -> Iterator[Record]:
    for result in run.results:
        table = result.table
        verdicts = {f"claim {name}": finding.verdict for name, finding in result.claims.items()}
        for row, label in table.rows.items():
            moving = [name for name in table.columns if Cell(row, name) in table.moving]
            marks = {"moves with round-off": " ".join(moving)}
            yield {
                **row_record(result.section, row, label),
                **table.cells[row],
                **marks,
                **verdicts,
            }


def row_record(section: Section, row: str, label: Text) -> Record:
    """These keys have spaces, which no column's name can."""
    return {"section name": section.name, "row name": row, "row label": label}


@views.cases.register
def _cases(run: Run) -> Iterator[Case]:
    for outcome in run.outcomes:
        suite, accept = outcome.selection.source.name, acceptance(run, [outcome])
        for result in outcome.results:
            failures = [describe(suite, each) for each in outcome.differences_in(result)]
            failures += [say.MISSING] if outcome.status == "missing" else []
            failures += [accept] if failures else []
            failures += _not_holding(result) if run.strict else []
            yield Case(
                suite, section_heading(result.section).text, failures, section_blocks(result)
            )
        if rest := outcome.other_differences:
            yield Case(
                suite, Text.of("golden"), [*(describe(suite, each) for each in rest), accept]
            )
    yield from (Case("golden/", Text.of(orphan_name(path)), [say.RESTORE]) for path in run.orphans)


@views.annotations.register
def _annotations(run: Run) -> Iterator[list[Annotation]]:
    for outcome in run.outcomes:
        source, accept = outcome.selection.source, acceptance(run, [outcome])
        if outcome.status == "missing":
            yield [Annotation(source.config, 1, phrase("{}. {}", say.MISSING, accept))]
        for found in (*map(outcome.differences_in, outcome.results), outcome.other_differences):
            messages = ((d.line, phrase("{}. {}", describe(source.name, d), accept)) for d in found)
            yield [Annotation(source.golden or source.config, *each) for each in messages]
        for result in outcome.results if run.strict else ():
            yield [Annotation(source.config, 1, message) for message in _not_holding(result)]
    for path in run.orphans:
        yield [Annotation(path, 1, phrase("[{}] {}", ORPHAN.word, say.RESTORE))]


def _not_holding(result: Result) -> list[Text]:
    entries = (claim_entry(result, name) for name in not_holding(result))
    return [phrase("{} [{}] {}", result.section.name, e.tag.word, e.text) for e in entries]
