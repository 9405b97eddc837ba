"""Sets up one Python process of a run."""

from . import guard, installs, rewriting, torch_roundoff
from .channel import ORDERS
from .imports import after_import


def start() -> None:
    installs.skip_pip()
    if ORDERS["twin"]:
        rewriting.install()
        after_import("torch", torch_roundoff.install)
    guard.install()
