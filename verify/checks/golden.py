"""A stored golden: reading it as people save it, comparing with it, and rewriting parts of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from verify.checks.diff import Difference, Line, differences, line_differences
from verify.checks.results import Result
from verify.checks.transcript import section_blocks
from verify.config.targets import Selection
from verify.document import Heading
from verify.errors import UserError
from verify.layout import plain_text
from verify.text import Text, composed

MAX_BYTES = 20_000_000
_BOM = "\ufeff"
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_HEADING = re.compile(r"## (\d{1,9})\.(?!\S)")


class Part(NamedTuple):
    """A section, or with no number, what stands above the first one."""

    number: int | None
    raw: str  # every byte as it was stored
    lines: list[Line]  # what is compared: no blank lines, line endings or decomposed Hangul


@dataclass(frozen=True)
class Golden:
    parts: list[Part]

    @classmethod
    def read(cls, path: Path) -> "Golden | None":
        if not path.exists():
            return None
        if path.stat().st_size > MAX_BYTES:
            raise UserError(f"{path} is larger than the limit of {MAX_BYTES:,} bytes")
        try:
            return cls.parse(path.read_bytes().decode())
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            advice = "save the file as UTF-8, or delete it and run `update`"
            raise UserError(f"{path}:{line}: not UTF-8 text; {advice}") from None

    @classmethod
    def parse(cls, text: str) -> "Golden":
        parts: list[tuple[int | None, list[str], list[Line]]] = [(None, [], [])]
        for number, raw in enumerate(_LINE.findall(text), 1):
            clean = composed(raw.removeprefix(_BOM)).rstrip()
            if heading := _HEADING.match(clean):
                parts.append((int(heading[1]), [], []))
            parts[-1][1].append(raw)
            parts[-1][2].extend([Line(number, clean)] if clean else [])
        return cls([Part(number, "".join(raws), lines) for number, raws, lines in parts])

    def compare(self, selection: Selection, results: Sequence[Result]) -> Iterator[Difference]:
        title, *fresh = Golden.parse(_transcript(selection, results)).parts
        if selection.numbers is None:
            yield from line_differences(self.parts[0].lines, title.lines)
        unmatched = {part.number: (part, r.table) for part, r in zip(fresh, results, strict=True)}
        line = 1
        for number, _, lines in self.parts[1:]:
            line = lines[0].number
            if number in unmatched:
                part, table = unmatched.pop(number)
                yield from (
                    replace(d, section=number) for d in differences(lines, part.lines, table)
                )
            elif number is not None and selection.includes(number):
                yield Difference("section", line, Text.same(lines[0].text), None, number)
        for part, _ in unmatched.values():
            yield Difference("section", line, None, Text.same(part.lines[0].text), part.number)

    def updated(self, selection: Selection, results: Sequence[Result]) -> str:
        """The text with the selected sections made current. All else keeps its bytes."""
        newline = "\r\n" if "\r\n" in self.parts[0].raw else "\n"
        fresh = Golden.parse(_transcript(selection, results).replace("\n", newline)).parts
        waiting = {part.number: part for part in fresh}
        if selection.numbers is not None and self.parts[0].lines:
            waiting[None] = self.parts[0]

        kept: list[Part] = []
        for old in self.parts:
            if new := waiting.pop(old.number, None):
                kept.append(old if _texts(new) == _texts(old) else new)
            elif old.number is not None and not selection.includes(old.number):
                kept.append(old)
        order = [None, *(section.number for section in selection.problem.sections)]
        for new in waiting.values():
            earlier = order[: order.index(new.number)]
            kept.insert(1 + max(i for i, part in enumerate(kept) if part.number in earlier), new)

        # A blank line ends each part but the last, unless the stored bytes already settle that.
        *body, last = kept
        followed = {part.raw for part in self.parts[:-1]}
        texts = [p.raw if p.raw in followed else p.raw.rstrip() + 2 * newline for p in body]
        texts.append(last.raw if last == self.parts[-1] else last.raw.rstrip() + newline)
        return "".join(texts)


def _texts(part: Part) -> list[str]:
    return [line.text for line in part.lines]


def _transcript(selection: Selection, results: Sequence[Result]) -> str:
    blocks = [block for result in results for block in section_blocks(result)]
    return plain_text([Heading(selection.title), *blocks], "ko")
