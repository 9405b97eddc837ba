"""Sums, products and linear systems, each with one stated order."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from verify.numerics.kernels.elimination import eliminate
from verify.numerics.kernels.language import Floats as Floats
from verify.numerics.kernels.language import Ints as Ints
from verify.numerics.kernels.products import multiply, padded
from verify.numerics.kernels.runtime import compiled

whole_vectors = padded.function  # the kernels' own rounding, run as Python


def widened(matrix: Floats) -> Floats:
    """A copy with zeros on the right, up to whole vectors."""
    wide = np.zeros((len(matrix), whole_vectors(matrix.shape[1])))
    wide[:, : matrix.shape[1]] = matrix
    return wide


def matmul(left: Floats, right: Floats) -> Floats:
    """left @ right, each sum taken by ascending k from zero."""
    (rows, depth), (right_depth, columns) = left.shape, right.shape
    if depth != right_depth:
        raise ValueError(f"cannot multiply {left.shape} by {right.shape}")
    width = whole_vectors(columns)
    out = np.empty((rows, width))
    compiled(multiply)(
        out, np.ascontiguousarray(left), depth, 1, widened(right), rows, depth, width, False
    )
    return out[:, :columns]


def total(values: ArrayLike, axis: int = 0) -> Any:
    """The sum by ascending index. `np.sum` pairs its terms up, differently between releases."""
    return np.add.accumulate(np.asarray(values, np.float64), axis).take(-1, axis)


def mean(values: ArrayLike) -> Any:
    """The mean along the first axis."""
    return total(values) / np.shape(values)[0]


def norm(values: Floats) -> float:
    return math.sqrt(total((values * values).ravel()))


def largest_gap(first: ArrayLike, second: ArrayLike) -> float:
    return float(np.abs(np.subtract(first, second)).max())


def with_ones(points: Floats | Ints) -> Floats:
    """Appends the constant input whose weight is the bias."""
    return np.column_stack([points, np.ones(len(points))])


def rank_of_product(matrices: list[Floats]) -> int:
    """Carries an orthonormal basis through the factors. A long product only looks singular."""
    basis = np.eye(len(matrices[0]))
    for matrix in matrices:
        _, sizes, directions = np.linalg.svd(basis @ matrix, full_matrices=False)
        basis = directions[sizes > 1e-12 * sizes[0]]
    return len(basis)


def solve(matrix: NDArray[Any], vector: NDArray[Any]) -> NDArray[Any]:
    """Gaussian elimination for a positive definite matrix, of floats or of Fractions."""
    system = np.column_stack([matrix, vector]).ravel()
    (eliminate.function if system.dtype == object else compiled(eliminate))(system, len(vector))
    return system.reshape(len(vector), -1)[:, -1]
