"""What a POSIX shell does to arguments, and the shells of Windows leave to the program."""

import os
from collections.abc import Iterable, Iterator
from glob import glob


def expanded(words: Iterable[str]) -> Iterator[str]:
    """Only * and ?, which no name on Windows holds. click would read a[1].txt as a1.txt."""
    for word in words:
        if word.startswith(("~/", "~\\")):
            word = os.path.expanduser(word)  # noqa: PTH111, a Path would respell the rest
        matches = []
        if "*" in word or "?" in word:
            matches = glob(word.replace("[", "[[]"), recursive=True)  # noqa: PTH207
        yield from sorted(matches) or [word]
