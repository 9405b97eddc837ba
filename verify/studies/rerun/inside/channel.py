"""What a run is told by the command, and what it tells back."""

from __future__ import annotations

import json
import os
import sys
from types import FrameType
from typing import Any, Iterator

ORDERS: dict[str, Any] = json.loads(os.environ.get("VERIFY239_RUN", "{}"))
_OUR_FOLDER = os.path.dirname(__file__)


def report(**event: Any) -> None:
    """Appends one line of JSON to a file that all processes of the run share."""
    with open(ORDERS["events"], "ab", buffering=0) as events:
        events.write(json.dumps(event).encode() + b"\n")


def callers() -> Iterator[FrameType]:
    """The stack, from the innermost frame outward."""
    frame: FrameType | None = sys._getframe(1)
    while frame:
        yield frame
        frame = frame.f_back


def is_documents(frame: FrameType) -> bool:
    in_main = frame.f_globals is getattr(sys.modules.get("__main__"), "__dict__", None)
    return in_main and not frame.f_code.co_filename.startswith(_OUR_FOLDER)


def is_authors(frame: FrameType) -> bool:
    """Whether the code is the document's or its project's, and not a library's."""
    return is_documents(frame) or frame.f_code.co_filename.startswith(ORDERS["tree"])


def called_by_author() -> bool:
    """Whether the author's code led here, and not through the import of a library."""
    for frame in callers():
        if is_authors(frame):
            return True
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return False
    return False
