"""The page of `sweep`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from verify.checks.sweep import Spread, Tally, wilson_interval
from verify.checks.transcript import section_heading
from verify.document import Block, Entry, Heading, Note, Tag
from verify.table import COUNT, DIVERGED, YES_NO, Column, Table, Value
from verify.text import Text, phrase


def sweep_page(tallies: Sequence[Tally]) -> Iterator[Block]:
    for selection, own in groupby(tallies, key=lambda tally: tally.job.selection):
        yield Heading(selection.title)
        for tally in own:
            yield section_heading(tally.job.section)
            wording = Text("시드 {}개의 평균 (표준편차)", "Mean (standard deviation) over {} seeds")
            if all(spread.low == spread.high for spread in tally.cells.values()):
                wording = Text("시드 {}개에서 모든 값이 같다", "The same on all {} seeds")
            yield Note(wording.format(tally.runs))
            yield _table(tally)
            yield from (_claim(tally, name) for name in tally.claims)


def _table(tally: Tally) -> Table:
    section = tally.job.section
    cells: dict[str, dict[str, Value]] = {}
    for (row, name), spread in tally.cells.items():
        cells.setdefault(row, {})[name] = _summary(spread, section.columns[name], tally.runs)
    used = {cell.column for cell in tally.cells}
    columns = {name: column for name, column in section.columns.items() if name in used}
    return replace(section.table(cells), columns=columns)


def _summary(spread: Spread, column: Column, runs: int) -> Text:
    if not spread.count:
        return DIVERGED
    if spread.low == spread.high:
        text = column.show(spread.low)
    elif column.style == YES_NO:
        text = Text("예 {}%", "yes {}%").format(round(100 * spread.mean))
    else:
        show = Column(column.label, ".1f" if column.style == COUNT else column.style).show
        text = phrase("{} ({})", show(spread.mean), show(spread.deviation))
    if spread.count < runs:
        return Text("{}, {}회 제외", "{}, {} runs left out").format(text, runs - spread.count)
    return text


def _claim(tally: Tally, name: str) -> Entry:
    claim, rulings = tally.job.section.settings.claims[name], tally.claims[name]
    limits = (f"{limit:.3f}" for limit in wilson_interval(rulings["holds"], tally.runs))
    details = [Text("95% 윌슨 구간 {} ~ {}", "95% Wilson interval {} to {}").format(*limits)]
    if rulings["undecided"]:
        details.append(Text("판정 불가 {}회", "undecided in {}").format(rulings["undecided"]))
    if claim.correction and rulings["refuted"]:
        wording = Text("정정 [{1}회 중 {0}회 참] {2}", "corrected [held in {} of {}] {}")
        details.append(
            wording.format(tally.corrected[name], rulings["refuted"], claim.correction.says)
        )
    word = Text("{1}회 중 {0}회 참", "held in {} of {}").format(rulings["holds"], tally.runs)
    tag = Tag(word, "good" if rulings["holds"] == tally.runs else "warning")
    return Entry(tag, phrase("{}: {}", name, claim.says), details)
