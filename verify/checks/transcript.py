"""A result as blocks. Goldens hold them in Korean, so their wording is a stored format."""

from verify.checks.claims import Judgement, Ruling, Verdict
from verify.checks.results import Result
from verify.config.problem import Section
from verify.document import Block, Entry, Heading, Note, Tag
from verify.text import Text, phrase

RULINGS: dict[Ruling, Tag] = {
    "holds": Tag(Text("참", "holds"), "good"),
    "refuted": Tag(Text("거짓", "refuted"), "warning"),
    "undecided": Tag(Text("판정 불가", "undecided"), "warning"),
}
CORRECTED = Text("정정", "corrected")
_SHORT_CHECK = 44  # characters; a longer check gets its figures on a line of their own


def section_heading(section: Section) -> Heading:
    settings = section.settings
    return Heading(phrase("{}. {}", settings.number, settings.title or settings.kind), level=2)


def section_blocks(result: Result) -> list[Block]:
    note = result.section.settings.note
    entries = map(claim_entry, result.verdicts)
    return [
        section_heading(result.section),
        *([Note(note)] if note else []),
        result.table,
        *entries,
    ]


def claim_entry(verdict: Verdict) -> Entry:
    text = phrase("{}: {}", verdict.name, verdict.claim.says)
    if verdict.claim.where:
        text = phrase("{} ({})", text, verdict.claim.where)
    details = evidence(verdict.judgement)
    if verdict.correction:
        details += corrected(verdict.correction)
    return Entry(RULINGS[verdict.ruling], text, details)


def corrected(correction: Judgement) -> list[Text]:
    ruling = RULINGS[correction.ruling].word
    return [
        phrase("{} [{}] {}", CORRECTED, ruling, correction.statement.says),
        *evidence(correction),
    ]


def evidence(judgement: Judgement) -> list[Text]:
    check = judgement.statement.check.source
    if len(check) <= _SHORT_CHECK:
        return [phrase("{} => {}", check, judgement.figures)]
    return [Text.same(check), phrase("=> {}", judgement.figures)]
