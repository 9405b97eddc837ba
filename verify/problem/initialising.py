"""`init`: a workspace of one's own, copied from the bundled one."""

import os
from pathlib import Path

from verify.errors import UserError
from verify.files import write_atomically
from verify.problem.workspace import BUNDLED, Workspace, in_package


def initialise(folder: Path, schema: str) -> dict[Path, bool]:
    """Copies the bundled files that `folder` lacks. Says of each whether it was written."""
    if in_package(folder):
        raise UserError(f"{folder} is inside the installed package")
    theirs = Workspace(folder).configs()
    copies = {
        folder / original.relative_to(BUNDLED): original.read_bytes()
        for original in _originals(theirs)
    }
    copies[folder / "configs" / "schema.json"] = schema.encode()

    written = dict.fromkeys(theirs.values(), False)
    for copy, content in copies.items():
        written[copy] = not os.path.lexists(copy)
        if written[copy]:
            write_atomically(copy, content)
    return written


def _originals(theirs: dict[str, Path]) -> list[Path]:
    """The bundled files that belong beside the configs that a folder already has."""
    originals = []
    for name, source in Workspace(BUNDLED).sources().items():
        golden = BUNDLED / "golden" / f"{name}.txt"
        if name not in theirs:
            originals += [source.config, golden]
        elif theirs[name].read_bytes() == source.config.read_bytes():
            # Our golden fits their config only as long as they have not changed it.
            originals.append(golden)
    return originals
