"""The page of `rerun`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from verify.formats.blocks import Block, Entry, Note, Tag
from verify.formats.shown import Detail
from verify.saved import name_of
from verify.studies.rerun import words as say
from verify.studies.rerun.checked import Checked, DocumentStatus, fails
from verify.studies.rerun.judging.spots import SpotStanding
from verify.studies.rerun.sentences import at, caveats, few, gist, spot_sentence
from verify.studies.shared import words as shared
from verify.text import Text, joined, phrase

_STATUSES: dict[DocumentStatus, Tag] = {
    "fine": Tag(shared.FINE, "good"),
    "updated": Tag(say.UPDATED, "warning"),
    "different": Tag(shared.DIFFERENT, "bad"),
    "stopped": Tag(say.STOPPED, "bad"),
    "empty": Tag(say.EMPTY, "bad"),
    "unreadable": Tag(shared.UNREADABLE, "bad"),
}
_STANDINGS: dict[SpotStanding, Tag] = {
    "different": Tag(shared.DIFFERENT, "bad"),
    "round-off": Tag(shared.ROUND_OFF, "good"),
    "random": Tag(say.RANDOM, "warning"),
    "fragile": Tag(say.FRAGILE, "warning"),
    "machine": Tag(say.MACHINE, "good"),
}
_ADVICE: dict[SpotStanding, Text] = {
    "round-off": shared.NO_MISTAKE,
    "random": say.SET_A_SEED,
    "fragile": say.FEWER_DIGITS,
}
_LISTED = 10  # findings of each standing in a file, unless all are asked for


def rerun_blocks(files: list[Checked], strict: bool, detail: Detail) -> Iterator[Block]:
    """Among several documents, one that passes takes a single line."""
    if len(files) > 1 and detail == "normal":
        detail = "quiet"
    advice: dict[Text, None] = {}
    for file in files:
        standings = _shown_standings(file, strict, detail)
        for standing in standings:
            yield from _findings(file, standing, detail)
        if file.failure:
            yield Entry(_STATUSES["stopped"], at(file.document, *file.failure))
        if detail != "quiet" or strict:
            yield from _not_checked(file, detail)
        summary = file.error or phrase("{}: {}", name_of(file.path), gist(file))
        yield Entry(_STATUSES[file.status], summary, list(caveats(file)))
        advice |= dict.fromkeys(_advice(file, standings))
    yield from map(Note, advice)
    if len(files) > 1:
        yield _totals(files)


def passed_over_blocks(paths: Sequence[Path], detail: Detail) -> Iterator[Note]:
    if paths:
        names = [name_of(path) for path in paths]
        listed = joined(names) if detail == "verbose" else few(names)
        yield Note(say.PASSED_OVER.format(count=len(paths), names=listed))


def _shown_standings(file: Checked, strict: bool, detail: Detail) -> list[SpotStanding]:
    present = [standing for standing in _STANDINGS if file.counts[standing]]
    if detail == "quiet":
        return [standing for standing in present if fails(standing, strict)]
    return present


def _findings(file: Checked, standing: SpotStanding, detail: Detail) -> Iterator[Entry]:
    spots = [spot for spot in file.findings if spot.standing == standing]
    listed = spots if detail == "verbose" else spots[:_LISTED]
    for spot in listed:
        yield Entry(_STANDINGS[standing], at(file.path, spot.line, spot_sentence(spot)))
    if len(spots) > len(listed):
        yield Entry(_STANDINGS[standing], say.MORE.format(count=len(spots) - len(listed)))


def _not_checked(file: Checked, detail: Detail) -> Iterator[Entry]:
    for reason, why in say.REASONS.items():
        if lines := [entry.line for entry in file.not_checked if entry.reason == reason]:
            listed = joined(lines) if detail == "verbose" else few(lines)
            text = phrase("{}:{}: {}", name_of(file.path), listed, why)
            yield Entry(Tag(say.NOT_CHECKED, "warning"), text)


def _advice(file: Checked, standings: list[SpotStanding]) -> Iterator[Text]:
    yield from (_ADVICE[standing] for standing in standings if standing in _ADVICE)
    if any(spot.by_chance for spot in file.findings):
        yield say.SET_A_SEED
    can_update = file.status == "different" and file.path == file.document and not file.refusal
    if can_update and file.counts["different"]:
        yield say.TRY_UPDATE


def _totals(files: list[Checked]) -> Note:
    counts = Counter(file.status for file in files)
    totals = [
        phrase("{} {}", tag.word, counts[status])
        for status, tag in _STATUSES.items()
        if counts[status]
    ]
    return Note(shared.FILES.format(count=len(files), statuses=joined(totals)))
