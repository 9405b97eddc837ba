"""A Sweep in every format."""

from collections.abc import Iterator, Sequence

from verify.formats import views
from verify.formats.blocks import Block, Entry, Heading, Note, Tag
from verify.formats.csv_format import Record
from verify.formats.json_format import Json
from verify.formats.views import Detail
from verify.output.run_page import row_record, warnings
from verify.problem.models import Section
from verify.results.transcript import section_heading
from verify.sentences import sweep as say
from verify.studies.sweep import Count, Spread, Sweep, Tally
from verify.table import COUNT, DIVERGED, YES_NO, Cell, Column, Table, Value
from verify.text import Text, joined, phrase

_MOST_POINTS_NAMED = 60


@views.page.register
def _page(sweep: Sweep, detail: Detail) -> Iterator[Block]:
    by_section = sweep.by_section()
    for selection in sweep.selections:
        sections = [each for each in selection.sections if each in by_section]
        yield from [Heading(selection.title)] if sections else []
        for section in sections:
            tallies = by_section[section]
            yield section_heading(section)
            if detail != "quiet":
                same = all(s.low == s.high for tally in tallies for s in tally.cells.values())
                note = (say.SAME if same else say.MEAN).format(seeds=sweep.seeds)
                yield from [Note(note)] if sweep.seeds else []
                yield _table(sweep, tallies)
            yield from (_claim(sweep, tallies, name) for name in section.settings.claims)
    yield from warnings(sweep.left_out, {})


def _table(sweep: Sweep, tallies: Sequence[Tally]) -> Table:
    """In a grid a row goes by its name, since the varied settings may belie its label."""
    columns = {f"{key}=": Column(Text.of(key), "") for key in sweep.axes}
    rows: dict[str, Text] = {}
    cells: dict[str, dict[str, Value]] = {}
    for tally, row in sweep.lines(tallies):
        line = str(len(rows))
        rows[line] = Text.of(row) if sweep.axes else tally.shape.rows[row]
        cells[line] = {
            f"{key}=": say.OWN if value is None else Text.of(value)
            for key, value in sweep.settings_of(tally, row).items()
        }
        for name, column in tally.shape.columns.items():
            if spread := tally.cells.get(Cell(row, name)):
                columns[name], cells[line][name] = column, _summary(spread, column, tally.runs)
    order = [*(f"{key}=" for key in sweep.axes), *(c for t in tallies for c in t.shape.columns)]
    return Table(
        tallies[0].shape.corner, {c: columns[c] for c in order if c in columns}, rows, cells
    )


def _summary(spread: Spread, column: Column, runs: int) -> Text:
    if not spread.count:
        return DIVERGED
    if spread.low == spread.high:
        text = column.show(spread.low)
    elif column.style == YES_NO:
        text = say.YES_SHARE.format(percent=round(100 * spread.mean))
    else:
        show = Column(column.label, ".1f" if column.style == COUNT else column.style).show
        text = phrase("{} ({})", show(spread.mean), show(spread.deviation))
    lost = runs - spread.count
    return say.RUNS_LEFT_OUT.format(figure=text, count=lost) if lost else text


def _claim(sweep: Sweep, tallies: Sequence[Tally], name: str) -> Entry:
    claim = tallies[0].section.settings.claims[name]
    count = sum((tally.claims[name] for tally in tallies), Count())
    details = []
    if not sweep.axes:
        low, high = (f"{limit:.3f}" for limit in count.interval)
        details.append(say.INTERVAL.format(low=low, high=high))
    elif 0 < count.held < count.runs and len(tallies) <= _MOST_POINTS_NAMED:
        points = (_point(sweep, tally, name) for tally in tallies if tally.claims[name].held)
        details.append(say.HELD_AT.format(points=joined(points, "; ")))
    if undecided := count.verdicts["undecided"]:
        details.append(say.UNDECIDED.format(count=undecided))
    if claim.correction and (refuted := count.verdicts["refuted"]):
        says = claim.correction.says
        details.append(say.CORRECTED.format(held=count.corrected, runs=refuted, says=says))
    word = say.HELD.format(held=count.held, runs=count.runs)
    tag = Tag(word, "good" if count.held == count.runs else "warning")
    return Entry(tag, phrase("{}: {}", name, claim.says), details)


def _point(sweep: Sweep, tally: Tally, claim: str) -> str:
    settings = " ".join(f"{key}={value}" for key, value in sweep.settings(tally.point).items())
    return f"{settings} ({tally.claims[claim].held}/{tally.runs})" if sweep.seeds else settings


@views.records.register
def _records(sweep: Sweep) -> Iterator[Record]:
    for section, tallies in sweep.by_section().items():
        for tally, row in sweep.lines(tallies):
            held = {f"claim {name} held": count.held for name, count in tally.claims.items()}
            place = row_record(section, row, tally.shape.rows[row])
            yield {**place, **sweep.settings_of(tally, row), **sweep.numbers(tally, row), **held}


@views.data.register
def _data(sweep: Sweep) -> Json:
    sections = [
        {
            **place_data(tally.section),
            "settings": sweep.settings(tally.point),
            "spared": dict(tally.spared),
            "cells": {str(cell): spread_data(spread) for cell, spread in tally.cells.items()},
            "claims": {name: count_data(count) for name, count in tally.claims.items()},
        }
        for tally in sweep.tallies
    ]
    return {"sections": sections, "left_out": sweep.left_out}


def place_data(section: Section) -> Json:
    return {"problem": section.problem.name, "section": section.number}


def count_data(count: Count) -> Json:
    return {
        "runs": count.runs,
        "held": count.held,
        "undecided": count.verdicts["undecided"],
        "corrected": count.corrected,
        "interval": list(count.interval),
    }


def spread_data(spread: Spread) -> Json:
    figures = {
        "mean": spread.mean,
        "deviation": spread.deviation,
        "low": spread.low,
        "high": spread.high,
    }
    return {"runs": spread.count, **(figures if spread.count else dict.fromkeys(figures))}
