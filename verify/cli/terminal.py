"""Results go to stdout, the same on every run. Paths, progress and timings go to stderr."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import click

from verify.text import printable

_COLOURS = {"good": "green", "warning": "yellow", "bad": "red"}


def emit(text: str) -> None:
    # A reader that has left, as `head` does, does not change the verdict.
    with suppress(BrokenPipeError):
        click.echo(text, nl=False)


def say(*lines: str) -> None:
    with suppress(BrokenPipeError):
        click.echo("\n".join(map(printable, lines)), err=True)


def paint(words: str, tone: str) -> str:
    """`emit` takes the colour out again where stdout is no terminal."""
    return (
        words if os.environ.get("NO_COLOR") else click.style(words, _COLOURS.get(tone), bold=True)
    )


def interactive() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Yields a function that takes the share done."""
    if not sys.stderr.isatty():
        yield lambda share: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        bar.console.show_cursor()  # Ctrl-C exits at once, with no chance to bring it back
        task = bar.add_task(label, total=1)
        yield lambda share: bar.update(task, completed=share)
