"""Blocks as GitHub-flavoured Markdown."""

import re
from collections.abc import Iterable, Iterator

from verify.formats.blocks import Block, Heading, Note, spaced
from verify.formats.diffs import diff_lines
from verify.table import Table
from verify.text import Language, printable

# Anywhere: markup, and what GitHub would turn into a formula, a mention or an emoji.
# At the start: what would open a list. An underscore inside a word is harmless.
_SPECIAL = re.compile(r"[\\`*\[\]<>|&~$#@]|(?<!\w)_|_(?!\w)|:(?=[\w+-]+:)|^[-+=](?!\w)")
_NUMBERED = re.compile(r"^(\d+)([.)] )")


def markdown(blocks: Iterable[Block], language: Language) -> str:
    lines = []
    for block in spaced(blocks):
        if block is None:
            lines.append("")
        else:
            lines += _lines(block, language)
    return "".join(f"{line}\n" for line in lines)


def _lines(block: Block, language: Language) -> Iterator[str]:
    if isinstance(block, Table):
        headings, *rows = ([_escaped(cell) for cell in row] for row in block.printed(language))
        rule = ["--:" if right else "---" for right in block.flush_right()]
        yield from (f"| {' | '.join(cells)} |" for cells in (headings, rule, *rows))
        return
    words = _escaped(block.text[language])
    if isinstance(block, Heading):
        yield f"{'#' * block.level} {words}"
    elif isinstance(block, Note):
        yield f"> {_no_list(words)}"
    else:
        yield f"- **{block.tag.word[language]}** {words}"
        if block.diff:
            # Every line starts with a sign or holds only carets, so none can close the fence.
            yield from (f"  {line}" for line in ("```diff", *diff_lines(block.diff, 100), "```"))
        yield from (f"  - {_no_list(_escaped(detail[language]))}" for detail in block.details)


def _escaped(words: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", printable(words))


def _no_list(words: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", words)
