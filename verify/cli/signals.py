"""What Ctrl-C does."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

import click

from verify.cli import INTERRUPTED


@contextmanager
def unwinding_on_interrupt() -> Iterator[None]:
    """Ctrl-C leaves other commands at once. Here, processes and scratch folders go first."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        raise click.exceptions.Exit(INTERRUPTED) from None
    finally:
        signal.signal(signal.SIGINT, previous)
