"""The page of `rerun`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from verify.formats.blocks import Block, Entry, Heading, Note, Tag
from verify.formats.shown import Detail
from verify.saved import name_of
from verify.studies.rerun import words as say
from verify.studies.rerun.checked import Checked, DocumentStatus
from verify.studies.rerun.explaining.causes import Origin
from verify.studies.rerun.explaining.hunks import Hunk
from verify.studies.rerun.judging.spots import SpotStanding
from verify.studies.rerun.sentences import (
    advice,
    at,
    caveats,
    few,
    gist,
    origin_sentence,
    out_of_reach,
    quotation_sentence,
    shortened,
)
from verify.studies.shared import words as shared
from verify.studies.shared.totals import totals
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
    "random": Tag(say.RANDOM, "warning"),
    "round-off": Tag(shared.ROUND_OFF, "good"),
    "fragile": Tag(say.FRAGILE, "warning"),
    "machine": Tag(say.MACHINE, "good"),
}
_MOST_ENTRIES = 5  # of each sort in a file, unless all are asked for
_MOST_PAIRS = 3  # of lines in one diff, likewise


def rerun_blocks(files: list[Checked], strict: bool, detail: Detail) -> Iterator[Block]:
    """Failures come first. The last lines are one for each file, and what to do next."""
    in_a_course = len(files) > 1 and detail != "verbose"
    for file in sorted(files, key=lambda file: file.passed):
        yield from _failures(file, detail)
        if strict or detail != "quiet":
            yield from _first(_misquotations(file), detail)
        if strict or not (in_a_course or detail == "quiet"):
            yield from _warnings(file, detail)
    if len(files) > 1:
        yield Heading(say.SUMMARY)
    for file in files:
        summary = file.error or phrase("{}: {}", name_of(file.path), gist(file))
        yield Entry(_STATUSES[file.status], summary, list(caveats(file)))
    if len(files) > 1:
        yield totals((file.status for file in files), _STATUSES)
    yield from map(Note, _next_steps(files, in_a_course))


def _failures(file: Checked, detail: Detail) -> Iterator[Entry]:
    if file.failure:
        yield Entry(_STATUSES["stopped"], at(file.document, *file.failure, cell=file.failed_cell))
    # Changed words say most about what went wrong, so they are the last to be cut.
    hunks = sorted(file.hunks, key=lambda hunk: all(spot.kind == "figure" for spot in hunk.spots))
    yield from _first([_hunk_entry(file, hunk, detail) for hunk in hunks], detail)


def _hunk_entry(file: Checked, hunk: Hunk, detail: Detail) -> Entry:
    most = None if detail == "verbose" else _MOST_PAIRS
    details = list(out_of_reach(hunk))
    if most and len(hunk.pairs) > most:
        details.insert(0, say.MORE_LINES.format(count=len(hunk.pairs) - most))
    tag = _STATUSES["updated" if file.rewritten else "different"]
    return Entry(
        tag, at(file.path, hunk.line, shortened(hunk.code), hunk.cell), details, hunk.diff(most)
    )


def _misquotations(file: Checked) -> list[Entry]:
    return [
        Entry(
            Tag(say.PROSE, "warning"), at(file.path, quotation.line, quotation_sentence(quotation))
        )
        for quotation in file.misquotations
    ]


def _warnings(file: Checked, detail: Detail) -> Iterator[Entry]:
    for standing in _STANDINGS:
        origins = [origin for origin in file.origins if origin.standing == standing]
        most = 1 if standing == "machine" else _MOST_ENTRIES
        yield from _first(list(_origin_entries(file, origins)), detail, most)
    for reason, why in say.REASONS.items():
        if lines := [entry.line for entry in file.not_checked if entry.reason == reason]:
            listed = joined(lines) if detail == "verbose" else few(lines)
            yield Entry(
                Tag(say.NOT_CHECKED, "warning"),
                phrase("{}:{}: {}", name_of(file.path), listed, why),
            )


def _origin_entries(file: Checked, origins: list[Origin]) -> Iterator[Entry]:
    """Advice that the entry above has just given is not repeated."""
    given: list[Text] = []
    for origin in origins:
        text = at(file.document, origin.code.number, origin_sentence(origin), origin.cell)
        fitting = list(advice(origin))
        yield Entry(
            _STANDINGS[origin.standing], text, [line for line in fitting if line not in given]
        )
        given = fitting


def _first(entries: list[Entry], detail: Detail, most: int = _MOST_ENTRIES) -> list[Entry]:
    if detail == "verbose" or len(entries) <= most + 1:
        return entries
    return [*entries[:most], Entry(entries[0].tag, say.MORE.format(count=len(entries) - most))]


def _next_steps(files: list[Checked], in_a_course: bool) -> Iterator[Text]:
    if any(file.counts["round-off"] for file in files) and not in_a_course:
        yield shared.NO_MISTAKE
    if any(_can_update(file) for file in files):
        yield say.TRY_UPDATE
    if any(file.misquotations for file in files):
        yield say.MEND_THE_PROSE
    if in_a_course and any(file.origins or file.not_checked for file in files):
        yield say.NAME_ONE_FILE


def _can_update(file: Checked) -> bool:
    hindered = file.failure or file.refusal or file.rewritten or file.not_copied
    return bool(file.hunks) and file.path == file.document and not hindered


def passed_over_blocks(paths: Sequence[Path], detail: Detail) -> Iterator[Note]:
    if paths:
        names = [name_of(path) for path in paths]
        listed = joined(names) if detail == "verbose" else few(names)
        yield Note(say.PASSED_OVER.format(count=len(paths), names=listed))
