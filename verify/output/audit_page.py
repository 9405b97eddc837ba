"""An Audit in every format."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import get_args

from verify.figures import Figure
from verify.formats import views
from verify.formats.blocks import Block, Case, Entry, Heading, Note, Tag
from verify.formats.json_format import Json
from verify.formats.views import Detail
from verify.output.run_page import claim_data, warnings
from verify.output.sweep_page import count_data, place_data, spread_data
from verify.problem.models import Section, Severity
from verify.results.transcript import TAGS, grounds, raw_check, row_name, sentence, tag_of
from verify.sentences import audit as say
from verify.studies.audit import Audit, Audited, Erratum, Lesson, Published, Standing
from verify.studies.sweep import Count, Spread
from verify.table import Column, Table
from verify.text import Text, joined, phrase

STANDINGS: dict[Standing, Text] = {
    "reproduced": say.REPRODUCED,
    "round-off": say.ROUND_OFF,
    "different": say.DIFFERENT,
}
SEVERITIES: dict[Severity, Tag] = {
    "high": Tag(say.SERIOUS, "bad"),
    "medium": Tag(say.MODERATE, "warning"),
    "low": Tag(say.MINOR, "warning"),
}
LESSONS: dict[Lesson, Tag] = {
    "holds": TAGS["holds"],
    "refuted": TAGS["refuted"],
    "depends": Tag(say.DEPENDS, "warning"),
    "undecided": TAGS["undecided"],
}
UNCHECKED = Tag(say.UNCHECKED, "warning")


@views.page.register
def _page(audit: Audit, detail: Detail) -> Iterator[Block]:
    verbose, errata = detail == "verbose", audit.errata
    yield Heading(say.ERRATA)
    yield from (erratum_entry(each, verbose) for each in errata) if errata else [Note(say.NONE)]

    sound = [each for each in audit.claims if each.claim.role == "source" and not each.wrong]
    groups = {
        say.BAD_CORRECTIONS: [each for each in audit.claims if each.correction_refuted],
        say.SEED_DEPENDENT: [each for each in sound if each.lesson == "depends"],
        say.CANNOT_DECIDE: [each for each in sound if claim_tag(each) == TAGS["undecided"]],
        say.REMARKS: [each for each in audit.claims if each.claim.role != "source"],
        say.HOLDING: [each for each in sound if verbose and claim_tag(each).tone == "good"],
    }
    for heading, claims in groups.items():
        if detail != "quiet" or heading == say.BAD_CORRECTIONS:
            yield from _under(heading, [audited_entry(each, verbose) for each in claims])
    unchecked = [
        Entry(UNCHECKED, phrase("{}: {}", each.where or name, each.says), [each.why])
        for name, each in audit.unchecked
    ]
    yield from _under(say.CANNOT_CHECK, unchecked if detail != "quiet" else [])

    yield Heading(say.FIGURES)
    if any(each.moves for each in audit.figures):
        yield Note(say.NO_MISTAKE)
    if verbose and audit.figures:
        yield Table.of_words(say.HEADINGS, map(_line, audit.figures))
    yield from warnings(audit.left_out, audit.unlisted)
    yield _verdict(audit, verbose)


def _under(heading: Text, entries: list[Entry]) -> list[Block]:
    return [Heading(heading), *entries] if entries else []


def _verdict(audit: Audit, verbose: bool) -> Entry:
    counts = Counter(figure.standing for figure in audit.figures)
    standings = joined(
        phrase("{} {}", STANDINGS[each], counts[each]) for each in get_args(Standing)
    )
    serious = sum(erratum.severity == "high" for erratum in audit.errata)
    details = [say.ERRATA_COUNTS.format(count=len(audit.errata), serious=serious)]
    details += (
        [say.BAD_CORRECTIONS] if any(each.correction_refuted for each in audit.claims) else []
    )
    tag = Tag(say.PASSED, "good") if audit.passed else Tag(say.FAILED, "bad")
    text = say.FIGURE_COUNTS.format(count=counts.total(), standings=standings)
    return Entry(tag, text, details if verbose else [*details, say.SEE_VERBOSE])


def claim_tag(audited: Audited) -> Tag:
    """A lesson goes by the other seeds, unless round-off alone already flips it."""
    plain = not audited.lesson or audited.finding.verdict == "unstable"
    if plain or (audited.claim.role == "note" and audited.lesson == "holds"):
        return tag_of(audited.finding)
    return LESSONS[audited.lesson or "undecided"]


def claim_details(audited: Audited, verbose: bool = False) -> Iterator[Text]:
    finding = audited.finding
    if finding.verdict != "holds":
        yield from grounds(finding, audited.result.section)
    if audited.seeds and audited.lesson:
        counts = {"held": audited.seeds.held, "runs": audited.seeds.runs}
        yield say.OVER_SEEDS.format(**counts, lesson=LESSONS[audited.lesson].word)
    if (count := audited.correction_seeds) and (finding.correction or audited.correction_refuted):
        yield say.CORRECTION_OVER_SEEDS.format(held=count.held, runs=count.runs)
    if verbose:
        yield from map(raw_check, filter(None, (finding, finding.correction)))


def audited_entry(audited: Audited, verbose: bool = False) -> Entry:
    text = phrase("{} {}: {}", audited.result.section.name, audited.name, sentence(audited.claim))
    return Entry(claim_tag(audited), text, list(claim_details(audited, verbose)))


def erratum_entry(erratum: Erratum, verbose: bool = False) -> Entry:
    severity, section, subject = erratum
    if isinstance(subject, Audited):
        entry = audited_entry(subject, verbose)
        return Entry(
            SEVERITIES[severity], phrase("[{}] {}", entry.tag.word, entry.text), entry.details
        )
    text = phrase("{}: {}", section.name, row_sentence(section, subject))
    return Entry(SEVERITIES[severity], text, list(map(figure_sentence, subject)))


def row_sentence(section: Section, figures: list[Published]) -> Text:
    differs = any(each.standing == "different" for each in figures)
    wording = say.ROW_DIFFERS if differs else say.ROW_MOVES
    return wording.format(row=row_name(section, figures[0].place.cell.row))


def figure_range(figure: Figure, column: Column) -> Text:
    low, high = map(column.show, figure.range or (None, None))
    return say.RANGE.format(low=low, high=high, runs=len(figure.runs))


def figure_sentence(published: Published) -> Text:
    _, _, column, typed, ours, standing = _line(published)
    return say.FIGURE.format(column=column, published=typed, ours=ours, standing=standing)


def _line(published: Published) -> list[object]:
    place, figure, standing = published.place, published.figure, STANDINGS[published.standing]
    if published.recorded:
        standing = say.RECORDED.format(standing=standing)
    if published.moves:
        standing = phrase("{}: {}", standing, figure_range(figure, place.column))
    ours = place.column.show(figure.runs[0])
    return [
        place.section.reference,
        place.row.label,
        place.column.label,
        figure.printed,
        ours,
        standing,
    ]


@views.data.register
def _data(audit: Audit) -> Json:
    return {
        "passed": audit.passed,
        "figures": [_figure_data(each) for each in audit.figures],
        "errata": [_erratum_data(each) for each in audit.errata],
        "claims": [_audited_data(each) for each in audit.claims],
        "unchecked": [{"problem": name, **dict(each)} for name, each in audit.unchecked],
        "chaotic": audit.unlisted,
        "left_out": audit.left_out,
    }


def _figure_data(published: Published) -> Json:
    figure, spread = published.figure, Spread()
    for value in figure.runs:
        spread.add(value)
    return {
        **place_data(published.place.section),
        "cell": str(published.place.cell),
        "published": figure.printed,
        "ours": figure.runs[0],
        "standing": published.standing,
        "recorded": published.recorded,
        "spread": spread_data(spread) if published.moves else None,
        "within": figure.within if published.moves else None,
    }


def _erratum_data(erratum: Erratum) -> Json:
    severity, section, subject = erratum
    if isinstance(subject, Audited):
        return _audited_data(subject)
    return {
        **place_data(section),
        "severity": severity,
        "figures": [str(f.place.cell) for f in subject],
    }


def _audited_data(audited: Audited) -> Json:
    finding, seeds, correction_seeds = audited.finding, audited.seeds, audited.correction_seeds
    corrected = finding.correction.verdicts.count("holds") if finding.correction else 0
    return {
        **place_data(audited.result.section),
        "severity": audited.claim.severity,
        "claim": audited.name,
        **claim_data(audited.result, audited.name),
        "flips": finding.verdict == "unstable",
        **count_data(Count(Counter(finding.verdicts), corrected)),
        "lesson": audited.lesson,
        "seeds": seeds and count_data(seeds),
        "correction_seeds": correction_seeds and count_data(correction_seeds),
    }


@views.cases.register
def _cases(audit: Audit) -> Iterator[Case]:
    def case(section: Section, name: object, failures: Iterable[Text]) -> Case:
        return Case(section.problem.name, Text.of(f"{section.number}. {name}"), list(failures))

    for figure in audit.figures:
        yield case(*figure.place, [figure_sentence(figure)] if figure.unexplained else [])
    for each in audit.claims:
        if each.correction_refuted:
            failures = say.BAD_CORRECTIONS, *claim_details(each)
            yield case(each.result.section, f"{each.name}.correction", failures)
    yield from (Case("left out", why, [why]) for why in audit.left_out)
