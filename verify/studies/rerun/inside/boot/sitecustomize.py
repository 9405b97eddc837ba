"""Python imports this file as it starts, because a run puts this folder on PYTHONPATH."""

import importlib
import importlib.machinery
import importlib.util
import sys
from pathlib import Path

_HERE = Path(__file__).parent


def _start() -> None:
    package = importlib.machinery.ModuleSpec("_verify239", None, is_package=True)
    package.submodule_search_locations = [str(_HERE.parent)]
    sys.modules[package.name] = importlib.util.module_from_spec(package)
    importlib.import_module("_verify239.start").start()


def _run_the_users_own() -> None:
    """This file hides any other of its name, on which the user's Python may rely."""
    sys.path[:] = [folder for folder in sys.path if Path(folder) != _HERE]
    hidden = importlib.machinery.PathFinder.find_spec("sitecustomize")
    if hidden and hidden.loader:
        hidden.loader.exec_module(importlib.util.module_from_spec(hidden))


_start()
_run_the_users_own()
