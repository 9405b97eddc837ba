"""The CPU that the kernels are compiled for."""

import os
from typing import Any

import llvmlite.binding as llvm

VARIABLES = ("NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES")


def target_cpu() -> tuple[str, str]:
    """Its name and features: this machine's, unless numba's variables say otherwise."""
    name, features = map(os.environ.get, VARIABLES)
    if features is None:
        features = "" if name else llvm.get_host_cpu_features().flatten()
    return name or llvm.get_host_cpu_name(), features


def target_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(*target_cpu(), opt=2, jit=True)
