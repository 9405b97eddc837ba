"""The last lines of `run`, `try`, `update` and `report`: twenty at most, on 80 columns."""

import os
import re
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import get_args

from verify.formats.blocks import Block, Entry, Heading, Note, Tag
from verify.formats.plain import Screen, plain_text
from verify.problem.words import BUNDLED_COPY
from verify.results.claims import Verdict
from verify.results.transcript import TAGS, tag_of
from verify.sentences import run as say
from verify.studies.run import Outcome, Run, Status, not_holding
from verify.text import Language, Text, composed, joined, phrase

STATUSES: dict[Status, Tag] = {
    "match": Tag(say.MATCH, "good"),
    "changed": Tag(say.CHANGED, "bad"),
    "missing": Tag(say.MISSING, "bad"),
}
MOVED, ORPHAN = Tag(say.MOVED, "warning"), Tag(say.ORPHAN, "bad")
_MOST_LINES, _MOST_NAMES = 20, 4


def summary(run: Run) -> list[Block]:
    head: list[Block] = [Heading(say.SUMMARY), Note(_workspace(run)), *_claim_counts(run)]
    head += [*_statuses(run), *_strictness(run)]
    errata = [] if run.tried else list(_serious_errata(run))
    following = [_next_step(run, bool(errata))] if run.matches or run.tried else []
    for shown in range(min(len(errata), _MOST_LINES), -1, -1):
        more = say.MORE_ERRATA.format(count=len(errata) - shown)
        rest = [replace(errata[shown], text=more)] if errata[shown:] else []
        blocks = [*head, *errata[:shown], *rest, *following]
        screens = (plain_text(blocks, language, Screen(80)) for language in get_args(Language))
        if max(text.count("\n") for text in screens) <= _MOST_LINES:
            break
    return blocks


def acceptance(run: Run, outcomes: Sequence[Outcome]) -> Text:
    return say.ACCEPT.format(command=_command(run, "update", outcomes))


def orphan_name(path: Path) -> str:
    return f"golden/{composed(path.name)}"


def _workspace(run: Run) -> Text:
    if not run.workspace or run.workspace.bundled:
        return say.WORKSPACE.format(where=BUNDLED_COPY if run.workspace else say.NAMED_FILES)
    # A relative path, so that the same checkout prints the same bytes anywhere.
    path = (
        run.root.as_posix()
        if run.root
        else os.path.relpath(run.workspace.root).replace(os.sep, "/")
    )
    return say.WORKSPACE.format(where=say.THIS_FOLDER if path == "." else path)


def _claim_counts(run: Run) -> Iterator[Note]:
    counts = Counter(each.verdict for result in run.results for each in result.claims.values())
    verdicts = (phrase("{} {}", TAGS[v].word, counts[v]) for v in get_args(Verdict) if counts[v])
    if counts:
        yield Note(say.CLAIMS.format(count=counts.total(), verdicts=joined(verdicts)))


def _statuses(run: Run) -> Iterator[Entry]:
    wording = {"match": say.SOME_MATCH, "changed": say.DIFFER, "missing": say.NONE_STORED}
    if run.tried:
        wording |= {"match": say.AS_CONFIGURED, "changed": say.NOT_AS_CONFIGURED}
    elif run.matches and any(map(not_holding, run.results)):
        wording["match"] = say.ALL_MATCH
    for status, tag in STATUSES.items():
        if own := [each for each in run.outcomes if each.status == status]:
            names = [target for each in own for target in each.selection.targets]
            many = status == "match" and len(own) > _MOST_NAMES
            text = wording[status].format(
                names=say.PROBLEMS.format(count=len(own)) if many else _few(names)
            )
            if run.tried:
                yield Entry(tag if status == "match" else MOVED, text)
            else:
                savable = status != "match" and all(each.selection.source.golden for each in own)
                yield Entry(tag, text, [acceptance(run, own)] if savable else [])
    if run.orphans:
        yield Entry(ORPHAN, _few(list(map(orphan_name, run.orphans))), [say.RESTORE])


def _strictness(run: Run) -> Iterator[Entry]:
    names = [f"{each.section.name} {name}" for each in run.results for name in not_holding(each)]
    if run.strict and names:
        yield Entry(Tag(say.STRICT, "bad"), say.NOT_HOLDING.format(names=_few(names)))


def _serious_errata(run: Run) -> Iterator[Entry]:
    for result in run.results:
        for name, finding in result.claims.items():
            claim = result.section.settings.claims[name]
            serious = claim.role == "source" and claim.severity == "high"
            if serious and finding.verdict in ("refuted", "unstable"):
                yield Entry(tag_of(finding), phrase("{}: {}", result.section.reference, claim.says))


def _next_step(run: Run, has_errata: bool) -> Entry:
    wording, name = (say.SEE_AUDIT, "audit") if has_errata else (say.SEE_SWEEP, "sweep")
    command = _command(run, name, run.outcomes) + " --set ..." * run.tried
    return Entry(Tag(say.NEXT, "good"), wording.format(command=command))


def _command(run: Run, name: str, outcomes: Sequence[Outcome]) -> str:
    targets = [target for each in outcomes for target in each.selection.targets]
    words = ["--root", run.root.as_posix()] if run.root else []
    words += ["all"] if run.everything and len(targets) > _MOST_NAMES else targets
    return " ".join(["verify239", name, *map(_quoted, words)])


def _quoted(word: str) -> str:
    """In double quotes where a POSIX shell allows them, since cmd knows no others."""
    word = word.replace(os.sep, "/")
    if re.fullmatch(r"[\w./:-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["$`!\\]', word) else f'"{word}"'


def _few(names: list[str]) -> Text:
    shown, more = joined(names[:_MOST_NAMES]), len(names) - _MOST_NAMES
    return say.AND_MORE.format(names=shown, count=more) if more > 0 else shown
