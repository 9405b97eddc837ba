"""Turns every kernel into one object file. Only a run with no cached code imports this."""

import os

# numba would optimise each kernel again inside each caller. We optimise once, after linking.
os.environ.update(NUMBA_OPT="0", NUMBA_DISABLE_JIT="0")

import inspect
import operator
from collections.abc import Callable
from functools import cache
from typing import Any

import llvmlite.binding as llvm
from numba import njit, types
from numba.extending import intrinsic, lower_builtin, overload, type_callable

from verify.numerics.kernels import (
    activations,
    descent,
    intrinsics,
    perceptron,
    polygons,
    primitives,
    products,
)
from verify.numerics.kernels.runtime import Floats, Ints, Kernel, target_machine

ENTRY_POINTS: list[Kernel[..., Any]] = [
    activations.activate,
    activations.apply_slope,
    activations.exponentiate,
    activations.normalise,
    descent.descend,
    perceptron.correct_mistakes,
    polygons.cut_box,
    products.multiply,
]
TYPES: dict[object, Any] = {
    None: types.none,
    bool: types.boolean,
    int: types.int64,
    float: types.float64,
    Floats: types.CPointer(types.float64),
    Ints: types.CPointer(types.int64),
}
TYPES[primitives.LayerBuffers] = types.NamedTuple(
    [TYPES[kind] for kind in primitives.LayerBuffers.__annotations__.values()],
    primitives.LayerBuffers,
)


def compile_kernels() -> bytes:
    module = llvm.parse_assembly("")
    symbols = {}
    for entry in ENTRY_POINTS:
        ((signature, compiled),) = jit(entry).overloads.items()
        symbols[compiled.fndesc.mangled_name] = entry.symbol
        part = llvm.parse_assembly(jit(entry).inspect_llvm(signature))
        module.triple, module.data_layout = part.triple, part.data_layout
        module.link_in(part)
    for value in (*module.functions, *module.global_variables):
        if value.name in symbols:
            value.name, value.linkage = symbols[value.name], "external"
        elif not value.is_declaration:
            value.linkage = "internal"

    machine = target_machine()
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_unrolling = tuning.loop_interleaving = False  # slow to compile, no faster to run
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


@cache
def jit(kernel: Kernel[..., Any]) -> Any:
    return njit(
        _signature(kernel.function),
        error_model="numpy",
        forceinline=kernel.returns is float,  # a loop is vectorised only if it calls nothing
        no_cpython_wrapper=True,
        no_cfunc_wrapper=True,
    )(kernel.function)


def _signature(function: Callable[..., Any]) -> Any:
    *parameters, returns = (TYPES[kind] for kind in function.__annotations__.values())
    return returns(*parameters)


def _supply_body(primitive: Callable[..., Any]) -> None:
    signature = _signature(primitive)

    def typer(*arguments: Any) -> Any:
        return signature

    def lower(context: Any, code: Any, _: Any, arguments: Any) -> Any:
        result = getattr(intrinsics, primitive.__name__)(code, *arguments)
        return context.get_dummy_value() if result is None else result

    typer.__signature__ = inspect.signature(primitive)  # type: ignore[attr-defined]
    type_callable(primitive)(lambda context: typer)
    lower_builtin(primitive, *signature.args)(lower)


def _support_pointer_slices() -> None:
    """Makes `pointer[n:]` the pointer n items further on."""

    def advance(typing_context: Any, pointer: Any, offset: Any) -> Any:
        return pointer(pointer, offset), lambda context, code, _, args: code.gep(args[0], args[1:])

    def tail(pointer: Any, index: Any) -> Any:
        if isinstance(pointer, types.CPointer) and isinstance(index, types.SliceType):
            return lambda pointer, index: advanced(pointer, index.start)
        return None

    advanced = intrinsic(advance)
    tail.__annotations__ = {}  # numba wants the same signature as the lambda's
    overload(operator.getitem)(tail)


_support_pointer_slices()
for _, _primitive in inspect.getmembers(primitives, inspect.isfunction):
    if _primitive.__module__ == primitives.__name__:
        _supply_body(_primitive)
