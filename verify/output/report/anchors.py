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
        seen: Counter[str] = Counter()
        for section in sections:
            stem = re.sub(r"[^\w.-]+", "_", composed(section.name)).lstrip("._")
            seen[key := stem.casefold()] += 1  # some file systems ignore case
            self._stems[section] = stem if seen[key] == 1 else f"{stem}~{seen[key]}"
        self._cited = {name: each for each in self._stems for name in (each.name, each.reference)}
        names = "|".join(map(re.escape, sorted(self._cited, key=len, reverse=True)))
        # ASCII, since a Korean particle follows a reference without a space.
        self._reference = re.compile(rf"(?<![\w.])({names})(?!\w|\.\d)", re.ASCII)

    def of(self, section: Section, *part: object) -> str:
        return "-".join([self._stems[section], *map(str, part)])

    def linked(self, words: str, home: Section | None = None) -> Markup:
        """The words, with a link at each reference to another section of the page."""

        def piece(i: int, text: str) -> Markup:
            if i % 2 and (section := self._cited[text]) is not home:
                return Markup('<a href="#{}">{}</a>').format(self.of(section), text)
            return escape(text)

        return Markup().join(piece(*each) for each in enumerate(self._reference.split(words)))
