"""The matrix product and the transposition that feeds it."""

from verify.numerics.kernels.language import Floats, Ints, kernel
from verify.numerics.kernels.primitives import (
    LANES,
    TILE_ROWS,
    multiply_tile,
    transpose_tile,
    widest_tile,
)


@kernel
def padded(count: int) -> int:
    """Rounded up to whole vectors."""
    return (count + LANES - 1) & -LANES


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
    """out[i, j] = the sum of left[i * row_step + k * k_step] * right[k, j], by ascending k.

    Each sum starts from zero or, to `resume` it, from out[i, j]. `columns` is a multiple of LANES.
    """
    j, width = 0, widest_tile()
    while j < columns:
        while j + width > columns:
            width >>= 1
        i, height = 0, TILE_ROWS
        while i < rows:
            while i + height > rows:
                height >>= 1
            tile, a, b = out[i * columns + j :], left[i * row_step :], right[j:]
            multiply_tile(tile, a, row_step, k_step, b, columns, height, depth, width, resume)
            i += height
        j += width


@kernel
def transpose(out: Floats, source: Floats, rows: Ints, count: int, width: int) -> None:
    """out[k, i] = source[rows[i], k]. `count` rows and their `width` are multiples of LANES."""
    for i in range(0, count, LANES):
        for k in range(0, width, LANES):
            transpose_tile(out[k * count + i :], count, source[k:], width, rows[i:])
