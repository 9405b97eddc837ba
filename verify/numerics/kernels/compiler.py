"""Prints every kernel as one object file, in hexadecimal. `cache` runs this as a program."""

import gc
import inspect
import operator
from collections.abc import Callable
from functools import cache
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba import cfunc, njit, typeof, types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, overload, type_callable, typeof_impl

from verify.numerics.kernels import primitives
from verify.numerics.kernels.entries import ENTRY_POINTS
from verify.numerics.kernels.intrinsics import BODIES
from verify.numerics.kernels.language import Floats, Ints, Kernel
from verify.numerics.kernels.target import target_machine

TYPES: dict[object, Any] = {
    None: types.none,
    bool: types.boolean,
    int: types.int64,
    float: types.float64,
    Floats: types.CPointer(types.float64),
    Ints: types.CPointer(types.int64),
}
for _record in (primitives.LayerBuffers, primitives.Product):
    TYPES[_record] = types.NamedTuple(
        [TYPES[kind] for kind in _record.__annotations__.values()], _record
    )


def compile_kernels() -> bytes:
    bodies = ir.Module()
    _teach_numba(bodies)
    module = llvm.parse_assembly("")
    symbols = {}
    for entry in ENTRY_POINTS:
        # LLVM's boolean is one bit, and C's a whole byte.
        signature = _signature(entry.function, TYPES | {bool: types.uint8})
        compiled = cfunc(signature, error_model="numpy")(entry.function)
        symbols[compiled.native_name] = entry.symbol
        part = llvm.parse_assembly(compiled.inspect_llvm())
        module.triple, module.data_layout = part.triple, part.data_layout
        module.link_in(part)
    bodies.triple, bodies.data_layout = module.triple, module.data_layout
    module.link_in(llvm.parse_assembly(str(bodies)))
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
    # A kernel that can raise or allocate needs numba's runtime, and would crash when it is linked.
    needed = [f.name for f in module.functions if f.is_declaration and f.name[:5] != "llvm."]
    if needed:
        raise RuntimeError(f"a kernel calls outside the object file: {needed}")
    return bytes(machine.emit_object(module))


def _teach_numba(bodies: Any) -> None:
    typeof_impl.register(Kernel)(lambda kernel, _: typeof(_jit(kernel)))
    _support_pointer_slices()
    for primitive, body in BODIES.items():
        _supply_body(primitive, body, bodies)


@cache
def _jit(kernel: Kernel[..., Any]) -> Any:
    return njit(
        _signature(kernel.function),
        error_model="numpy",
        forceinline=kernel.returns is float,  # a loop is vectorised only if it calls nothing
        no_cpython_wrapper=True,
        no_cfunc_wrapper=True,
    )(kernel.function)


def _signature(function: Callable[..., Any], kinds: dict[object, Any] = TYPES) -> Any:
    *parameters, returns = (kinds[kind] for kind in function.__annotations__.values())
    return returns(*parameters)


def _supply_body(primitive: Callable[..., Any], body: Callable[..., Any], bodies: Any) -> None:
    """Kernels only name the body. numba would compile it again inside each of their callers."""
    signature, symbol = _signature(primitive), f"primitive_{primitive.__name__}"

    def typer(*arguments: Any) -> Any:
        return signature

    def lower(context: Any, code: Any, _: Any, arguments: Any) -> Any:
        returns = context.get_value_type(signature.return_type)
        kind = ir.FunctionType(returns, [argument.type for argument in arguments])
        if symbol not in bodies.globals:
            function = ir.Function(bodies, kind, symbol)
            function.attributes.add("alwaysinline")
            inside = ir.IRBuilder(function.append_basic_block())
            inside.ret(body(inside, *function.args) or context.get_dummy_value())
        return code.call(cgutils.get_or_insert_function(code.module, kind, symbol), arguments)

    llvm.add_symbol(symbol, 1)  # numba links its own copy of each kernel, which never runs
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


if __name__ == "__main__":
    gc.disable()  # nothing here outlives the next two seconds
    print(compile_kernels().hex())
