"""The matrix product, dense or skipping zeros, and the transposition that feeds it."""

from verify.numerics.kernels.language import Floats, Ints, kernel
from verify.numerics.kernels.primitives import (
    KEEP,
    LANES,
    MASK_BITS,
    TILE_ROWS,
    Product,
    mask_columns,
    multiply_masked,
    multiply_tiles,
    nonzero_lanes,
    transpose_tile,
    widest_masked_row,
    widest_tile,
)


@kernel
def padded(count: int) -> int:
    """Rounded up to whole vectors."""
    return (count + LANES - 1) & -LANES


@kernel
def tile_width(columns: int, widest: int) -> int:
    """The vectors in the next tile. The last two share evenly, since a narrow tile is slow."""
    vectors = columns // LANES
    return vectors if vectors <= widest else min(widest, (vectors + 1) // 2)


@kernel
def multiply_dense(product: Product) -> None:
    top, height = 0, TILE_ROWS
    while top < product.rows:
        bottom, column = product.rows & -height, 0
        while top < bottom and column < product.columns:
            vectors = tile_width(product.columns - column, widest_tile(height))
            multiply_tiles(product, top, bottom, height, column, vectors)
            column += vectors * LANES
        top, height = bottom, height >> 1


@kernel
def multiply_sparse(product: Product, masks: Ints) -> None:
    """Skips the zeros of `left`, one of whose steps is 1 and whose padding holds zeros.

    A sum that starts from +0 is never -0, so adding a zero to it changes no bit.
    """
    out, left, row_step, k_step, right, rows, depth, columns, resume, finish, operand = product
    for k in range(0, depth, MASK_BITS):
        terms, factors = min(MASK_BITS, depth - k), left[k * k_step :]
        if k_step == 1:
            for i in range(rows):
                mask = 0
                for lane in range(0, terms, LANES):
                    mask |= nonzero_lanes(factors[i * row_step + lane :]) << lane
                masks[i] = mask
        else:
            for i in range(0, rows, LANES):
                mask_columns(masks[i:], factors[i:], k_step, terms)
        part = Product(
            out, factors, row_step, k_step, right[k * columns :], rows, terms, columns,
            resume or k > 0, finish if k + terms == depth else KEEP, operand,
        )  # fmt: skip
        column = 0
        while column < columns:
            vectors = tile_width(columns - column, widest_masked_row())
            multiply_masked(part, masks, column, vectors)
            column += vectors * LANES


@kernel
def multiply(
    out: Floats,
    left: Floats,
    row_step: int,
    k_step: int,
    right: Floats,
    rows: int,
    depth: int,
    columns: int,
    resume: bool,
) -> None:
    """A plain `Product`."""
    multiply_dense(
        Product(out, left, row_step, k_step, right, rows, depth, columns, bool(resume), KEEP, out)
    )


@kernel
def transpose(out: Floats, source: Floats, rows: int, columns: int) -> None:
    """out[k, i] = source[i, k]. Both sizes are multiples of LANES."""
    for i in range(0, rows, LANES):
        for k in range(0, columns, LANES):
            transpose_tile(out[k * rows + i :], rows, source[i * columns + k :], columns)
