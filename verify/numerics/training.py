"""Gradient descent on the mean cross-entropy: batches, rates and divergence."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.random import Generator

from verify.numerics.functions import softmax
from verify.numerics.linear import Floats
from verify.numerics.network import Network, Samples
from verify.numerics.trainer import Trainer

Schedule = Literal["constant", "linear"]
_PICKS_PER_CALL = 1 << 17  # bounds the memory for batch indices, whatever the number of steps


class Diverged(ArithmeticError):
    """A weight is not finite, or the final network gives a training sample's class no chance."""


@dataclass(frozen=True)
class Optimiser:
    rate: float
    steps: int
    batch: int | Literal["full"] = "full"
    momentum: float = 0.0
    schedule: Schedule = "constant"
    l2: float = 0.0

    def batch_size(self, samples: int) -> int:
        return samples if self.batch == "full" else min(self.batch, samples)

    def rates(self, first: int, count: int) -> Floats:
        if self.schedule == "constant":
            return np.full(count, self.rate, np.float64)
        return self.rate * (1 - np.arange(first, first + count) / self.steps)


def train(
    network: Network, samples: Samples, optimiser: Optimiser, rng: Generator | None = None
) -> Network:
    """`rng` draws the batches, with replacement. A full batch needs none."""
    *_, trained = checkpoints(network, samples, optimiser, rng, every=max(optimiser.steps, 1))
    return trained


def checkpoints(
    network: Network, samples: Samples, optimiser: Optimiser, rng: Generator | None, every: int
) -> Iterator[Network]:
    """The network at the start, after `every` steps again and again, and at the end."""
    yield network
    count = len(samples.labels)
    trainer = Trainer(network, samples, optimiser.batch_size(count))
    per_call = max(1, _PICKS_PER_CALL // trainer.batch)
    for start in range(0, optimiser.steps, every):
        end = min(start + every, optimiser.steps)
        for step in range(start, end, per_call):
            rates = optimiser.rates(step, min(per_call, end - step))
            picks = None
            if optimiser.batch != "full":
                assert rng is not None
                picks = rng.integers(0, count, len(rates) * trainer.batch)
            trainer.take_steps(rates, picks, optimiser.momentum, optimiser.l2)
            network = _finite(network, trainer.parameters())  # no weight comes back from inf or NaN
        if end == optimiser.steps and _rules_out_a_label(network, samples):
            raise Diverged
        yield network


def gradient(network: Network, samples: Samples) -> Network:
    """The loss's slope at each parameter, in the network's shape, as training computes it."""
    trainer = Trainer(network, samples, len(samples.labels), keep_gradient=True)
    trainer.take_steps(np.zeros(1), None, momentum=0.0, l2=0.0)
    return _finite(network, trainer.gradient())


def _finite(network: Network, layers: list[Floats]) -> Network:
    if not all(np.isfinite(layer).all() for layer in layers):
        raise Diverged
    return replace(network, layers=layers)


def _rules_out_a_label(network: Network, samples: Samples) -> bool:
    with np.errstate(all="ignore"):
        chances = softmax(network.logits(samples.inputs))
    return not (chances[np.arange(len(chances)), samples.labels] > 0).all()
