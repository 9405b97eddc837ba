"""Facts of the machine: what a document prints about the computer that it happened to run on.

One rule finds them all. Where the code asks for such a fact, text of that fact's shape is set aside
before lines are compared. If it differs, that is a note.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from verify.studies.rerun.reading.document import CodeCell

_NUMBER = r"\d[\d.,]*(?:e[-+]?\d+)?"
_UNIT = r"(?:[nuµμm]?s|secs?|seconds?|min(?:ute)?s?|m|h)\b|초|분"
_DURATION = rf"(?<![\w.])(?:{_NUMBER} ?(?:{_UNIT}) ?)+"
_CLOCK = r"\btime\b|timeit|datetime|perf_counter|tqdm|keras"


class _Fact(NamedTuple):
    asked_by: str  # a pattern for the code
    shape: str  # a pattern for the output
    lasting: bool = False  # later cells may print it too


_FACTS = [
    _Fact("", r"(?<=\bat )0x[0-9a-fA-F]+"),
    # Libraries have added or renamed these parts of how an array is shown.
    _Fact("", r",? ?grad_fn=<\w+>|, shape=\([\d, ]+\)(?=[,)])|, device='\w+(?::\d+)?'"),
    _Fact("", r"\\displaystyle"),
    _Fact(r"(?i)version|watermark", r"(?<![\w.])v?\d+\.\d+\.\d+[\w.+-]*(?: [(|].*[])]$)?"),
    _Fact(r"\bcuda\b|\bmps\b", r"\b(?:cpu|cuda(?::\d)?|mps)\b", lasting=True),
    _Fact(
        r"getcwd|\bcwd\b|\bpwd\b|__file__|abspath|resolve\(", r"(?<![\w.])(?:[A-Z]:\\|/)\w[^\s'\"]*"
    ),
    _Fact(r"\b(?:utc)?now\(|today\(|ctime\(", r"\d{4}-\d\d-\d\d(?:[ T][\d:.]+)?"),
    _Fact(r"%time", r"^(?:CPU times|Wall time): .*|^.* per loop.*|^The slowest run took .*"),
    _Fact(
        _CLOCK,
        rf"{_DURATION}|\b\d+:\d\d(?::\d\d)?(?:\.\d+)?|{_NUMBER} ?(?:it/s|s/it)",
        lasting=True,
    ),
    _Fact(
        _CLOCK,
        rf"(?i:time|elapsed|took|시간)[\w ()]{{0,12}}?[:= ]+{_NUMBER} ?(?:{_UNIT})?",
        lasting=True,
    ),
]


def facts_by_cell(cells: Sequence[CodeCell]) -> list[re.Pattern[str]]:
    """For each cell, the pattern of the facts that it may print."""
    patterns = []
    lasting: list[_Fact] = []
    for cell in cells:
        source = cell.source
        asked = [fact for fact in _FACTS if fact in lasting or re.search(fact.asked_by, source)]
        lasting = [fact for fact in asked if fact.lasting]
        # The type of an error is a result. Its wording belongs to the version of Python.
        wordings = [rf"(?<=^{re.escape(name)}:).*" for name in cell.raises]
        patterns.append(_any_of(*wordings, *(fact.shape for fact in asked)))
    return patterns


def facts_of_whole(cells: Sequence[CodeCell]) -> re.Pattern[str]:
    """For a file that holds all that a document prints."""
    code = [line for cell in cells for line in cell.code]
    return facts_by_cell([CodeCell(code)])[0]


@cache
def _any_of(*shapes: str) -> re.Pattern[str]:
    return re.compile("|".join(shapes))
