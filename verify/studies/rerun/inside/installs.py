"""Keeps pip from changing the user's environment, however the document calls it."""

from __future__ import annotations

import sys
from typing import Any

from .channel import report
from .imports import after_import


def skip_pip() -> None:
    after_import("pip._internal.cli.main", _disarm)


def _disarm(pip: Any) -> None:
    real_main = pip.main

    def main(args: list[str] | None = None) -> Any:
        words = sys.argv[1:] if args is None else args
        if "install" in words or "uninstall" in words:
            report(skipped_install=True)
            return 0
        return real_main(args)

    pip.main = main
