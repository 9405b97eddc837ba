"""Writing a file so that no crash can leave half of it."""

import os
from pathlib import Path


def write_atomically(path: Path, content: bytes) -> None:
    """Whatever happens meanwhile, `path` holds either its old content or all of the new."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
