"""Names for the places on the page, which the pictures' files share, and links to them."""

import re
from collections import Counter
from collections.abc import Iterable

from markupsafe import Markup, escape

from verify.problem.models import Section
from verify.text import composed


class Anchors:
    def __init__(self, sections: Iterable[Section]) -> None:
        self._stems: dict[Section, str] = {}
        self._cited: dict[str, Section] = {}
        uses: Counter[str] = Counter()
        for section in sections:
            stem = re.sub(r"[^\w.-]+", "_", composed(section.name)).lstrip("._")
            # Some file systems ignore case, so stems must differ by more than that.
            key = stem.casefold()
            uses[key] += 1
            self._stems[section] = stem if uses[key] == 1 else f"{stem}~{uses[key]}"
            self._cited[section.name] = section
            self._cited[section.reference] = section
        names = "|".join(map(re.escape, sorted(self._cited, key=len, reverse=True)))
        # Only ASCII letters continue a word, since a Korean particle follows without a space.
        self._reference = re.compile(rf"(?<![\w.])({names})(?!\w|\.\d)", re.ASCII)

    def of(self, section: Section, *part: object) -> str:
        return "-".join([self._stems[section], *map(str, part)])

    def linked(self, words: str, home: Section | None = None) -> Markup:
        """The words, with a link at each reference to another section of the page."""
        pieces = []
        # The split gives plain text and references by turns.
        for i, text in enumerate(self._reference.split(words)):
            if i % 2 and self._cited[text] is not home:
                pieces.append(
                    Markup('<a href="#{}">{}</a>').format(self.of(self._cited[text]), text)
                )
            else:
                pieces.append(escape(text))
        return Markup().join(pieces)
