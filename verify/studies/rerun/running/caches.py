"""The folders outside a run's copy that libraries may write to."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from verify.files import real

# Libraries that keep downloads directly in the home folder, by the variable that moves them.
_IN_HOME = {
    "KERAS_HOME": ".keras",
    "SCIKIT_LEARN_DATA": "scikit_learn_data",
    "TFDS_DATA_DIR": "tensorflow_datasets",
    "NLTK_DATA": "nltk_data",
    "CUDA_CACHE_PATH": ".nv",
    "TRITON_CACHE_DIR": ".triton",
}
_MOVED_BY = (
    "HF_HOME",
    "HF_HUB_CACHE",
    "HF_DATASETS_CACHE",
    "TORCH_HOME",
    "MPLCONFIGDIR",
    "SEABORN_DATA",
)


class Caches(NamedTuple):
    folders: list[Path]
    variables: dict[str, str]


def caches(protected: Sequence[Path]) -> Caches:
    """No folder is given that holds one of the `protected`, such as the user's environment."""
    home = Path(os.path.expanduser("~"))  # noqa: PTH111, since Path.home() can raise
    ours = user_cache_path("verify239", appauthor=False) / "libraries"
    general = Path(os.environ.get("XDG_CACHE_HOME") or home / ".cache")
    for folder in (ours, general):
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)

    folders = [ours, general, home / "Library/Caches", home / ".matplotlib"]
    if sys.platform == "linux":
        # multiprocessing keeps its locks there.
        folders.append(Path("/dev/shm"))
    folders += [Path(os.environ[name]) for name in (*_MOVED_BY, *_IN_HOME) if os.environ.get(name)]
    # numba would otherwise write beside the installed package that it compiles.
    variables = {"NUMBA_CACHE_DIR": os.environ.get("NUMBA_CACHE_DIR") or str(ours / "numba")}
    folders.append(Path(variables["NUMBA_CACHE_DIR"]))
    for name, usual in _IN_HOME.items():
        if (home / usual).is_dir():
            folders.append(home / usual)
        elif name not in os.environ:
            variables[name] = str(ours / usual)

    protected = [real(path) for path in protected]
    return Caches([safe for folder in folders for safe in _around(folder, protected)], variables)


def _around(folder: Path, protected: Sequence[Path]) -> list[Path]:
    """Poetry and pre-commit keep environments in ~/.cache. Then only its other folders count."""
    folder = real(folder)
    if not folder.is_dir() or folder in protected:
        return []
    if not any(path.is_relative_to(folder) for path in protected):
        return [folder]
    children = [real(child) for child in folder.iterdir() if child.is_dir()]
    return [
        child for child in children if not any(path.is_relative_to(child) for path in protected)
    ]
