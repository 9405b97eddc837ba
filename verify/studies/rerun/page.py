"""A Rerun in every format."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from verify.formats.blocks import Annotation, Block, Case, Entry, Note, Tag
from verify.formats.json_format import Json
from verify.formats.shown import Detail
from verify.saved import name_of
from verify.studies.rerun import words as say
from verify.studies.rerun.checked import Checked, fails
from verify.studies.rerun.judging import Finding
from verify.studies.shared import words as shared
from verify.text import Text, joined, phrase

if TYPE_CHECKING:
    from verify.studies.rerun.result import Rerun

_TAGS = {
    "fine": Tag(shared.FINE, "good"),
    "updated": Tag(say.UPDATED, "warning"),
    "different": Tag(shared.DIFFERENT, "bad"),
    "stopped": Tag(say.STOPPED, "bad"),
    "empty": Tag(say.EMPTY, "bad"),
    "unreadable": Tag(shared.UNREADABLE, "bad"),
    "round-off": Tag(shared.ROUND_OFF, "good"),
    "random": Tag(say.RANDOM, "warning"),
    "fragile": Tag(say.FRAGILE, "warning"),
}
_ADVICE = {"round-off": shared.NO_MISTAKE, "random": say.SET_A_SEED, "fragile": say.FEWER_DIGITS}
_LISTED = 10  # findings of each standing in a file, unless all are asked for
_QUOTED = 200  # letters of a line


def rerun_blocks(rerun: Rerun, detail: Detail) -> Iterator[Block]:
    advice: dict[Text, None] = {}
    for each in rerun.files:
        for standing in (*_ADVICE, "different"):
            found = [finding for finding in each.findings if finding.standing == standing]
            if not found or (
                detail == "quiet" and standing != "random" and not fails(found[0], rerun.strict)
            ):
                continue
            listed = found if detail == "verbose" else found[:_LISTED]
            for finding in listed:
                yield Entry(_TAGS[standing], _at(each.path, finding.line, _sentence(finding)))
            if len(found) > len(listed):
                yield Entry(_TAGS[standing], say.MORE.format(count=len(found) - len(listed)))
            if standing in _ADVICE or (each.status == "different" and each.path == each.document):
                advice[_ADVICE.get(standing, say.TRY_UPDATE)] = None
        if any(finding.random for finding in each.findings):
            advice[say.SET_A_SEED] = None
        if each.failure:
            yield Entry(_TAGS["stopped"], _at(each.document, *each.failure))
        gist = each.error or phrase("{}: {}", name_of(each.path), _gist(each))
        yield Entry(_TAGS[each.status], gist, list(_caveats(each)))
    yield from map(Note, advice)


def _at(path: Path, line: int, text: Text) -> Text:
    return phrase("{}:{}: {}", name_of(path), line, text)


def _sentence(finding: Finding) -> Text:
    stored, ours = (
        each[:_QUOTED] + "..." * (len(each) > _QUOTED) for each in (finding.stored, finding.ours)
    )
    figure, template = finding.figure, say.WORDS if finding.is_text else say.FIGURE
    if figure.standing == "equal":
        template = say.MOVES
    elif not (stored and ours):
        template = say.NOT_PRINTED if stored else say.NOT_STORED
    text = template.format(stored=stored, ours=ours)
    if figure.range and figure.range[0] < figure.range[1]:
        text += say.RANGE.format(low=figure.range[0], high=figure.range[1], runs=len(figure.runs))
    if finding.standing == "fragile" and not finding.is_text:
        text += say.SAFE.format(safe=finding.safe) if finding.safe else say.NONE_SAFE
    return text


def _counts(checked: Checked) -> dict[str, int]:
    counts = Counter[str](finding.standing for finding in checked.findings)
    return {"equal": checked.equal} | {each: counts[each] for each in (*_ADVICE, "different")}


def _gist(checked: Checked) -> Text:
    if checked.error:
        return checked.error
    if checked.status in ("stopped", "empty"):
        return say.UNFINISHED if checked.failure else say.NO_OUTPUT
    counts = _counts(checked)
    gist = say.COUNTS.format(**counts, explained=counts["round-off"])
    return gist + (say.LEFT_OUT.format(count=checked.left_out) if checked.left_out else "")


def _caveats(checked: Checked) -> Iterator[Text]:
    if checked.failed_twins:
        yield say.FAILED_TWINS.format(count=checked.failed_twins)
    if checked.not_copied and checked.status in ("stopped", "different"):
        yield say.NOT_COPIED.format(names=joined(checked.not_copied[:_LISTED]))


def _faults(checked: Checked, strict: bool) -> list[Annotation]:
    if checked.status in ("fine", "updated"):
        return []
    faults = [Annotation(checked.document, *checked.failure)] if checked.failure else []
    failing = (each for each in checked.findings if fails(each, strict))
    faults += (Annotation(checked.path, each.line, _sentence(each)) for each in failing)
    return faults or [Annotation(checked.path, 1, _gist(checked))]


def github_annotations(rerun: Rerun) -> Iterator[list[Annotation]]:
    return (_faults(each, rerun.strict) for each in rerun.files)


def junit_cases(rerun: Rerun) -> Iterator[Case]:
    for each in rerun.files:
        failures = [_at(*fault) for fault in _faults(each, rerun.strict)]
        page = list(rerun_blocks(replace(rerun, files=[each]), "normal"))
        crashed = bool(each.error or each.failure)
        yield Case("rerun", Text.of(name_of(each.path)), failures, page, crashed)


def json_data(rerun: Rerun) -> Json:
    def finding(each: Finding) -> Json:
        return {
            "line": each.line,
            "kind": "text" if each.is_text else "figure",
            "standing": each.standing,
            "stored": each.stored,
            "ours": each.ours,
            "range": each.figure.range and list(each.figure.range),
            "safe": each.safe if each.standing in ("fragile", "round-off") else None,
        }

    def file(each: Checked) -> Json:
        return {
            "file": name_of(each.path),
            "document": name_of(each.document),
            "status": each.status,
            "detail": _gist(each),
            "counts": _counts(each),
            "findings": list(map(finding, each.findings)),
            "failure": each.failure and each.failure._asdict(),
            "left_out": each.left_out,
            "runs": each.runs,
            "failed_twins": each.failed_twins,
            "not_copied": list(each.not_copied),
        }

    return {"passed": rerun.passed, "files": list(map(file, rerun.files))}
