"""Compiling, linking and calling the kernels."""

import ast
import graphlib
import os
import struct
import subprocess
import sys
from pathlib import Path

import llvmlite.binding as llvm
import numpy as np
import pytest
from conftest import slow

from verify.numerics import kernels
from verify.numerics.kernels.activations import exponentiate
from verify.numerics.kernels.cache import object_code
from verify.numerics.kernels.products import padded
from verify.numerics.kernels.runtime import compiled

SOURCES = Path(kernels.__file__).parent


def run_python(script, **variables):
    options = {"cwd": SOURCES.parents[2], "env": os.environ | variables, "capture_output": True}
    return subprocess.run([sys.executable, "-c", script], input=b"", timeout=300, **options)


@pytest.mark.skipif(sys.platform == "darwin", reason="reads ELF, which llvmlite emits elsewhere")
def test_the_object_needs_nothing_but_memory_routines():
    stored = llvm.ObjectFileRef.from_data(object_code())
    sections = {section.name(): section.data() for section in stored.sections() if section.name()}
    defined = {
        sections[b".strtab"][name:].partition(b"\0")[0]: section != 0
        for name, section in struct.iter_unpack("<I2xH16x", sections[b".symtab"])
        if name
    }
    assert defined[b"verify_descend"]
    assert {name for name in defined if not defined[name]} <= {b"memset", b"memcpy", b"memmove"}


@slow
def test_a_kernel_that_could_raise_is_refused_by_the_compiler():
    finished = run_python("""
from verify.numerics.kernels.compiler import ENTRY_POINTS, Kernel, compile_kernels
def stride(step: int) -> int:
    return len(range(0, 9, step))
ENTRY_POINTS[:] = [Kernel(stride)]
compile_kernels()
""")
    assert b"a kernel calls outside the object file" in finished.stderr


def test_only_entry_points_can_be_called():
    with pytest.raises(TypeError, match="padded is a kernel"):
        padded(3)
    with pytest.raises(TypeError, match="padded is no entry point"):
        compiled(padded)


def test_arguments_are_checked_before_a_kernel_runs():
    with pytest.raises(TypeError, match="contiguous"):
        compiled(exponentiate)(np.ones(8)[::2], 4)
    with pytest.raises(ValueError, match="argument"):
        compiled(exponentiate)(np.ones(8))


@slow
def test_compiling_neither_changes_nor_heeds_the_callers_numba_settings(tmp_path):
    script = """
import os, signal, numba
def state():
    settings = {name: value for name, value in vars(numba.config).items() if name.isupper()}
    return dict(os.environ), settings, signal.getsignal(signal.SIGINT)
before = state()
from verify.numerics.functions import exp
assert exp(0.0) == 1.0
numba.config.reload_config()
assert state() == before
"""
    theirs = {"NUMBA_OPT": "3", "NUMBA_DISABLE_JIT": "1", "NUMBA_DUMP_IR": "1"}
    finished = run_python(script, NUMBA_CACHE_DIR=str(tmp_path), **theirs)
    assert (finished.returncode, finished.stdout, finished.stderr) == (0, b"", b"")
    (stored,) = tmp_path.iterdir()
    assert stored.read_bytes().endswith(object_code())


@slow
def test_a_python_that_cannot_start_another_compiles_by_itself(tmp_path):
    script = """
import os, sys
sys.executable, before = None, dict(os.environ)
from verify.numerics.linear import matmul, np
assert matmul(np.ones((1, 3)), np.ones((3, 1))) == 3
assert dict(os.environ) == before
"""
    finished = run_python(script, NUMBA_CACHE_DIR=str(tmp_path))
    assert (finished.returncode, finished.stdout, finished.stderr) == (0, b"", b"")


def test_the_modules_import_one_way():
    def imported(path):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                assert node.module != "importlib"
                if node.module == kernels.__name__:
                    yield from (alias.name for alias in node.names)
                else:
                    yield node.module.removeprefix(f"{kernels.__name__}.")

    graph = {path.stem: set(imported(path)) for path in SOURCES.glob("*.py")}
    order = list(graphlib.TopologicalSorter(graph).static_order())
    assert order.index("language") < order.index("compiler") < order.index("runtime")
