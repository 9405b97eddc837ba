"""A restricted Boltzmann machine, small enough for its likelihood to be summed exactly."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from verify.numerics.functions import activate, log_sum_exp
from verify.numerics.linear import Floats, Ints, matmul, mean, with_ones
from verify.numerics.logic import corners


@dataclass(frozen=True, eq=False)
class Machine:
    """The energy of (v, h) is -[v, 1] W [h, 1]: W's last row and column are the biases."""

    weights: Floats

    @property
    def encoder(self) -> Floats:
        """The sigmoid layer that gives each hidden unit's probability."""
        return self.weights[:, :-1]

    def log_likelihood(self, visible: Floats) -> float:
        """The mean log-probability of the rows, by a sum over every state."""
        every_visible, every_hidden = (corners(1 << n - 1) for n in self.weights.shape)
        fields = matmul(self.weights, with_ones(every_hidden).T)

        def log_weight(rows: Floats | Ints) -> Floats:
            return log_sum_exp(matmul(with_ones(rows), fields))

        log_partition = log_sum_exp(log_weight(every_visible)[None])[0]
        return float(mean(log_weight(visible)) - log_partition)


def train_machine(
    data: Floats, couplings: Floats, rate: float, steps: int, rng: Generator
) -> Machine:
    """Contrastive divergence with one round of sampling, on all of the data at every step.

    It starts from couplings[visible, hidden] and zero biases.
    """
    weights = np.pad(couplings, (0, 1))

    def chances(given: Floats, matrix: Floats) -> Floats:
        probabilities = activate("sigmoid", matmul(given, matrix))
        probabilities[:, -1] = 1.0  # the bias unit is always on
        return probabilities

    def sample(probabilities: Floats) -> Floats:
        return (rng.random(probabilities.shape) < probabilities).astype(np.float64)

    seen = with_ones(data)
    for _ in range(steps):
        awake = chances(seen, weights)
        dreamt = sample(chances(sample(awake), weights.T))
        asleep = chances(dreamt, weights)
        weights += rate / len(data) * (matmul(seen.T, awake) - matmul(dreamt.T, asleep))
    return Machine(weights)
