"""Derivatives by differences: slow, but independent of back-propagation."""

from collections.abc import Callable

import numpy as np

from verify.numerics.linear import Floats, total
from verify.numerics.training import Diverged

ScalarFunction = Callable[[Floats], float]


def bowl(x: Floats) -> float:
    """x0^2 + x1^2 + ..., whose gradient is 2 x."""
    return float(total(x * x))


def central_difference(f: ScalarFunction, x: Floats, direction: Floats, h: float) -> float:
    return (f(x + h * direction) - f(x - h * direction)) / (2 * h)


def numerical_gradient(f: ScalarFunction, x: Floats, h: float) -> Floats:
    axes = (np.eye(1, len(x), i)[0] for i in range(len(x)))
    return np.array([central_difference(f, x, axis, h) for axis in axes])


def resolves(h: float, x: Floats) -> bool:
    """Whether a step of h still leaves six digits at x. Far out, every difference is zero."""
    return bool(np.abs(x).max() <= h * 2**32)


def descend_numerically(f: ScalarFunction, x: Floats, rate: float, steps: int, h: float) -> Floats:
    for _ in range(steps):
        x = x - rate * numerical_gradient(f, x, h)
        if not resolves(h, x):
            raise Diverged
    return x
