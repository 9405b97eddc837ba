"""A stored golden: reading it as people save it, comparing with it, and rewriting parts of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from verify.errors import UserError
from verify.files import Line, line_of
from verify.formats.blocks import Block, Heading, Note
from verify.formats.plain import plain_text
from verify.problem.targets import Selection
from verify.problem.words import NOT_UTF8
from verify.results.result import Result
from verify.results.transcript import section_blocks
from verify.results.words import GOLDEN_FORMAT
from verify.snapshot.diff import Difference, differences, line_differences
from verify.snapshot.snapshot import Snapshot
from verify.text import Text, composed, phrase

FORMAT = 2
MAX_BYTES = 20_000_000
_BOM = "\ufeff"
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_HEADING = re.compile(r"## (\d{1,9})\.(?!\S)")
_FORMAT_LINE = re.compile("> " + GOLDEN_FORMAT.ko.format(number=r"(\d{1,9})"))


def title_blocks(selection: Selection) -> list[Block]:
    return [Heading(selection.title), Note(GOLDEN_FORMAT.format(number=FORMAT))]


class Part(NamedTuple):
    """A section, or with no number, what stands above the first one."""

    number: int | None
    raw: str  # every byte as it was stored
    lines: list[Line]  # what is compared: no blank lines, line endings or decomposed Hangul

    @classmethod
    def written(cls, number: int | None, blocks: list[Block], newline: str = "\n") -> "Part":
        text = plain_text(blocks, "ko")
        lines = [Line(0, line) for line in text.split("\n") if line]
        return cls(number, text.replace("\n", newline), lines)

    def equals(self, other: "Part") -> bool:
        return [line.text for line in self.lines] == [line.text for line in other.lines]


@dataclass(frozen=True)
class Golden:
    parts: list[Part]

    @classmethod
    def read(cls, path: Path) -> "Golden | None":
        try:
            with path.open("rb") as file:
                content = file.read(MAX_BYTES + 1)
            if len(content) > MAX_BYTES:
                raise UserError(f"{path} is larger than the limit of {MAX_BYTES:,} bytes")
            golden = cls.parse(content.decode())
        except FileNotFoundError:
            return None
        except UnicodeDecodeError as error:
            raise UserError(phrase("{}:{}: {}", path, line_of(error), NOT_UTF8)) from None
        if golden.format > FORMAT:
            raise UserError(f"{path} is in golden format {golden.format}; upgrade verify239")
        return golden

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

    @property
    def format(self) -> int:
        """Format 1 has only a title above its sections. Anything odd is compared exactly."""
        head = [line.text for line in self.parts[0].lines]
        if len(head) == 1 and head[0].startswith("# ") and not _FORMAT_LINE.search(head[0]):
            return 1
        stated = _FORMAT_LINE.fullmatch(head[1]) if len(head) > 1 else None
        return max(2, int(stated[1])) if stated else FORMAT

    def compare(self, selection: Selection, results: Sequence[Result]) -> Iterator[Difference]:
        older = self.format < FORMAT
        title = Part.written(None, title_blocks(selection))
        if selection.numbers is None and not (older or title.equals(self.parts[0])):
            yield from line_differences(self.parts[0].lines, title.lines)
        unmatched = {result.section.number: result for result in results}
        line = 1
        for stored in self.parts[1:]:
            line, number = stored.lines[0].number, stored.number or 0
            if result := unmatched.pop(number, None):
                yield from _in_section(stored, result, older)
            elif selection.includes(number):
                yield Difference("section", line, Text.of(stored.lines[0].text), None, number)
        for number, result in unmatched.items():
            yield Difference(
                "section", line, None, phrase("## {}. {}", number, result.section.title), number
            )

    def updated(self, selection: Selection, results: Sequence[Result]) -> bytes:
        """With the selected sections made current. All else keeps its bytes, and so its format."""
        newline = "\r\n" if "\r\n" in self.parts[0].raw else "\n"
        fresh: dict[int | None, list[Block]] = {None: title_blocks(selection)}
        fresh |= {result.section.number: section_blocks(result) for result in results}
        waiting = {
            number: Part.written(number, blocks, newline) for number, blocks in fresh.items()
        }
        if selection.numbers is not None and self.parts[0].lines:
            waiting[None] = self.parts[0]

        kept: list[Part] = []
        for old in self.parts:
            if new := waiting.pop(old.number, None):
                kept.append(old if new.equals(old) else new)
            elif old.number is not None and not selection.includes(old.number):
                kept.append(old)
        order = [None, *selection.problem.sections]
        for new in waiting.values():
            earlier = order[: order.index(new.number)]
            kept.insert(1 + max(i for i, part in enumerate(kept) if part.number in earlier), new)

        # A blank line ends each part but the last, unless the stored bytes already settle that.
        *body, last = kept
        followed = {part.raw for part in self.parts[:-1]}
        texts = [p.raw if p.raw in followed else p.raw.rstrip() + 2 * newline for p in body]
        texts.append(last.raw if last == self.parts[-1] else last.raw.rstrip() + newline)
        if len(content := "".join(texts).encode()) > MAX_BYTES:
            raise UserError(
                f"{selection.source.name}: its golden would pass the limit of {MAX_BYTES:,} bytes"
            )
        return content


def _in_section(stored: Part, result: Result, older: bool) -> list[Difference]:
    """What merely follows from a changed cell is left out, but unequal text never passes."""
    if older:
        return differences(Snapshot.parse(stored.lines), result, figures_only=True)
    fresh = Part.written(stored.number, section_blocks(result))
    if fresh.equals(stored):
        return []
    named = differences(Snapshot.parse(stored.lines), result)
    return named or [
        replace(d, section=stored.number) for d in line_differences(stored.lines, fresh.lines)
    ]
