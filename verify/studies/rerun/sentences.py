"""What was found in a document, in words, for every format."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from verify.saved import name_of
from verify.studies.rerun import words as say
from verify.studies.rerun.checked import Checked
from verify.studies.rerun.judging.spots import Spot
from verify.text import Text, joined, phrase

_QUOTED = 200  # letters of a line
_MOST_NAMED = 10


def at(path: Path, line: int, text: Text) -> Text:
    return phrase("{}:{}: {}", name_of(path), line, text)


def spot_sentence(spot: Spot) -> Text:
    text = _wording(spot).format(stored=_shortened(spot.stored), ours=_shortened(spot.ours))
    if spot.kind != "figure":
        return text
    low, high = spot.figure.range or (0, 0)
    if low < high:
        text += say.RANGE.format(low=low, high=high, runs=len(spot.printed))
    if spot.standing == "fragile":
        text += say.SAFE.format(safe=spot.safe) if spot.safe else say.NONE_SAFE
    return text


def gist(file: Checked) -> Text:
    """One line for the whole file."""
    if file.error:
        return file.error
    if file.status == "stopped":
        return say.UNFINISHED
    if file.status == "empty":
        return say.NO_OUTPUT
    text = say.COUNTS.format(**file.counts, explained=file.counts["round-off"])
    if file.not_checked:
        text += say.NOT_CHECKED_COUNT.format(count=len(file.not_checked))
    return text


def caveats(file: Checked) -> Iterator[Text]:
    if file.status == "empty" and file.path == file.document:
        yield say.WHERE_OUTPUT_GOES.get(file.path.suffix.lower(), say.OUTPUT_IN_A_PAGE)
    if file.failed_twins:
        line, why = file.failed_twins[0]
        yield say.FAILED_TWINS.format(count=len(file.failed_twins), line=line, why=why)
    if file.not_copied and not file.passed:
        yield say.NOT_COPIED.format(names=few(file.not_copied))
    if file.refusal:
        yield say.NOT_UPDATED.format(why=file.refusal)


def few(names: Sequence[object]) -> Text:
    if len(names) > _MOST_NAMED:
        return joined([*names[:_MOST_NAMED], "..."])
    return joined(names)


def _wording(spot: Spot) -> Text:
    if spot.kind != "fact" and spot.equal:
        return say.MOVES
    if not spot.stored:
        return say.NOT_STORED
    if not spot.ours:
        return say.NOT_PRINTED
    return say.FIGURE if spot.kind == "figure" else say.WORDS


def _shortened(text: str) -> str:
    return text if len(text) <= _QUOTED else f"{text[:_QUOTED]}..."
