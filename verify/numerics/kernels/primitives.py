"""What kernels need and Python cannot say. `intrinsics` supplies each body, as LLVM code."""

from typing import NamedTuple

from verify.numerics.kernels.language import Floats, Ints

LANES = 8  # doubles per vector; LLVM splits a vector on CPUs with narrower registers
TILE_ROWS = 4


class LayerBuffers(NamedTuple):
    """One layer during training. Signals have a row per unit and a column per sample."""

    fan_in: int
    fan_out: int
    inputs: Floats  # followed by a row of ones, so the bias is one more row of weights
    outputs: Floats
    deltas: Floats  # the loss's slope at each weighted sum
    weights: Floats  # from input k to output j: weights[k * in_step + j * out_step]
    in_step: int
    out_step: int
    gradient: Floats  # laid out like the weights, as is the velocity
    velocity: Floats
    size: int


def layer_at(table: Ints, index: int) -> LayerBuffers:
    """Row `index` of a table that holds each buffer as its address."""
    raise NotImplementedError


def power_of_two(exponent: float) -> float:
    """2 ** exponent, for a whole exponent from -1022 to 1023."""
    raise NotImplementedError


def widest_tile() -> int:
    """How many columns of a tile fit in this CPU's registers."""
    raise NotImplementedError


def multiply_tile(
    out: Floats,
    left: Floats,
    row_step: int,
    k_step: int,
    right: Floats,
    stride: int,
    height: int,
    depth: int,
    width: int,
    resume: bool,
) -> None:
    """`multiply` for a tile held in registers: 1, 2 or 4 rows by 1, 2 or 4 vectors."""
    raise NotImplementedError


def transpose_tile(out: Floats, out_stride: int, source: Floats, stride: int, rows: Ints) -> None:
    """out[k, i] = source[rows[i], k], for i and k below LANES."""
    raise NotImplementedError
