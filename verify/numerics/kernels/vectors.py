"""Shorthand for writing LLVM's portable vectors.

Lanes never mix in a sum and no instruction carries a fast-math flag, so LLVM may neither reorder
nor fuse, and the bits do not depend on the width of the registers.
"""

from typing import Any

from llvmlite import ir

from verify.numerics.kernels.primitives import LANES

INT, DOUBLE = ir.IntType(64), ir.DoubleType()
VECTOR = ir.VectorType(DOUBLE, LANES)
ZEROS, ONES = VECTOR(None), VECTOR([1.0] * LANES)


def advance(code: Any, pointer: Any, count: Any, step: Any) -> Any:
    return code.gep(pointer, [code.mul(count, step)])


def load(code: Any, pointer: Any, vector: int = 0) -> Any:
    return code.load(_vector_at(code, pointer, vector, VECTOR), align=8)


def load_columns(code: Any, pointer: Any, stride: Any) -> list[Any]:
    """A square of LANES rows, transposed."""
    half = LANES // 2

    def half_row(row: int, side: int) -> Any:
        start = advance(code, pointer, INT(row), stride)
        return code.load(_vector_at(code, start, side, ir.VectorType(DOUBLE, half)), align=8)

    # Swap the off-diagonal blocks of size 4 while loading, then those of size 2 and 1.
    tile = [
        shuffle(code, half_row(row, side), half_row(row + half, side), list(range(LANES)))
        for side in range(2)
        for row in range(half)
    ]
    for bit in (2, 1):
        upper = [LANES + lane - bit if lane & bit else lane for lane in range(LANES)]
        lower = [lane + bit for lane in upper]
        tile = [
            shuffle(code, tile[i & ~bit], tile[i | bit], lower if i & bit else upper)
            for i in range(LANES)
        ]
    return tile


def store(code: Any, value: Any, pointer: Any, vector: int = 0) -> None:
    code.store(value, _vector_at(code, pointer, vector, value.type), align=8)


def splat(code: Any, pointer: Any) -> Any:
    first = code.insert_element(ZEROS, code.load(pointer), INT(0))
    return shuffle(code, first, first, [0] * LANES)


def shuffle(code: Any, first: Any, second: Any, lanes: list[int]) -> Any:
    return code.shuffle_vector(first, second, ir.VectorType(ir.IntType(32), LANES)(lanes))


def _vector_at(code: Any, pointer: Any, vector: int, kind: Any) -> Any:
    return code.gep(code.bitcast(pointer, kind.as_pointer()), [INT(vector)])
