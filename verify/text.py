"""Words in both languages, and what makes anyone's words safe to print."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

Language = Literal["ko", "en"]

# Control codes, direction overrides, and what XML or UTF-8 cannot hold.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# GitHub Actions obeys a line that starts with `::`, and `##[` anywhere.
_CI_COMMAND = re.compile(r"^(?=::)|(?<=##)(?=\[)")


@dataclass(frozen=True)
class Text:
    ko: str
    en: str

    @classmethod
    def same(cls, words: object) -> "Text":
        return cls(str(words), str(words))

    def __getitem__(self, language: Language) -> str:
        return self.ko if language == "ko" else self.en

    def format(self, *values: object) -> "Text":
        """Like `str.format`. A value that is itself a Text goes in by language."""
        texts = [value if isinstance(value, Text) else Text.same(value) for value in values]
        return Text(self.ko.format(*(t.ko for t in texts)), self.en.format(*(t.en for t in texts)))


def phrase(template: str, *values: object) -> Text:
    """Fills a template that is the same in both languages."""
    return Text.same(template).format(*values)


def joined(parts: Iterable[Text], separator: str = ", ") -> Text:
    texts = list(parts)
    return Text(separator.join(t.ko for t in texts), separator.join(t.en for t in texts))


def composed(words: str) -> str:
    """macOS stores Hangul as separate letters. This puts the syllables back together."""
    return unicodedata.normalize("NFC", words)


def printable(words: str) -> str:
    """One line with single spaces, which neither a terminal nor a CI runner takes for a command."""
    line = " ".join(composed(words).split())
    return _CI_COMMAND.sub(r"\\", UNPRINTABLE.sub(lambda odd: ascii(odd[0])[1:-1], line))


def suggestion(typed: str, known: Iterable[str]) -> str:
    """The end of an error message: the nearest known name, or else all of them."""
    names = list(known)
    by_folded = {_folded(name): name for name in names}
    if near := get_close_matches(_folded(typed[:100]), by_folded, n=1):
        return f"; did you mean '{by_folded[near[0]]}'?"
    return f"; there is {', '.join(names[:40])}" if names else "; there are none"


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
