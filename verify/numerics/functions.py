"""Elementary functions, activations and losses, from correctly rounded operations alone."""

import math
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from verify.numerics.kernels import activations
from verify.numerics.kernels.activations import LN2_HIGH, LN2_LOW
from verify.numerics.kernels.runtime import compiled
from verify.numerics.linear import Floats, Ints, mean, total

Activation = Literal["identity", "step", "relu", "leaky_relu", "sigmoid", "tanh"]
CODES: dict[str, int] = {
    "identity": activations.IDENTITY,
    "step": activations.STEP,
    "relu": activations.RELU,
    "leaky_relu": activations.LEAKY_RELU,
    "sigmoid": activations.SIGMOID,
    "tanh": activations.TANH,
}

# pi / 2 in three parts. The first two are short, so their products with a whole number are exact.
_HALF_PI = [
    float.fromhex(x) for x in ("0x1.921fb544p0", "0x1.0b4611a6p-34", "0x1.3198a2e037073p-69")
]
_SINE = [(-1) ** n / math.factorial(2 * n + 1) for n in range(9)]
_COSINE = [(-1) ** n / math.factorial(2 * n) for n in range(10)]
_ARTANH = [1 / (2 * n + 1) for n in range(12)]


def exp(x: ArrayLike) -> Floats:
    y = np.array(x, np.float64, order="C")
    compiled(activations.exponentiate)(y, y.size)
    return y


def log(x: ArrayLike) -> Floats:
    """For x = m 2**e > 0 with m near 1, log x = e ln 2 + 2 artanh((m - 1) / (m + 1))."""
    m, e = split_near_one(x, math.sqrt(0.5))
    s = (m - 1) / (m + 1)
    return np.asarray(e * LN2_HIGH + (2 * s * _polynomial(_ARTANH, s * s) + e * LN2_LOW))


def split_near_one(x: ArrayLike, lowest: float) -> tuple[Floats, NDArray[np.int32]]:
    """m and e such that x = m 2**e and lowest <= m < 2 lowest."""
    mantissa, exponent = np.frexp(np.asarray(x, np.float64))
    low = mantissa < lowest
    return np.where(low, 2 * mantissa, mantissa), exponent - low


def sin(x: Floats, quarter_turns: int = 0) -> Floats:
    """sin(x + quarter_turns * pi / 2), for |x| up to a million."""
    turns = np.floor(x * (2 / math.pi) + 0.5)
    r = x - turns * _HALF_PI[0] - turns * _HALF_PI[1] - turns * _HALF_PI[2]
    quadrant = turns.astype(np.int64) + quarter_turns
    value = np.where(quadrant & 1, _polynomial(_COSINE, r * r), r * _polynomial(_SINE, r * r))
    return np.where(quadrant & 2, -value, value)


def cos(x: Floats) -> Floats:
    return sin(x, quarter_turns=1)


def activate(activation: Activation, x: ArrayLike) -> Floats:
    y = np.array(x, np.float64, order="C")
    compiled(activations.activate)(CODES[activation], y, y.size)
    return y


def slope(activation: Activation, x: ArrayLike) -> Floats:
    """The derivative that back-propagation uses at x."""
    y = activate(activation, x)
    slopes = np.ones_like(y)
    compiled(activations.apply_slope)(CODES[activation], slopes, y, y.size)
    return slopes


def softmax(logits: Floats) -> Floats:
    """Probabilities for logits[sample, class], as training computes them."""
    samples, classes = logits.shape
    by_class = np.array(logits.T, np.float64, order="C")
    compiled(activations.normalise)(by_class, classes, samples, np.empty(2 * samples))
    return by_class.T


def log_sum_exp(rows: Floats) -> Floats:
    top = rows.max(axis=1)
    return np.asarray(top + log(total(exp(rows - top[:, None]), axis=1)))


def cross_entropy(logits: Floats, labels: Ints) -> float:
    """The mean over the rows of logits[sample, class]."""
    return float(mean(log_sum_exp(logits) - logits[np.arange(len(labels)), labels]))


def mean_squared_error(outputs: Floats, targets: Floats) -> float:
    errors = (outputs - targets).ravel()
    return float(mean(errors * errors))


def _polynomial(coefficients: list[float], x: Floats) -> Floats:
    value = np.zeros_like(x)
    for coefficient in reversed(coefficients):
        value = value * x + coefficient
    return value
