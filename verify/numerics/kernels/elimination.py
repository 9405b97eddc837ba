"""Gaussian elimination."""

from verify.numerics.kernels.language import Floats, kernel


@kernel
def eliminate(system: Floats, size: int) -> None:
    """Solves `size` rows of a positive definite matrix with one more column, into that column."""
    width = size + 1
    for i in range(size):
        pivot = system[i * width :]
        for j in range(size, i - 1, -1):
            pivot[j] /= pivot[i]
        for below in range(i + 1, size):
            row = system[below * width :]
            factor = row[i]
            for j in range(i + 1, width):
                row[j] -= factor * pivot[j]
    for i in range(size - 1, -1, -1):
        for above in range(i):
            system[above * width + size] -= system[above * width + i] * system[i * width + size]
