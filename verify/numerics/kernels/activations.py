"""The exponential, the activations and their slopes, and softmax."""

import math

from verify.numerics.kernels.language import Floats, kernel
from verify.numerics.kernels.primitives import power_of_two

IDENTITY, STEP, RELU, LEAKY_RELU, SIGMOID, TANH = range(6)
LEAK = 0.01

# ln 2 in two parts. The first is short, so its product with a whole number is exact.
LN2_HIGH = float.fromhex("0x1.62e42feep-1")
LN2_LOW = float.fromhex("0x1.a39ef35793c76p-33")
ROUNDER = float(3 << 51)  # (x + ROUNDER) - ROUNDER is x rounded to a whole number


@kernel
def exp_minus(x: float, constant: float) -> float:
    """exp(x) - constant, accurate for a constant of 0 or 1. exp is 0 below -708, inf above 709."""
    if x < -708.0:
        return 0.0 - constant
    if x > 709.0:
        return math.inf
    k = (x * (1 / (LN2_HIGH + LN2_LOW)) + ROUNDER) - ROUNDER
    r = (x - k * LN2_HIGH) - k * LN2_LOW
    # exp(x) = 2**k exp(r), and with |r| < 0.35 thirteen terms of Taylor's series are enough.
    tail = 1 / 3628800 + r * (1 / 39916800 + r * (1 / 479001600 + r * (1 / 6227020800)))
    tail = 1 / 720 + r * (1 / 5040 + r * (1 / 40320 + r * (1 / 362880 + r * tail)))
    tail = 1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r * tail)))
    scale = power_of_two(k)
    return (scale - constant) + scale * (r + r * r * tail)


@kernel
def exponentiate(x: Floats, count: int) -> None:
    for i in range(count):
        x[i] = exp_minus(x[i], 0.0)


@kernel
def activate(activation: int, x: Floats, count: int) -> None:
    if activation == RELU:
        for i in range(count):
            x[i] = x[i] if x[i] > 0.0 else 0.0
    elif activation == LEAKY_RELU:
        for i in range(count):
            x[i] = x[i] if x[i] > 0.0 else LEAK * x[i]
    elif activation == SIGMOID:
        for i in range(count):
            x[i] = 1.0 / (1.0 + exp_minus(-x[i], 0.0))
    elif activation == TANH:
        for i in range(count):
            fall = exp_minus(-2.0 * abs(x[i]), 1.0)
            x[i] = (fall if x[i] < 0.0 else -fall) / (fall + 2.0)
    elif activation == STEP:
        for i in range(count):
            x[i] = 1.0 if x[i] > 0.0 else 0.0


@kernel
def apply_slope(activation: int, deltas: Floats, y: Floats, count: int) -> None:
    """Multiplies each delta by the activation's slope at the point where it gave `y`."""
    if activation == RELU:
        for i in range(count):
            deltas[i] *= 1.0 if y[i] > 0.0 else 0.0
    elif activation == LEAKY_RELU:
        for i in range(count):
            deltas[i] *= 1.0 if y[i] > 0.0 else LEAK
    elif activation == SIGMOID:
        for i in range(count):
            deltas[i] *= y[i] * (1.0 - y[i])
    elif activation == TANH:
        for i in range(count):
            deltas[i] *= 1.0 - y[i] * y[i]
    elif activation == STEP:
        for i in range(count):
            deltas[i] = 0.0


@kernel
def normalise(logits: Floats, classes: int, samples: int, scratch: Floats) -> None:
    """Turns logits[class, sample] into probabilities: softmax, or the sigmoid of a single row."""
    if classes == 1:
        activate(SIGMOID, logits, samples)
        return
    top, total = scratch, scratch[samples:]
    for s in range(samples):
        top[s], total[s] = logits[s], 0.0
    for c in range(1, classes):
        row = logits[c * samples :]
        for s in range(samples):
            top[s] = row[s] if row[s] > top[s] else top[s]
    for c in range(classes):
        row = logits[c * samples :]
        for s in range(samples):
            row[s] = exp_minus(row[s] - top[s], 0.0)
            total[s] += row[s]
    for c in range(classes):
        row = logits[c * samples :]
        for s in range(samples):
            row[s] /= total[s]
