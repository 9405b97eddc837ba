"""The audit's findings, sorted into the lists that the page shows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from verify.formats.blocks import Tag
from verify.output.audit_page import (
    SEVERITIES,
    claim_details,
    claim_tag,
    figure_sentence,
    row_sentence,
)
from verify.output.report.anchors import Anchors
from verify.problem.models import Section, Severity
from verify.results.transcript import TAGS, sentence
from verify.sentences import audit as audit_words
from verify.sentences import report as words
from verify.studies.audit import Audit, Audited, Erratum, Published
from verify.text import Text


@dataclass(frozen=True)
class Card:
    """A claim, or the doubtful figures of one row."""

    section: Section
    anchor: str
    verdict: Tag | None
    text: Text
    details: Sequence[Text]
    gist: Sequence[Text]  # what a list says of it, away from its table
    severity: Severity | None = None  # None unless it is an erratum

    @property
    def rank(self) -> Tag | None:
        return SEVERITIES[self.severity] if self.severity else None


class Group(NamedTuple):
    anchor: str
    label: Text  # beside its count
    heading: Text
    tone: str
    cards: list[Card]
    note: Text | None = None


class Findings:
    def __init__(self, audit: Audit, anchors: Anchors, tried: bool) -> None:
        self._anchors = anchors
        self.errata = list(map(self._erratum_card, audit.errata))
        ranked = {card.anchor: card for card in self.errata}
        plain = ((each, self._claim_card(each)) for each in audit.claims)
        self._claims = [(each, ranked.get(card.anchor, card)) for each, card in plain]

        serious = words.SERIOUS_IF_TRIED if tried else words.SERIOUS_ERRORS
        others = words.OTHERS_IF_TRIED if tried else words.OTHER_ERRATA
        high = [card for card in self.errata if card.severity == "high"]
        rest = [card for card in self.errata if card.severity != "high"]
        self.serious = Group("serious", serious, serious, "bad" if high else "good", high)
        self.lesser = Group("errata", others, others, "warning", rest)
        self.bad_corrections = [card for each, card in self._claims if each.correction_refuted]
        self.groups = [group for group in self._groups() if group.cards]

    def errata_in(self, section: Section) -> list[Card]:
        return [card for card in self.errata if card.section is section]

    def others_in(self, section: Section) -> list[Card]:
        return [card for _, card in self._claims if card.section is section and not card.severity]

    def _groups(self) -> Iterator[Group]:
        claims = self._claims
        unstable = [card for each, card in claims if each.finding.verdict == "unstable"]
        seeded = [card for each, card in claims if each.lesson == "depends"]
        undecided = [card for _, card in claims if card.verdict == TAGS["undecided"]]
        remarks = [card for each, card in claims if each.claim.role != "source"]
        source = ((each, card) for each, card in claims if each.claim.role == "source")
        holding = [card for each, card in source if claim_tag(each).tone == "good"]
        note = words.WHAT_UNSTABLE_MEANS
        yield Group("unstable", words.UNSTABLE, words.UNSTABLE, "warning", unstable, note)
        yield Group("seeds", words.SEED_DEPENDENT, audit_words.SEED_DEPENDENT, "warning", seeded)
        yield Group("undecided", words.UNDECIDED, audit_words.CANNOT_DECIDE, "warning", undecided)
        yield Group("notes", words.REMARKS, audit_words.REMARKS, "plain", remarks)
        yield Group("holding", audit_words.HOLDING, audit_words.HOLDING, "good", holding)

    def _claim_card(self, audited: Audited) -> Card:
        section, details = audited.result.section, list(claim_details(audited))
        correction = audited.finding.correction
        sound = correction and correction.verdict == "holds" and not audited.correction_refuted
        # A correction alone would overstate a verdict that varies from run to run.
        firm = audited.finding.verdict == "refuted" and audited.lesson in (None, "refuted")
        gist = [correction.says] if correction and sound and firm else details[:1]
        anchor = self._anchors.of(section, "claim", audited.name)
        return Card(section, anchor, claim_tag(audited), sentence(audited.claim), details, gist)

    def _erratum_card(self, erratum: Erratum) -> Card:
        severity, section, subject = erratum
        if isinstance(subject, Audited):
            return replace(self._claim_card(subject), severity=severity)
        return replace(self._figures_card(section, subject), severity=severity)

    def _figures_card(self, section: Section, figures: list[Published]) -> Card:
        sentences = list(map(figure_sentence, figures))
        comfort = [audit_words.NO_MISTAKE] if any(each.moves for each in figures) else []
        row = list(section.rows).index(figures[0].place.cell.row) + 1
        anchor, text = self._anchors.of(section, "row", row), row_sentence(section, figures)
        return Card(section, anchor, None, text, sentences + comfort, sentences)
