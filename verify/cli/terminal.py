"""Results go to stdout, the same on every run. Paths, progress and timings go to stderr."""

import errno
import os
import shutil
import sys
from contextlib import suppress
from itertools import chain, zip_longest

import click

from verify.text import Language, Text, printable

_COLOURS = {"good": "green", "warning": "yellow", "bad": "red"}
_BAR = 30


def emit(text: str) -> None:
    try:
        click.echo(text, nl=False)
    except OSError as error:
        # A reader that has left, as `head` does, changes no verdict. Windows calls that EINVAL.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise


def say(text: Text | str, language: Language = "en", prefix: str = "") -> None:
    """Always the English, which can be searched for, and under Korean also the Korean."""
    english = Text.of(text).en.split("\n")
    chosen = Text.of(text)[language].split("\n")
    # The languages take turns, and a line that is the same in both is printed once.
    by_turns = chain.from_iterable(zip_longest(english, chosen))
    first, *rest = dict.fromkeys(line for line in by_turns if line)
    show_progress(1)
    to_stderr(prefix + printable(first), *(" " * len(prefix) + printable(line) for line in rest))


def to_stderr(*lines: str) -> None:
    # A stderr that is full or closed changes no verdict.
    with suppress(OSError):
        click.echo("".join(f"{line}\n" for line in lines), nl=False, err=True)


def width() -> int | None:
    return max(40, shutil.get_terminal_size().columns) if sys.stdout.isatty() else None


def paint(words: str, tone: str) -> str:
    """`emit` takes the colour out again where stdout is no terminal."""
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return words if plain else click.style(words, _COLOURS.get(tone), bold=True)


def interactive() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


def show_progress(share: float) -> None:
    """Draws a bar over the last one, and wipes it at 1."""
    if sys.stderr.isatty():
        bar = f"computing [{'#' * int(share * _BAR):<{_BAR}}] {share:4.0%}"
        with suppress(OSError):
            click.echo(f"{bar if share < 1 else ' ' * len(bar)}\r", nl=False, err=True)
