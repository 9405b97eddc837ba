"""Slow, plain implementations that share no code with the product."""

from fractions import Fraction

import numpy as np

ACTIVATIONS = {  # each with its slope at z
    "identity": (lambda z: z, np.ones_like),
    "relu": (lambda z: np.maximum(z, 0), lambda z: 1.0 * (z > 0)),
    "leaky_relu": (lambda z: np.maximum(z, 0.01 * z), lambda z: np.where(z > 0, 1, 0.01)),
    "sigmoid": (lambda z: 1 / (1 + np.exp(-z)), lambda z: 1 / (2 + 2 * np.cosh(z))),
    "tanh": (np.tanh, lambda z: 1 / np.cosh(z) ** 2),
}


def ordered_product(a, b):
    out = np.zeros((len(a), b.shape[1]))
    for k in range(len(b)):
        out += a[:, k, None] * b[k]
    return out


def train(layers, activation, x, labels, optimiser, rng, product=np.matmul, exp=np.exp):
    """Momentum descent. Each layer is a matrix whose last row is the bias."""
    f, slope = ACTIVATIONS[activation]
    layers = [layer.copy() for layer in layers]
    velocities = [np.zeros_like(layer) for layer in layers]
    for step in range(optimiser.steps):
        rows = np.arange(len(x))
        if optimiser.batch != "full":
            rows = rng.integers(0, len(x), min(optimiser.batch, len(x)))
        inputs, sums = [], []
        for layer in layers:
            inputs.append(np.c_[f(sums[-1]) if sums else x[rows], np.ones(len(rows))])
            sums.append(product(inputs[-1], layer))
        classes = sums[-1].shape[1]
        if classes == 1:
            delta = 1 / (1 + exp(-sums[-1])) - labels[rows, None]
        else:
            odds = exp(sums[-1] - sums[-1].max(axis=1, keepdims=True))
            delta = odds / product(odds, np.ones((classes, 1))) - np.eye(classes)[labels[rows]]
        delta = delta / len(rows)
        decay = 1 - step / optimiser.steps if optimiser.schedule == "linear" else 1
        for i in reversed(range(len(layers))):
            gradient = product(inputs[i].T, delta) + optimiser.l2 * layers[i]
            if i:
                delta = product(delta, layers[i][:-1].T) * slope(sums[i - 1])
            velocities[i] = optimiser.momentum * velocities[i] + gradient
            layers[i] -= optimiser.rate * decay * velocities[i]
    return layers


def rational_regions(layers, extent):
    """Cuts the box by every hidden unit in turn, in exact arithmetic."""
    e = Fraction(extent)
    pieces = [([(-e, -e), (e, -e), (e, e), (-e, e)], [(1, 0, 0), (0, 1, 0)])]
    for layer in layers[:-1]:
        weights = np.array([[Fraction(w) for w in row] for row in layer.tolist()], object)
        following = []
        for polygon, maps in pieces:
            parts = [(polygon, [])]
            for line in weights.T @ np.array([*maps, (0, 0, 1)], object):
                parts = [
                    (half, [*on, out]) for part, on in parts for half, out in _halves(part, line)
                ]
            following += parts
        pieces = following
    return len(pieces)


def _halves(polygon, line):
    heights = [line[0] * x + line[1] * y + line[2] for x, y in polygon]
    if max(heights) <= 0:
        return [(polygon, (0, 0, 0))]
    if min(heights) >= 0:
        return [(polygon, tuple(line))]
    above, below = [], []
    for i, (p, h) in enumerate(zip(polygon, heights, strict=True)):
        q, g = polygon[i - 1], heights[i - 1]
        if g * h < 0:
            crossing = tuple((a * g - b * h) / (g - h) for a, b in zip(p, q, strict=True))
            above.append(crossing)
            below.append(crossing)
        above += [p] * (h >= 0)
        below += [p] * (h <= 0)
    return [(above, tuple(line)), (below, (0, 0, 0))]
