"""The nine large networks of problems 3 to 5 in JAX: lax.scan, float64, two threads.

Usage: jax_loop.py CACHE_FOLDER. Prints each network's training accuracy.
"""

import sys
from concurrent.futures import ThreadPoolExecutor

import jax
import numpy as np
from numpy_loop import checker_data, initial_parameters

NETWORKS = [  # hidden widths, initial-weight seed, batch seed; the longest first
    ([100] * 2, 31, 33),
    ([45] * 4, 31, 33),
    ([15] * 8, 13, 17),
    ([32] * 3, 25, 27),
    ([24] * 4, 13, 17),
    ([200], 31, 33),
    ([40] * 2, 13, 17),
    ([32] * 2, 21, 23),
    ([96], 13, 17),
]


def logits(parameters, x):
    for w, b in zip(parameters[:-2:2], parameters[1:-2:2], strict=True):
        x = jax.nn.relu(x @ w + b)
    return x @ parameters[-2] + parameters[-1]


def loss(parameters, x, y):
    return -(jax.nn.log_softmax(logits(parameters, x)) * y).sum() / len(x)


@jax.jit
def train(parameters, x, y, batches):
    def step(state, rows):
        parameters, velocities = state
        gradients = jax.grad(loss)(parameters, x[rows], y[rows])
        velocities = jax.tree.map(lambda v, g: 0.9 * v + g, velocities, gradients)
        return (jax.tree.map(lambda p, v: p - 0.03 * v, parameters, velocities), velocities), None

    start = parameters, jax.tree.map(jax.numpy.zeros_like, parameters)
    (parameters, _), _ = jax.lax.scan(step, start, batches)
    return (logits(parameters, x).argmax(axis=1) == y.argmax(axis=1)).mean()


def accuracy(network):
    hidden, init_seed, batch_seed = network
    batches = np.random.default_rng(batch_seed).integers(0, 2200, (6000, 64))
    data = checker_data(50239, 3000, 2200)
    return float(train(initial_parameters(hidden, init_seed), *data, batches))


if __name__ == "__main__":
    jax.config.update("jax_enable_x64", True)
    jax.config.update("jax_compilation_cache_dir", sys.argv[1])
    jax.config.update("jax_persistent_cache_min_compile_time_secs", 0)
    with ThreadPoolExecutor(2) as pool:
        print(*pool.map(accuracy, NETWORKS))
