"""Prints every kernel as one object file, in hexadecimal. `cache` runs this as a program.

Each kernel is compiled by itself, as a C function that only names those it calls. numba would
otherwise compile each one again inside every caller. All are then linked and optimised once.
"""

import gc
import inspect
import operator
from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba import cfunc, types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, overload, type_callable

from verify.numerics.kernels import primitives
from verify.numerics.kernels.entries import ENTRY_POINTS
from verify.numerics.kernels.intrinsics import BODIES
from verify.numerics.kernels.language import KERNELS, Floats, Ints, Kernel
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
    _support_pointer_slices()
    bodies = ir.Module()
    for primitive, body in BODIES.items():
        _supply_body(primitive, body, bodies)
    for kernel in KERNELS:
        _declare(kernel, kernel.function, kernel.symbol, _kernel_signature(kernel))

    module, *others = map(_compile, KERNELS)
    bodies.triple, bodies.data_layout = module.triple, module.data_layout
    for part in (*others, llvm.parse_assembly(str(bodies))):
        module.link_in(part)
    exported = {entry.symbol for entry in ENTRY_POINTS}
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name not in exported:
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


def _compile(kernel: Kernel[..., Any]) -> Any:
    options = {"error_model": "numpy", "no_rewrites": True}  # the rewrites are for real arrays
    compiled = cfunc(_kernel_signature(kernel), **options)(kernel.function)
    # numba keeps the body apart from its C wrapper. Merged, the wrapper's error handling goes.
    module = llvm.parse_assembly(compiled.inspect_llvm().replace("noinline", "alwaysinline"))
    function = module.get_function(compiled.native_name)
    function.name = kernel.symbol
    if kernel.returns is float:  # a loop is vectorised only if it calls nothing
        function.add_function_attribute("alwaysinline")
    return module


def _kernel_signature(kernel: Kernel[..., Any]) -> Any:
    # LLVM's boolean is one bit, and C's a whole byte.
    kinds = TYPES | {bool: types.uint8} if kernel in ENTRY_POINTS else TYPES
    return _signature(kernel.function, kinds)


def _signature(function: Callable[..., Any], kinds: dict[object, Any]) -> Any:
    *parameters, returns = (kinds[kind] for kind in function.__annotations__.values())
    return returns(*parameters)


def _supply_body(primitive: Callable[..., Any], body: Callable[..., Any], bodies: Any) -> None:
    symbol = f"primitive_{primitive.__name__}"

    def define(kind: Any) -> None:
        if symbol not in bodies.globals:
            function = ir.Function(bodies, kind, symbol)
            function.attributes.add("alwaysinline")
            code = ir.IRBuilder(function.append_basic_block())
            code.ret(body(code, *function.args) or kind.return_type(None))

    _declare(primitive, primitive, symbol, _signature(primitive, TYPES), define)


def _declare(
    callee: object,
    model: Callable[..., Any],
    symbol: str,
    signature: Any,
    on_call: Callable[[Any], None] = lambda kind: None,
) -> None:
    """Turns each call of `callee`, which has the parameters of `model`, into one of `symbol`."""

    def typer(*arguments: Any) -> Any:
        return signature

    def lower(context: Any, code: Any, _: Any, arguments: Any) -> Any:
        returns = context.get_value_type(signature.return_type)
        kind = ir.FunctionType(returns, [argument.type for argument in arguments])
        on_call(kind)
        return code.call(cgutils.get_or_insert_function(code.module, kind, symbol), arguments)

    typer.__signature__ = inspect.signature(model)  # type: ignore[attr-defined]
    type_callable(callee)(lambda context: typer)
    lower_builtin(callee, *signature.args)(lower)
    llvm.add_symbol(symbol, 1)  # numba links its own copy of each kernel, which never runs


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
