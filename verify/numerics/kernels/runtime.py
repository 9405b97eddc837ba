"""Loads the kernels' machine code and calls it.

Importing numba and reading its cache takes 0.28 s, a third of a whole run. So numba is imported
only to compile, and the object file that comes out is linked by llvmlite alone, in 0.02 s.
"""

import ctypes
import hashlib
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

from verify.files import write_atomically

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

_SCALARS: dict[object, Any] = {int: ctypes.c_int64, float: ctypes.c_double, bool: ctypes.c_bool}
_ELEMENTS: dict[object, Any] = {Floats: np.dtype(np.float64), Ints: np.dtype(np.int64)}
_LINKING = threading.Lock()


class Kernel(Generic[Arguments, Returned]):
    """A compiled function, typed by its annotations. It runs without the GIL."""

    def __init__(self, function: Callable[Arguments, Returned]) -> None:
        self.function = function
        self.symbol = f"verify_{function.__name__}"
        *self.parameters, self.returns = function.__annotations__.values()

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
        result = _SCALARS.get(self.returns, ctypes.c_void_p)()
        arguments = (_to_c(arg, kind) for arg, kind in zip(args, self.parameters, strict=True))
        self._machine_code(ctypes.byref(result), None, *arguments)
        return result.value  # type: ignore[no-any-return]

    @cached_property
    def _machine_code(self) -> Any:
        with _LINKING:
            address = _engine().get_function_address(self.symbol)
        # numba's convention puts pointers to the result and to an exception first. None is raised.
        parameters = (_SCALARS.get(kind, ctypes.c_void_p) for kind in self.parameters)
        return ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p, *parameters)(address)

    @property
    def _numba_type_(self) -> Any:
        """What numba sees when one kernel calls another."""
        return _compiler().jit(self)._numba_type_


kernel = Kernel


def is_compiled() -> bool:
    return _cached_code() is not None


def target_cpu() -> tuple[str, str]:
    """The name and features of the CPU to compile for, chosen by numba's variables."""
    import llvmlite.binding as llvm

    name = os.environ.get("NUMBA_CPU_NAME")
    implied = "" if name else llvm.get_host_cpu_features().flatten()
    return name or llvm.get_host_cpu_name(), os.environ.get("NUMBA_CPU_FEATURES", implied)


def target_machine() -> Any:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(*target_cpu(), opt=2, jit=True)


def _to_c(value: Any, kind: object) -> Any:
    if kind in _SCALARS:
        return value
    if value.dtype != _ELEMENTS[kind] or not value.flags.c_contiguous:
        raise TypeError(f"a kernel needs a contiguous {_ELEMENTS[kind]} array")
    return value.ctypes.data


def _compiler() -> Any:
    return import_module("verify.numerics.kernels.compiler")


@cache
def _engine() -> Any:
    import llvmlite.binding as llvm

    code = _cached_code()
    if code is None:
        code = _compiler().compile_kernels()
        with suppress(OSError):  # an unwritable cache only costs the next run a compilation
            write_atomically(_cache_file(), hashlib.sha256(code).digest() + code)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return engine


def _cached_code() -> bytes | None:
    try:
        stored = _cache_file().read_bytes()
    except OSError:
        return None
    checksum, code = stored[:32], stored[32:]
    return code if hashlib.sha256(code).digest() == checksum else None


@cache
def _cache_file() -> Path:
    """Named after all that shapes the code, so a stale file is never found."""
    import llvmlite
    import llvmlite.binding as llvm
    from platformdirs import user_cache_dir

    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    recipe = repr((sources, llvmlite.__version__, llvm.get_process_triple(), target_cpu()))
    folder = os.environ.get("NUMBA_CACHE_DIR") or user_cache_dir("verify239", appauthor=False)
    return Path(folder, f"kernels-{hashlib.sha256(recipe.encode()).hexdigest()[:20]}.bin")
