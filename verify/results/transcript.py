"""A result as blocks: the one place that puts a claim into words."""

from collections import Counter
from collections.abc import Iterator

from verify.formats.blocks import Block, Entry, Heading, Note, Tag
from verify.problem.checks import Cite
from verify.problem.models import Claim, Place, Section
from verify.results import words as say
from verify.results.claims import Finding, Verdict
from verify.results.result import Result
from verify.table import NOTHING, Value
from verify.text import Language, Text, joined, phrase

TAGS: dict[Verdict, Tag] = {
    "holds": Tag(say.HOLDS, "good"),
    "refuted": Tag(say.REFUTED, "warning"),
    "undecided": Tag(say.UNDECIDED, "warning"),
    "unstable": Tag(say.UNSTABLE, "warning"),
}
_IN_THIS_RUN: dict[Verdict, Text] = {"holds": say.HOLDS_HERE, "refuted": say.REFUTED_HERE}
VERDICTS_BY_WORD: dict[Text, Verdict] = {
    **{tag.word: verdict for verdict, tag in TAGS.items()},
    **{word: verdict for verdict, word in _IN_THIS_RUN.items()},
    say.NOTE: "holds",
}


def section_heading(section: Section) -> Heading:
    return Heading(phrase("{}. {}", section.number, section.title), level=2)


def section_notes(result: Result) -> list[Note]:
    notes = result.section.settings.note, say.MOVING_CELLS if result.table.moving else None
    return [Note(note) for note in notes if note]


def section_blocks(result: Result, verbose: bool = False) -> list[Block]:
    entries = (claim_entry(result, name, verbose) for name in result.claims)
    return [section_heading(result.section), *section_notes(result), result.table, *entries]


def claim_entry(result: Result, name: str, verbose: bool = False) -> Entry:
    """A claim that holds is one line. Any other comes with its grounds."""
    finding, claim = result.claims[name], result.section.settings.claims[name]
    details = [] if finding.verdict == "holds" else list(grounds(finding, result.section))
    if verbose:
        details += map(raw_check, filter(None, (finding, finding.correction)))
    return Entry(tag_of(finding), phrase("{}: {}", name, sentence(claim)), details)


def tag_of(finding: Finding) -> Tag:
    statement, tag = finding.statement, TAGS[finding.verdict]
    if isinstance(statement, Claim) and statement.role == "note" and finding.verdict == "holds":
        return tag._replace(word=say.NOTE)
    if statement.scope == "general":
        return tag._replace(word=_IN_THIS_RUN.get(finding.verdict, tag.word))
    return tag


def sentence(claim: Claim) -> Text:
    """What it says, and who says so."""
    credits = [each for each in (say.OURS if claim.role == "ours" else None, claim.where) if each]
    return phrase("{} ({})", claim.says, joined(credits, "; ")) if credits else claim.says


def grounds(finding: Finding, section: Section) -> Iterator[Text]:
    """How often it holds if that varies, its correction, and the cells in the table's words."""
    if finding.verdict == "unstable":
        yield say.FLIPS.format(held=finding.verdicts.count("holds"), runs=len(finding.verdicts))
    places = list(finding.cited.values())
    if correction := finding.correction:
        doubt = phrase(" [{}]", tag_of(correction).word) if correction.verdict != "holds" else ""
        yield phrase("{}{}: {}", say.CORRECTION, doubt, correction.says)
        places += correction.cited.values()
    if places:
        yield _evidence({place: finding.configured[place] for place in places}, section)


def raw_check(finding: Finding) -> Text:
    def filled(language: Language) -> str:
        def figure(cite: Cite) -> str:
            place = finding.cited.get(cite)
            return (place.column.show(finding.configured[place]) if place else NOTHING)[language]

        return finding.statement.check.filled(figure)

    figures = Text(filled("ko"), filled("en"))
    return say.CHECK.format(check=finding.statement.check.source, figures=figures)


def row_name(section: Section, row: str) -> Text:
    """Its label, made to stand alone: with the heading if it is a number, and told from a twin."""
    label = section.rows[row].label
    if Counter(each.label.ko for each in section.rows.values())[label.ko] > 1:
        return phrase("{} [{}]", label, row)
    numeric = label.en.replace(" ", "").isdecimal()
    return phrase("{} {}", section.experiment.headings()[0], label) if numeric else label


def _evidence(values: dict[Place, Value], home: Section) -> Text:
    rows: dict[tuple[Section, str], list[Text]] = {}
    for place, value in values.items():
        shown = place.column.show(value)
        alike = {v for p, v in values.items() if p.column.show(v) == shown and isinstance(v, float)}
        if len({f"{each:.9g}" for each in alike}) > 1:  # rounding would hide what is compared
            shown = Text.of(f"{value:.9g}")
        figure = phrase("{} = {}", place.column.label, shown)
        rows.setdefault((place.section, place.cell.row), []).append(figure)
    by_row = (
        phrase("{}{} ({})", f"{s.reference} " * (s is not home), row_name(s, row), joined(figures))
        for (s, row), figures in rows.items()
    )
    return say.EVIDENCE.format(cells=joined(by_row, "; "))
