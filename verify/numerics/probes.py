"""Simple classifiers on fixed features: how much can be read off without learning new ones."""

import numpy as np

from verify.numerics.functions import activate, exp, slope
from verify.numerics.linear import Floats, matmul, solve, total, with_ones
from verify.numerics.network import Network, Samples
from verify.numerics.training import Diverged, Optimiser, train

_NEWTON_STEPS = 200
_SOLVED = 1e-14  # Newton's estimate of what is left to gain, in nats


def blank_probe(dimension: int) -> Network:
    """Logistic regression before any learning: one output, all zeros."""
    return Network([np.zeros((dimension + 1, 1))], "identity")


def descend_probe(samples: Samples, optimiser: Optimiser) -> Network:
    return train(blank_probe(samples.inputs.shape[1]), samples, optimiser)


def converge_probe(samples: Samples, l2: float) -> Network:
    """The minimum of the loss plus l2 |w|^2 / 2, by Newton's method with step halving."""
    points = with_ones(samples.inputs)
    count = len(samples.labels)
    by_feature = np.ascontiguousarray(points.T)

    def objective(probe: Network) -> float:
        return float(probe.loss(samples) + l2 / 2 * total(probe.parameters * probe.parameters))

    probe = blank_probe(samples.inputs.shape[1])
    reached = objective(probe)
    for _ in range(_NEWTON_STEPS):
        weights = probe.parameters
        logits = probe(samples.inputs)
        errors = activate("sigmoid", logits) - samples.labels[:, None]
        gradient = matmul(by_feature, errors)[:, 0] / count + l2 * weights
        curvature = matmul(by_feature, slope("sigmoid", logits) * points) / count
        step = solve(curvature + l2 * np.eye(len(weights)), gradient)
        while (gain := total(step * gradient)) > _SOLVED:
            trial = probe.with_parameters(weights - step)
            if (lower := objective(trial)) < reached:
                probe = trial
                reached = lower
                break
            step = step / 2
        else:
            if np.isfinite(gain):
                return probe
            break
    raise Diverged


def kernel_scores(samples: Samples, queries: Floats, gamma: float, ridge: float) -> Floats:
    """Kernel ridge regression on labels of -1 and 1, with the kernel exp(-gamma |x - y|^2)."""

    def similarity(points: Floats) -> Floats:
        squared = np.zeros((len(points), len(samples.inputs)))
        for ours, theirs in zip(points.T, samples.inputs.T, strict=True):
            gaps = ours[:, None] - theirs
            squared += gaps * gaps
        return exp(-gamma * squared)

    gram = similarity(samples.inputs) + ridge * np.eye(len(samples.labels))
    coefficients = solve(gram, 2.0 * samples.labels - 1)[:, None]
    parts = np.array_split(queries, 1 + len(queries) // 256)
    return np.concatenate([matmul(similarity(part), coefficients)[:, 0] for part in parts])
