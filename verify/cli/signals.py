"""What Ctrl-C and its kin do to a command that has started processes."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

import click

_ENDING = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


@contextmanager
def unwinding_on_interrupt() -> Iterator[None]:
    """Other commands leave at once. Here, processes and scratch folders go first."""

    def unwind(number: int, _: object) -> None:
        # A second signal must not cut the cleaning short.
        for ending in previous:
            signal.signal(ending, signal.SIG_IGN)
        raise _Signalled(number)

    # A signal that is ignored, as under nohup, stays so.
    heeded = [number for number in _ENDING if signal.getsignal(number) != signal.SIG_IGN]
    previous = {number: signal.getsignal(number) for number in heeded}
    try:
        for number in previous:
            signal.signal(number, unwind)
        yield
    except _Signalled as signalled:
        raise click.exceptions.Exit(128 + signalled.args[0]) from None
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


class _Signalled(BaseException):
    """Its argument is the signal's number."""
