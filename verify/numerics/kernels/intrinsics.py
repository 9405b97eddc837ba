"""The bodies of `primitives`, as LLVM code."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from verify.numerics.kernels import primitives, tiles
from verify.numerics.kernels.language import Floats
from verify.numerics.kernels.primitives import LANES, LayerBuffers
from verify.numerics.kernels.vectors import DOUBLE, INT, ZEROS, advance, load, load_columns, store


def layer_at(code: Any, table: Any, index: Any) -> Any:
    kinds = LayerBuffers.__annotations__.values()
    row = ir.LiteralStructType([DOUBLE.as_pointer() if kind == Floats else INT for kind in kinds])
    return code.load(code.gep(code.bitcast(table, row.as_pointer()), [index]))


def power_of_two(code: Any, exponent: Any) -> Any:
    # Adding 2**52 leaves the biased exponent in the lowest bits, from where it is shifted home.
    biased = code.bitcast(code.fadd(exponent, DOUBLE(float(2**52 + 1023))), INT)
    return code.bitcast(code.shl(biased, INT(52)), DOUBLE)


def nonzero_lanes(code: Any, vector: Any) -> Any:
    return code.zext(code.bitcast(_nonzero(code, vector), ir.IntType(LANES)), INT)


def mask_columns(code: Any, masks: Any, matrix: Any, stride: Any, rows: Any) -> None:
    words = ir.VectorType(INT, LANES)
    found, bit = (cgutils.alloca_once_value(code, words([start] * LANES)) for start in (0, 1))
    with cgutils.for_range(code, rows) as loop:
        nonzero = _nonzero(code, advance(code, matrix, loop.index, stride))
        old, new = code.load(found), code.load(bit)
        code.store(code.select(nonzero, code.or_(old, new), old), found)
        code.store(code.add(new, new), bit)
    store(code, code.load(found), masks)


def copy_vector(code: Any, out: Any, source: Any) -> None:
    store(code, load(code, source), out)


def transpose_tile(code: Any, out: Any, out_stride: Any, source: Any, stride: Any) -> None:
    for k, vector in enumerate(load_columns(code, source, stride)):
        store(code, vector, advance(code, out, INT(k), out_stride))


def _nonzero(code: Any, vector: Any) -> Any:
    return code.fcmp_unordered("!=", load(code, vector), ZEROS)


BODIES: dict[Callable[..., Any], Callable[..., Any]] = {
    primitives.layer_at: layer_at,
    primitives.power_of_two: power_of_two,
    primitives.widest_tile: tiles.widest_tile,
    primitives.multiply_tiles: tiles.multiply_tiles,
    primitives.multiply_masked: tiles.multiply_masked,
    primitives.widest_masked_row: tiles.widest_masked_row,
    primitives.two_logits: tiles.two_logits,
    primitives.nonzero_lanes: nonzero_lanes,
    primitives.mask_columns: mask_columns,
    primitives.copy_vector: copy_vector,
    primitives.transpose_tile: transpose_tile,
}
