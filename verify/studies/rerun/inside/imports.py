"""Lets us prepare a library when the document imports it, and spares the import otherwise."""

from __future__ import annotations

import sys
from importlib.util import find_spec
from typing import Any, Callable


def after_import(name: str, prepare: Callable[[Any], None]) -> None:
    if name in sys.modules:
        prepare(sys.modules[name])
    else:
        sys.meta_path.insert(0, _Watcher(name, prepare))


class _Watcher:
    def __init__(self, name: str, prepare: Callable[[Any], None]) -> None:
        self._name = name
        self._prepare = prepare
        self._searching = False

    def find_spec(self, name: str, *_: Any) -> Any:
        if name != self._name or self._searching:
            return None
        # The other finders do the finding.
        self._searching = True
        try:
            spec: Any = find_spec(name)
        finally:
            self._searching = False
        if spec and spec.origin and spec.origin.endswith(".py"):
            load = spec.loader.exec_module

            def load_and_prepare(module: Any) -> None:
                load(module)
                self._prepare(module)

            spec.loader.exec_module = load_and_prepare
        return spec
