"""The bodies of `primitives`, on LLVM's portable vectors.

Lanes never mix in a sum and no instruction carries a fast-math flag, so LLVM may neither reorder
nor fuse, and the bits do not depend on the width of the registers.
"""

from collections.abc import Callable
from itertools import product
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from verify.numerics.kernels import primitives
from verify.numerics.kernels.language import Floats
from verify.numerics.kernels.primitives import LANES, TILE_ROWS, LayerBuffers
from verify.numerics.kernels.target import target_cpu

INT, DOUBLE = ir.IntType(64), ir.DoubleType()
VECTOR = ir.VectorType(DOUBLE, LANES)


def layer_at(code: Any, table: Any, index: Any) -> Any:
    kinds = LayerBuffers.__annotations__.values()
    row = ir.LiteralStructType([DOUBLE.as_pointer() if kind == Floats else INT for kind in kinds])
    return code.load(code.gep(code.bitcast(table, row.as_pointer()), [index]))


def power_of_two(code: Any, exponent: Any) -> Any:
    # Adding 2**52 leaves the biased exponent in the lowest bits, from where it is shifted home.
    biased = code.bitcast(code.fadd(exponent, DOUBLE(float(2**52 + 1023))), INT)
    return code.bitcast(code.shl(biased, INT(52)), DOUBLE)


def widest_tile(code: Any) -> Any:
    return INT(_tile_vectors()[-1] * LANES)


def multiply_tile(code: Any, *arguments: Any) -> None:
    out, left, row_step, k_step, right, stride, height, depth, width, resume = arguments

    def emit(rows: int, vectors: int) -> None:
        sums = {
            (i, j): cgutils.alloca_once(code, VECTOR) for i in range(rows) for j in range(vectors)
        }
        homes = {(i, j): _vector_at(code, out, INT(i), stride, j) for i, j in sums}
        for total in sums.values():
            code.store(VECTOR(None), total)
        with code.if_then(resume):
            for cell, total in sums.items():
                code.store(code.load(homes[cell], align=8), total)
        with cgutils.for_range(code, depth) as loop:
            k = loop.index
            column = code.gep(left, [code.mul(k, k_step)])
            a = [_splat(code, code.gep(column, [code.mul(INT(i), row_step)])) for i in range(rows)]
            b = [code.load(_vector_at(code, right, k, stride, j), align=8) for j in range(vectors)]
            for (i, j), total in sums.items():
                code.store(code.fadd(code.load(total), code.fmul(a[i], b[j])), total)
        for cell, total in sums.items():
            code.store(code.load(total), homes[cell], align=8)

    for rows, vectors in product((1, 2, TILE_ROWS), _tile_vectors()):
        as_high = code.icmp_signed("==", height, INT(rows))
        as_wide = code.icmp_signed("==", width, INT(vectors * LANES))
        with code.if_then(code.and_(as_high, as_wide)):
            emit(rows, vectors)


def transpose_tile(
    code: Any, out: Any, out_stride: Any, source: Any, stride: Any, rows: Any
) -> None:
    picked = (code.load(code.gep(rows, [INT(i)])) for i in range(LANES))
    tile = [code.load(_vector_at(code, source, row, stride), align=8) for row in picked]
    for bit in (1, 2, 4):  # swap the off-diagonal blocks of size 1, then 2, then 4
        upper = [LANES + lane - bit if lane & bit else lane for lane in range(LANES)]
        lower = [lane + bit for lane in upper]
        tile = [
            _shuffle(code, tile[i & ~bit], tile[i | bit], lower if i & bit else upper)
            for i in range(LANES)
        ]
    for k, vector in enumerate(tile):
        code.store(vector, _vector_at(code, out, INT(k), out_stride), align=8)


BODIES: dict[Callable[..., Any], Callable[..., Any]] = {
    primitives.layer_at: layer_at,
    primitives.power_of_two: power_of_two,
    primitives.widest_tile: widest_tile,
    primitives.multiply_tile: multiply_tile,
    primitives.transpose_tile: transpose_tile,
}


def _tile_vectors() -> tuple[int, ...]:
    _, features = target_cpu()
    return (1, 2, 4) if "+avx512f" in features else (1,)


def _vector_at(code: Any, matrix: Any, row: Any, stride: Any, vector: int = 0) -> Any:
    start = code.gep(matrix, [code.mul(row, stride)])
    return code.gep(code.bitcast(start, VECTOR.as_pointer()), [INT(vector)])


def _splat(code: Any, pointer: Any) -> Any:
    first = code.insert_element(VECTOR(None), code.load(pointer), INT(0))
    return _shuffle(code, first, first, [0] * LANES)


def _shuffle(code: Any, first: Any, second: Any, lanes: list[int]) -> Any:
    return code.shuffle_vector(first, second, ir.VectorType(ir.IntType(32), LANES)(lanes))
