"""Gradient descent on the mean cross-entropy: the buffers and the batches around the kernel."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from numpy.random import Generator

from verify.numerics.functions import CODES, softmax
from verify.numerics.kernels.descent import descend
from verify.numerics.kernels.primitives import LANES, LayerBuffers
from verify.numerics.kernels.runtime import compiled
from verify.numerics.linear import Floats, Ints, whole_vectors
from verify.numerics.network import Network, Samples

Schedule = Literal["constant", "linear"]
_BLOCK = 32  # samples that go through the network together: one tile wide, and in the L1 cache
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
    trainer = _Trainer(network, samples, optimiser)
    per_call = max(1, _PICKS_PER_CALL // trainer.batch)
    for start in range(0, optimiser.steps, every):
        end = min(start + every, optimiser.steps)
        for step in range(start, end, per_call):
            trainer.take_steps(optimiser.rates(step, min(per_call, end - step)), rng)
            # This raises as soon as a weight is not finite, for none ever comes back from there.
            network = replace(network, layers=trainer.read("weights"))
        if end == optimiser.steps and _rules_out_a_label(network, samples):
            raise Diverged
        yield network


def gradient(network: Network, samples: Samples) -> Network:
    """The loss's slope at each parameter, in the network's shape, as training computes it."""
    trainer = _Trainer(network, samples, Optimiser(rate=0.0, steps=1))
    trainer.take_steps(np.zeros(1), None)
    return replace(network, layers=trainer.read("gradient"))


def _rules_out_a_label(network: Network, samples: Samples) -> bool:
    with np.errstate(all="ignore"):
        chances = softmax(network.logits(samples.inputs))
    return not (chances[np.arange(len(chances)), samples.labels] > 0).all()


class _Trainer:
    """Owns every buffer that the kernel touches."""

    def __init__(self, network: Network, samples: Samples, optimiser: Optimiser) -> None:
        count, sizes = len(samples.labels), network.sizes
        self.count, self.optimiser, self.activation = count, optimiser, CODES[network.activation]
        self.batch = optimiser.batch_size(count)
        self.block = whole_vectors(math.ceil(self.batch / math.ceil(self.batch / _BLOCK)))

        self.inputs = _aligned(count, sizes[0] + 1)
        self.inputs[:, : sizes[0]] = samples.inputs.reshape(count, sizes[0])
        self.inputs[:, sizes[0]] = 1.0
        self.targets = _aligned(count, sizes[-1])
        classes = np.arange(sizes[-1]) if sizes[-1] > 1 else 1
        self.targets[:, : sizes[-1]] = samples.labels[:, None] == classes

        signals = [_aligned(whole_vectors(size + 1), self.block) for size in sizes]
        for size, signal in zip(sizes, signals, strict=True):
            signal[size] = 1.0
        self.layers = list(map(_buffers, network.layers, signals, signals[1:]))
        self.table = np.array([list(map(_address, layer)) for layer in self.layers], np.int64)
        widest = whole_vectors(max(sizes) + 1)
        self.scratch = _aligned(self.block, widest)
        self.in_order = np.arange(widest, dtype=np.int64)

    def take_steps(self, rates: Floats, rng: Generator | None) -> None:
        picks, picks_step = self._picks(len(rates), rng)
        compiled(descend)(
            self.table, len(self.layers), self.activation, self.block,
            self.inputs, self.targets, self.in_order, self.scratch,
            picks, picks_step, self.batch,
            rates, len(rates), self.optimiser.momentum, self.optimiser.l2,
        )  # fmt: skip

    def read(self, buffer: Literal["weights", "gradient"]) -> list[Floats]:
        layers = [_as_layer(layer, getattr(layer, buffer)).copy() for layer in self.layers]
        if not all(np.isfinite(layer).all() for layer in layers):
            raise Diverged
        return layers

    def _picks(self, steps: int, rng: Generator | None) -> tuple[Ints, int]:
        if self.optimiser.batch == "full":
            picks, picks_step = np.arange(self.count, dtype=np.int64), 0
        else:
            assert rng is not None
            picks, picks_step = rng.integers(0, self.count, steps * self.batch), self.batch
        # The kernel reads whole blocks, so the last one runs past the batch.
        return np.concatenate([picks, np.zeros(self.block, np.int64)]), picks_step


def _buffers(layer: Floats, inputs: Floats, outputs: Floats) -> LayerBuffers:
    rows, fan_out = layer.shape
    # Stored rows are padded to whole vectors: transpose the layer where that halves the work.
    transposed = 2 * fan_out * whole_vectors(rows) <= rows * whole_vectors(fan_out)
    shape = (fan_out, rows) if transposed else (rows, fan_out)
    weights, gradient, velocity = _aligned(*shape), _aligned(*shape), _aligned(*shape)
    in_step, out_step = (1, weights.shape[1]) if transposed else (weights.shape[1], 1)
    buffers = LayerBuffers(
        rows - 1, fan_out, inputs, outputs, _aligned(*outputs.shape),
        weights, in_step, out_step, gradient, velocity, weights.size,
    )  # fmt: skip
    _as_layer(buffers, weights)[:] = layer
    return buffers


def _as_layer(layer: LayerBuffers, stored: Floats) -> Floats:
    return (stored.T if layer.in_step == 1 else stored)[: layer.fan_in + 1, : layer.fan_out]


def _aligned(rows: int, columns: int) -> Floats:
    """Zeros, with rows padded to whole vectors that each start a cache line."""
    size = rows * whole_vectors(columns)
    room = np.zeros(size + LANES)
    start = -(room.ctypes.data // room.itemsize) % LANES
    return room[start : start + size].reshape(rows, -1)


def _address(field: Any) -> int:
    return int(field.ctypes.data if isinstance(field, np.ndarray) else field)
