"""The bodies of the primitives that multiply: one loop for each shape of tile."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from numba.core import cgutils

from verify.numerics.kernels import primitives
from verify.numerics.kernels.primitives import LANES, TILE_ROWS, Product
from verify.numerics.kernels.target import target_cpu
from verify.numerics.kernels.vectors import (
    INT,
    ONES,
    ZEROS,
    advance,
    load,
    load_columns,
    splat,
    store,
)

# Vectors of sums in a row, by the tile's height, leaving registers free for the factors.
if "+avx512f" in target_cpu()[1]:
    _WIDEST, _WIDEST_MASKED = {TILE_ROWS: 4, 2: 4, 1: 4}, 13
else:
    _WIDEST, _WIDEST_MASKED = {TILE_ROWS: 1, 2: 2, 1: 4}, 6


def widest_tile(code: Any, height: Any) -> Any:
    widest = INT(0)
    for rows, vectors in _WIDEST.items():
        widest = code.select(code.icmp_signed("==", height, INT(rows)), INT(vectors), widest)
    return widest


def widest_masked_row(code: Any) -> Any:
    return INT(_WIDEST_MASKED)


def multiply_tiles(
    code: Any, fields: Any, top: Any, bottom: Any, height: Any, column: Any, vectors: Any
) -> None:
    product = Product(*cgutils.unpack_tuple(code, fields))
    for rows in _cases(code, height, list(_WIDEST)):
        for width in _cases(code, vectors, range(1, _WIDEST[rows] + 1)):
            with cgutils.for_range_slice(code, top, bottom, INT(rows)) as (row, _):
                _tile(code, product, row, column, rows, width, _every_term(code, product.depth))


def multiply_masked(code: Any, fields: Any, masks: Any, column: Any, vectors: Any) -> None:
    product = Product(*cgutils.unpack_tuple(code, fields))
    for width in _cases(code, vectors, range(1, _WIDEST_MASKED + 1)):
        with cgutils.for_range(code, product.rows) as loop:
            terms = _set_bits(code, code.load(code.gep(masks, [loop.index])))
            _tile(code, product, loop.index, column, 1, width, terms)


def two_logits(
    code: Any, out: Any, out_stride: Any, x: Any, width: Any, weights: Any, biases: Any
) -> None:
    sums = {c: cgutils.alloca_once_value(code, ZEROS) for c in range(2)}
    with cgutils.for_range_slice(code, INT(0), width, INT(LANES)) as (k, _):
        for lane, column in enumerate(load_columns(code, code.gep(x, [k]), width)):
            for c, total in sums.items():
                row = advance(code, code.gep(weights, [k]), INT(c), width)
                _add_product(code, total, splat(code, code.gep(row, [INT(lane)])), column)
    for c, total in sums.items():
        logits = code.fadd(code.load(total), splat(code, code.gep(biases, [INT(c)])))
        store(code, logits, advance(code, out, INT(c), out_stride))


def _add_product(code: Any, total: Any, a: Any, b: Any) -> None:
    code.store(code.fadd(code.load(total), code.fmul(a, b)), total)


def _tile(
    code: Any,
    product: Product,
    top: Any,
    column: Any,
    rows: int,
    vectors: int,
    terms: AbstractContextManager[Any],
) -> None:
    """Holds rows x vectors sums in registers while `terms` loops over k."""
    numbers = [code.add(top, INT(i)) for i in range(rows)]
    out, right, operand = (
        code.gep(matrix, [column]) for matrix in (product.out, product.right, product.operand)
    )
    homes = [advance(code, out, row, product.columns) for row in numbers]
    lefts = [advance(code, product.left, row, product.row_step) for row in numbers]
    sums = {
        (i, j): cgutils.alloca_once_value(code, ZEROS) for i in range(rows) for j in range(vectors)
    }
    with code.if_then(product.resume):
        for (i, j), total in sums.items():
            code.store(load(code, homes[i], j), total)

    with terms as k:
        a = [splat(code, advance(code, left, k, product.k_step)) for left in lefts]
        right_row = advance(code, right, k, product.columns)
        b = [load(code, right_row, j) for j in range(vectors)]
        for (i, j), total in sums.items():
            _add_product(code, total, a[i], b[j])

    for finish in _cases(code, product.finish, primitives.FINISHES):
        for (i, j), total in sums.items():
            value = code.load(total)
            if finish in (primitives.ADD_BIAS, primitives.ADD_BIAS_THEN_RELU):
                value = code.fadd(value, load(code, operand, j))
            if finish == primitives.ADD_BIAS_THEN_RELU:
                value = _where_positive(code, value, value)
            if finish == primitives.TIMES_RELU_SLOPE:
                y = load(code, advance(code, operand, numbers[i], product.columns), j)
                value = code.fmul(value, _where_positive(code, y, ONES))
            store(code, value, homes[i], j)


def _where_positive(code: Any, judged: Any, value: Any) -> Any:
    return code.select(code.fcmp_ordered(">", judged, ZEROS), value, ZEROS)


def _cases(code: Any, value: Any, options: Iterable[int]) -> Iterator[int]:
    """What the caller emits for each option runs when `value` is that option."""
    end = code.append_basic_block()
    switch = code.switch(value, end)
    for option in options:
        code.position_at_end(code.append_basic_block())
        switch.add_case(INT(option), code.block)
        yield option
        code.branch(end)
    code.position_at_end(end)


@contextmanager
def _every_term(code: Any, depth: Any) -> Iterator[Any]:
    with cgutils.for_range(code, depth) as loop:
        yield loop.index


@contextmanager
def _set_bits(code: Any, mask: Any) -> Iterator[Any]:
    """Loops over their positions, lowest first."""
    remaining = cgutils.alloca_once_value(code, mask)
    body, end = code.append_basic_block(), code.append_basic_block()
    code.cbranch(cgutils.is_not_null(code, mask), body, end)
    code.position_at_end(body)
    bits = code.load(remaining)
    rest = code.and_(bits, code.sub(bits, INT(1)))
    code.store(rest, remaining)
    yield code.cttz(bits, cgutils.true_bit)
    code.cbranch(cgutils.is_not_null(code, rest), body, end)
    code.position_at_end(end)
