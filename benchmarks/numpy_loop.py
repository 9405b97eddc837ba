"""A plain numpy training loop: the peer for shapes that nobody tuned for.

Usage: numpy_loop.py CONFIG, where CONFIG is a file written by `configs.py`.
"""

import json
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np

ACTIVATIONS = {  # the function, and its slope from its output
    "relu": (lambda z: np.maximum(z, 0.0), lambda y: y > 0),
    "tanh": (np.tanh, lambda y: 1 - y * y),
}


def checker_data(seed, points, train):
    inputs = np.random.default_rng(seed).uniform(-3, 3, (points, 2))[:train]
    labels = np.sin(1.8 * inputs[:, 0]) * np.cos(1.8 * inputs[:, 1]) > 0
    return inputs, np.eye(2)[labels.astype(int)]


def initial_parameters(hidden, seed):
    """Weights and biases, alternating."""
    rng, parameters = np.random.default_rng(seed), []
    for fan_in, fan_out in pairwise([2, *hidden, 2]):
        parameters += [rng.normal(0, np.sqrt(2 / fan_in), (fan_in, fan_out)), np.zeros(fan_out)]
    parameters[-2] *= 0.05
    return parameters


def train(inputs, targets, hidden, activation, batch, steps, rate):
    function, slope = ACTIVATIONS[activation]
    rng, parameters = np.random.default_rng(2), initial_parameters(hidden, 1)
    weights, biases = parameters[::2], parameters[1::2]
    velocities = [np.zeros_like(each) for each in parameters]
    for _ in range(steps):
        rows = slice(None) if batch == "full" else rng.integers(0, len(inputs), batch)
        signals = [inputs[rows]]
        for w, b in zip(weights[:-1], biases[:-1], strict=True):
            signals.append(function(signals[-1] @ w + b))
        logits = signals[-1] @ weights[-1] + biases[-1]
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        delta = (odds / odds.sum(axis=1, keepdims=True) - targets[rows]) / len(odds)
        gradients = []
        for depth in reversed(range(len(weights))):
            gradients[:0] = [signals[depth].T @ delta, delta.sum(axis=0)]
            if depth:
                delta = (delta @ weights[depth].T) * slope(signals[depth])
        for parameter, velocity, gradient in zip(parameters, velocities, gradients, strict=True):
            velocity *= 0.9
            velocity += gradient
            parameter -= rate * velocity


if __name__ == "__main__":
    config = json.loads(Path(sys.argv[1]).read_text())
    data = config["datasets"]["data"]
    train(*checker_data(data["seed"], data["points"], data["train"]), **config["networks"]["net"])
