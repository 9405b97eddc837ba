"""One section's printed cells and verdicts: built from a result, or parsed from a golden."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from verify.files import Line
from verify.formats.blocks import Block
from verify.formats.plain import INDENT, block_lines
from verify.results.claims import Verdict
from verify.results.result import Result
from verify.results.transcript import VERDICTS_BY_WORD, section_heading, section_notes, sentence
from verify.results.words import CORRECTION
from verify.table import DIVERGED, GAP, NO, YES
from verify.text import Text, printable

CORRECTION_SUFFIX = ".correction"
_VERDICTS = {word.ko: verdict for word, verdict in VERDICTS_BY_WORD.items()}
_TAG = rf"\[({'|'.join(_VERDICTS)})\]"
_CLAIM = re.compile(rf"{_TAG} ([^\s:]+): ?(.*)")
_CORRECTION = re.compile(rf"{INDENT}{CORRECTION.ko}(?: {_TAG}:?|:) ?(.*)")
_VALUES = {word.ko: word for word in (YES, NO, DIVERGED)}


class Row(NamedTuple):
    line: int
    cells: list[Text]  # the label first


class Said(NamedTuple):
    """A claim or a correction."""

    line: int
    verdict: Verdict
    words: str


@dataclass(frozen=True)
class Snapshot:
    line: int = 0  # where it starts in its golden
    grid: list[Row] = field(default_factory=list)  # the headings first
    claims: dict[str, Said] = field(default_factory=dict)
    prose: list[Line] = field(default_factory=list)  # the heading, notes and anything else
    result: Result | None = None  # which also knows the names of the rows and columns

    @classmethod
    def of(cls, result: Result) -> "Snapshot":
        grid = [Row(0, list(map(_as_printed, cells))) for cells in result.table.grid()]
        claims = {}
        for name, finding in result.claims.items():
            words = sentence(result.section.settings.claims[name])
            claims[name] = Said(0, finding.verdict, printable(words.ko))
            if fix := finding.correction:
                claims[name + CORRECTION_SUFFIX] = Said(0, fix.verdict, printable(fix.says.ko))
        blocks: list[Block] = [section_heading(result.section), *section_notes(result)]
        prose = [Line(0, text) for block in blocks for text in block_lines(block, "ko")]
        return cls(0, grid, claims, prose, result)

    @classmethod
    def parse(cls, lines: Sequence[Line]) -> "Snapshot":
        """Reads every golden format."""
        parsed, claim = cls(lines[0].number), ""
        for number, text in lines:
            if found := _CLAIM.fullmatch(text):
                claim = found[2]
                parsed.claims[claim] = Said(number, _VERDICTS[found[1]], found[3])
            elif found := _CORRECTION.fullmatch(text):
                verdict = _VERDICTS[found[1]] if found[1] else "holds"
                parsed.claims[claim + CORRECTION_SUFFIX] = Said(number, verdict, found[2])
            elif not text.startswith(GAP):
                parsed.prose.append(Line(number, text))
            elif not text.startswith(INDENT):  # evidence follows from the table
                cells = re.split(GAP + "+", text.strip(" "))
                parsed.grid.append(Row(number, [_VALUES.get(c) or Text.of(c) for c in cells]))
        if len(parsed.grid) > 1 and not any(cell.ko.strip("-") for cell in parsed.grid[1].cells):
            del parsed.grid[1]
        return parsed


def _as_printed(cell: Text) -> Text:
    return Text(printable(cell.ko) or "-", printable(cell.en) or "-")
