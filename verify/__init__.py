"""Reruns lecture 239 from YAML, bit for bit, and checks what it says.

    import verify
    run = verify.run("3.2", set={"rate": 0.1})
    run["3.2"].cells["four"]["test"]

docs/api.md is the manual. Names are imported when they are first used, so this import is instant.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.3.0"

if TYPE_CHECKING:
    from verify.api import (
        audit,
        compare,
        init,
        lessons,
        problems,
        report,
        rerun,
        run,
        schema,
        sweep,
        update,
        vary,
    )
    from verify.errors import UserError
    from verify.extending import (
        Dataset,
        Experiment,
        Lab,
        PerNetwork,
        Row,
        Text,
        column,
        register_arrays,
        register_dataset,
        register_kind,
    )

__all__ = [
    "Dataset",
    "Experiment",
    "Lab",
    "PerNetwork",
    "Row",
    "Text",
    "UserError",
    "audit",
    "column",
    "compare",
    "init",
    "lessons",
    "problems",
    "register_arrays",
    "register_dataset",
    "register_kind",
    "report",
    "rerun",
    "run",
    "schema",
    "sweep",
    "update",
    "vary",
]


def __getattr__(name: str) -> Any:
    if name in __all__:
        # The modules that are quickest to import are asked first.
        for home in ("errors", "api", "extending"):
            module = import_module(f"verify.{home}")
            if hasattr(module, name):
                return getattr(module, name)
    raise AttributeError(f"module 'verify' has no attribute '{name}'")


def __dir__() -> list[str]:
    return __all__
