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
    """Skips the zeros of `left`, which has a step of 1 and is padded with zeros, in one mask a row.

    A sum that starts from +0 is never -0, so adding a zero to it changes no bit.
    """
    _, left, row_step, k_step, _, rows, depth, columns, _, _, _ = product
    if k_step == 1:
        for i in range(rows):
            mask = 0
            for k in range(0, depth, LANES):
                mask |= nonzero_lanes(left[i * row_step + k :]) << k
            masks[i] = mask
    else:
        for i in range(0, rows, LANES):
            mask_columns(masks[i:], left[i:], k_step, depth)
    column = 0
    while column < columns:
        vectors = tile_width(columns - column, widest_masked_row())
        multiply_masked(product, masks, column, vectors)
        column += vectors * LANES


@kernel
def multiply_in_parts(product: Product, many_zeros: bool, masks: Ints) -> None:
    """Takes as many terms at a time as a mask has bits. Their rows of `right` then fit in L1."""
    out, left, row_step, k_step, right, rows, depth, columns, resume, finish, operand = product
    # A row with fewer multiplications than this gains less than its mispredicted branch costs.
    worthwhile = 1024 if widest_tile(TILE_ROWS) > 1 else 512
    for k in range(0, depth, MASK_BITS):
        terms = min(MASK_BITS, depth - k)
        part = Product(
            out, left[k * k_step :], row_step, k_step, right[k * columns :], rows, terms, columns,
            resume or k > 0, finish if k + terms == depth else KEEP, operand,
        )  # fmt: skip
        if many_zeros and terms * columns >= worthwhile:
            multiply_sparse(part, masks)
        else:
            multiply_dense(part)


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
