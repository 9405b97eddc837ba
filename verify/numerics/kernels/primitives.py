"""What kernels need and Python cannot say. `intrinsics` supplies each body, as LLVM code."""

from typing import NamedTuple

from verify.numerics.kernels.language import Floats, Ints

LANES = 8  # doubles per vector; LLVM splits a vector on CPUs with narrower registers
TILE_ROWS = 4
MASK_BITS = 64

# What happens to a product's sums before they leave the registers.
KEEP, ADD_BIAS, ADD_BIAS_THEN_RELU, TIMES_RELU_SLOPE = FINISHES = range(4)


class Product(NamedTuple):
    """out[i, j] = the sum of left[i * row_step + k * k_step] * right[k, j], by ascending k."""

    out: Floats
    left: Floats
    row_step: int
    k_step: int
    right: Floats
    rows: int
    depth: int
    columns: int  # a multiple of LANES
    resume: bool  # each sum starts from out[i, j], not from zero
    finish: int
    operand: Floats  # for `finish`: a row of biases, or ReLU's outputs in the shape of `out`


class LayerBuffers(NamedTuple):
    """One layer during training. Signals have a row per sample and a column per unit."""

    fan_in: int
    fan_out: int
    in_width: int  # fan_in with its padding, which holds zeros
    out_width: int
    first_hidden: int  # only such a layer is trained by input
    outputs: Floats
    deltas: Floats  # the loss's slope at each weighted sum; the head's is [class, sample]
    by_input: Floats  # the weights as [input, output]
    by_output: Floats  # and as [output, input]
    parameters: Floats  # the biases, followed by whichever of those two is trained
    gradient: Floats  # laid out like the parameters, as is the velocity
    velocity: Floats
    size: int


def layer_at(table: Ints, index: int) -> LayerBuffers:
    """Row `index` of a table that holds each buffer as its address."""
    raise NotImplementedError


def power_of_two(exponent: float) -> float:
    """2 ** exponent, for a whole exponent from -1022 to 1023."""
    raise NotImplementedError


def widest_tile(height: int) -> int:
    """How many vectors wide a tile of that height can be in this CPU's registers."""
    raise NotImplementedError


def widest_masked_row() -> int:
    """How many vectors of sums `multiply_masked` can hold in this CPU's registers."""
    raise NotImplementedError


def multiply_tiles(
    product: Product, top: int, bottom: int, height: int, column: int, vectors: int
) -> None:
    """The rows from top to bottom, in tiles of 1, 2 or 4 rows that start at `column`."""
    raise NotImplementedError


def multiply_masked(product: Product, masks: Ints, column: int, vectors: int) -> None:
    """Each row i as a tile of its own, with only the terms k whose bit is set in masks[i]."""
    raise NotImplementedError


def two_logits(
    out: Floats, out_stride: int, x: Floats, width: int, weights: Floats, biases: Floats
) -> None:
    """out[c, s] = the sum of weights[c, k] * x[s, k], and biases[c], for c < 2 and s < LANES."""
    raise NotImplementedError


def nonzero_lanes(vector: Floats) -> int:
    """Bit k says whether vector[k] is other than zero, for k below LANES."""
    raise NotImplementedError


def mask_columns(masks: Ints, matrix: Floats, stride: int, rows: int) -> None:
    """Bit k of masks[i] says whether matrix[k, i] is other than zero, for i below LANES."""
    raise NotImplementedError


def copy_vector(out: Floats, source: Floats) -> None:
    raise NotImplementedError


def transpose_tile(out: Floats, out_stride: int, source: Floats, stride: int) -> None:
    """out[k, i] = source[i, k], for i and k below LANES."""
    raise NotImplementedError
