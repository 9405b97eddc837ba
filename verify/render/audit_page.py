"""The page of `audit`: the printed figures beside ours, the errata, and what cannot be checked."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import get_args

from verify.checks.audit import Figure, SectionAudit, Standing
from verify.checks.claims import Verdict
from verify.checks.errata import Erratum, errata, unchecked
from verify.checks.transcript import corrected
from verify.config.problem import Severity
from verify.document import Block, Entry, Heading, Note, Tag
from verify.table import Cell, Table
from verify.text import Text, joined, phrase

_STANDINGS: dict[Standing, Text] = {
    "reproduced": Text("재현됨", "reproduced"),
    "round-off": Text("반올림 오차에 좌우됨", "round-off dependent"),
    "different": Text("다름", "DIFFERENT"),
}
_SEVERITIES: dict[Severity, Tag] = {
    "high": Tag(Text("중대", "serious"), "bad"),
    "medium": Tag(Text("보통", "moderate"), "warning"),
    "low": Tag(Text("경미", "minor"), "warning"),
}
_UNCHECKED = Tag(Text("확인 불가", "unchecked"), "warning")
_HEADINGS = [
    Text("절", "section"),
    Text("행", "row"),
    Text("열", "column"),
    Text("강의 값", "published"),
    Text("계산한 값", "ours"),
    Text("판정", "standing"),
]


def audit_page(audits: Sequence[SectionAudit], quiet: bool = False) -> Iterator[Block]:
    yield Heading(Text("강의에 실린 수치", "Published figures"))
    figures = [figure for audit in audits for figure in audit.figures]
    counts = (
        phrase("{} {}", _STANDINGS[standing], sum(f.standing == standing for f in figures))
        for standing in get_args(Standing)
    )
    yield Note(Text("모두 {}개: {}", "{} in all: {}").format(len(figures), joined(counts)))
    for selection, own in groupby(audits, key=lambda audit: audit.result.job.selection):
        lines = [_line(audit, figure) for audit in own for figure in audit.figures]
        if lines and not quiet:
            yield Heading(selection.title, level=2)
            yield Table.of_words(_HEADINGS, lines)

    yield Heading(Text("정오표", "Errata"))
    yield from map(_entry, found := errata(audits))
    if not found:
        yield Note(Text("없음", "None"))
    if statements := unchecked(audits):
        yield Heading(Text("확인할 수 없는 진술", "Statements that cannot be checked"))
        for name, each in statements:
            yield Entry(_UNCHECKED, _cited(name, each.where, each.says), [each.why])


def figure_standing(audit: SectionAudit, figure: Figure) -> Text:
    standing = _STANDINGS[figure.standing]
    if figure.recorded:
        standing = Text("{}(다르다고 기록됨)", "{} (recorded as different)").format(standing)
    if not figure.spread:
        return standing
    show = audit.result.table.columns[figure.cell.column].show
    side = Text("안", "inside") if figure.within else Text("밖", "OUTSIDE")
    wording = Text(
        "{0}: {1}회에서 {2} ~ {3}, 강의 값은 범위 {4}",
        "{0}: {2} to {3} in {1} runs, published value {4}",
    )
    return wording.format(
        standing, audit.tally.runs, show(figure.spread.low), show(figure.spread.high), side
    )


def figure_sentence(audit: SectionAudit, figure: Figure) -> Text:
    return Text("{2}: 강의 값 {3}, 계산한 값 {4}. {5}", "{2}: published {3}, ours {4}. {5}").format(
        *_line(audit, figure)
    )


def flip_warning(audit: SectionAudit, verdict: Verdict) -> Text:
    return Text(
        "반올림 오차에 따라 뒤집힌다. 초기 가중치를 1 ulp씩 바꾼 {1}회 중 {0}회만 참이다.",
        "It flips with round-off, and holds in {} of {} runs that start one ulp apart.",
    ).format(audit.tally.claims[verdict.name]["holds"], audit.tally.runs)


def _line(audit: SectionAudit, figure: Figure) -> list[Text]:
    table, cell = audit.result.table, figure.cell
    return [
        Text.same(audit.result.section.number),
        table.rows[cell.row],
        table.columns[cell.column].label,
        Text.same(figure.published),
        table.show(cell),
        figure_standing(audit, figure),
    ]


def _entry(erratum: Erratum) -> Entry:
    audit, subject, tag = erratum.audit, erratum.subject, _SEVERITIES[erratum.severity]
    name = audit.result.job.name
    if isinstance(subject, Verdict):
        claim = subject.claim
        return Entry(tag, _cited(name, claim.where, claim.says), list(_objections(audit, subject)))
    wording = Text(
        "'{}' 행의 수치는 그대로 재현되지 않는다.",
        "The figures in row '{}' do not reproduce as printed.",
    )
    text = _cited(name, None, wording.format(audit.result.table.rows[subject[0].cell.row]))
    return Entry(tag, text, [figure_sentence(audit, figure) for figure in subject])


def _objections(audit: SectionAudit, verdict: Verdict) -> Iterator[Text]:
    if audit.flips(verdict):
        yield flip_warning(audit, verdict)
    deciding = verdict.judgement
    if verdict.correction and verdict.correction.ruling == "holds":
        deciding = verdict.correction
        yield Text("정정: {}", "Correction: {}").format(deciding.statement.says)
    elif verdict.correction:
        yield from corrected(verdict.correction)
    elif verdict.claim.correction:  # it holds in this run, but not in all
        yield Text("거짓인 실행에서는: {}", "Where it fails: {}").format(
            verdict.claim.correction.says
        )
    yield _grounds(audit.result.table, deciding.statement.check.cells)


def _grounds(table: Table, cells: Sequence[Cell]) -> Text:
    """The cells by their labels, for readers who have never seen the config."""
    rows: dict[str, list[Text]] = {}
    for cell in cells:
        figure = phrase("{} = {}", table.columns[cell.column].label, table.show(cell))
        rows.setdefault(cell.row, []).append(figure)
    by_row = (phrase("{} ({})", _row(table, row), joined(each)) for row, each in rows.items())
    return Text("근거: {}", "Evidence: {}").format(joined(by_row, "; "))


def _row(table: Table, row: str) -> Text:
    label = table.rows[row]
    return phrase("{} {}", table.corner, label) if label.en[:1].isdigit() else label


def _cited(name: str, where: Text | None, says: Text) -> Text:
    return phrase("{}: {} ({})", where, says, name) if where else phrase("{}: {}", name, says)
