"""A result as blocks: the one place that puts a claim into words."""

from collections import defaultdict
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
    notes = []
    if result.section.settings.note:
        notes.append(Note(result.section.settings.note))
    if result.table.moving:
        notes.append(Note(say.MOVING_CELLS))
    return notes


def section_blocks(result: Result, verbose: bool = False) -> list[Block]:
    entries = (claim_entry(result, name, verbose) for name in result.claims)
    return [section_heading(result.section), *section_notes(result), result.table, *entries]


def claim_entry(result: Result, name: str, verbose: bool = False) -> Entry:
    """A claim that holds is one line. Any other comes with its grounds."""
    finding = result.claims[name]
    claim = result.section.settings.claims[name]
    details: list[Text] = []
    if finding.verdict != "holds":
        details += grounds(finding, result.section)
    if verbose:
        details.append(raw_check(finding))
        if finding.correction:
            details.append(raw_check(finding.correction))
    return Entry(tag_of(finding), phrase("{}: {}", name, sentence(claim)), details)


def tag_of(finding: Finding) -> Tag:
    statement = finding.statement
    tag = TAGS[finding.verdict]
    if isinstance(statement, Claim) and statement.role == "note" and finding.verdict == "holds":
        return tag._replace(word=say.NOTE)
    if statement.scope == "general":
        # One run cannot decide a general lesson, so the tag speaks only of this run.
        return tag._replace(word=_IN_THIS_RUN.get(finding.verdict, tag.word))
    return tag


def sentence(claim: Claim) -> Text:
    """What it says, and who says so."""
    credits = []
    if claim.role == "ours":
        credits.append(say.OURS)
    if claim.where:
        credits.append(claim.where)
    if not credits:
        return claim.says
    return phrase("{} ({})", claim.says, joined(credits, "; "))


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
    """The check as it was typed, and again with the figures in place of the cells."""

    def filled(language: Language) -> str:
        def figure(cite: Cite) -> str:
            place = finding.cited.get(cite)
            if place is None:  # An override has taken the cell away.
                return NOTHING[language]
            return place.column.show(finding.configured[place])[language]

        return finding.statement.check.filled(figure)

    figures = Text(filled("ko"), filled("en"))
    return say.CHECK.format(check=finding.statement.check.source, figures=figures)


def row_name(section: Section, row: str) -> Text:
    """Its label, made to stand alone outside the table."""
    label = section.rows[row].label
    labels = [other.label.ko for other in section.rows.values()]
    if labels.count(label.ko) > 1:
        return phrase("{} [{}]", label, row)
    if label.en.replace(" ", "").isdecimal():
        # A bare number needs the heading that says what it counts.
        corner, _ = section.experiment.headings()
        return phrase("{} {}", corner, label)
    return label


def _evidence(values: dict[Place, Value], home: Section) -> Text:
    """The cells by row, as in `a line (held-out accuracy = 0.52); 3(2) 2-8-2 (regions = 31)`."""
    figures_by_row: dict[tuple[Section, str], list[Text]] = defaultdict(list)
    for place in values:
        figure = phrase("{} = {}", place.column.label, _shown_among(place, values))
        figures_by_row[place.section, place.cell.row].append(figure)

    rows = []
    for (section, row), figures in figures_by_row.items():
        name = row_name(section, row)
        if section is not home:
            name = phrase("{} {}", section.reference, name)
        rows.append(phrase("{} ({})", name, joined(figures)))
    return say.EVIDENCE.format(cells=joined(rows, "; "))


def _shown_among(place: Place, values: dict[Place, Value]) -> Text:
    """As in its table, but with more digits if different values would look the same."""
    shown = place.column.show(values[place])
    lookalikes = {
        value
        for other, value in values.items()
        if other.column.show(value) == shown and isinstance(value, float)
    }
    if len({f"{value:.9g}" for value in lookalikes}) > 1:
        return Text.of(f"{values[place]:.9g}")
    return shown
