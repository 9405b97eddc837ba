"""The memory that the descent kernel works in."""

from itertools import cycle, pairwise

import numpy as np

from verify.numerics.functions import CODES
from verify.numerics.kernels.descent import descend
from verify.numerics.kernels.primitives import LANES, MASK_BITS, LayerBuffers
from verify.numerics.kernels.runtime import compiled
from verify.numerics.linear import Floats, Ints, whole_vectors
from verify.numerics.network import Network, Samples, make_layer

_VALUES_IN_CACHE = 2048  # a layer's outputs and deltas of this size fit in L1 together


class Trainer:
    """A network's parameters and velocities between steps, and every buffer that a step needs."""

    def __init__(
        self, network: Network, samples: Samples, batch: int, keep_gradient: bool = False
    ) -> None:
        count = len(samples.labels)
        sizes = network.sizes
        widths = list(map(_width, sizes))
        self.activation = CODES[network.activation]
        self.batch = batch
        self.block = block = min(whole_vectors(batch), _largest_block(widths))
        self.labels = np.ascontiguousarray(samples.labels, np.int64)
        if not 0 <= self.labels.min() <= self.labels.max() < max(2, sizes[-1]):
            raise ValueError("a label names no output of the network")
        self.inputs = _aligned(whole_vectors(count) * widths[0]).reshape(-1, widths[0])
        self.inputs[:count, : sizes[0]] = samples.inputs.reshape(count, sizes[0])
        self.picked = _aligned(block * widths[0])
        self.masks = np.empty(max(block, *widths), np.int64)

        # What one layer is done with before the next needs it shares memory, and so the cache.
        deltas = cycle([_aligned(block * max(widths)) for _ in range(2)])
        shared = None
        if batch <= block and not keep_gradient:
            shared = _aligned(max(_room(*pair) for pair in pairwise(sizes)))
        last = len(network.layers) - 1
        self.layers = [
            _buffers(layer, block, i == 0 < last, next(deltas), shared)
            for i, layer in enumerate(network.layers)
        ]
        self.table = np.array([list(map(_address, layer)) for layer in self.layers], np.int64)

    def take_steps(self, rates: Floats, picks: Ints | None, momentum: float, l2: float) -> None:
        """One step for each rate, on the next batch of `picks` or, without them, on all samples."""
        picks_step = 0 if picks is None else self.batch
        compiled(descend)(
            self.table, len(self.layers), self.activation, self.block,
            self.inputs, self.labels, self.picked, np.ones(1), self.masks,
            np.arange(self.batch, dtype=np.int64) if picks is None else picks, picks_step,
            self.batch, rates, len(rates), momentum, l2,
        )  # fmt: skip

    def parameters(self) -> list[Floats]:
        return [make_layer(*_unpack(layer, layer.parameters)) for layer in self.layers]

    def gradient(self) -> list[Floats]:
        """That of the last step, if it was kept."""
        return [make_layer(*_unpack(layer, layer.gradient)) for layer in self.layers]


def _largest_block(widths: list[int]) -> int:
    """How many samples go through together. Between hidden layers, more reuse the weights more."""
    if len(widths) > 3:
        return MASK_BITS
    return min(MASK_BITS, max(2 * LANES, _VALUES_IN_CACHE // max(widths) & -LANES))


def _width(units: int) -> int:
    """Rows that lie a multiple of 1024 bytes apart would crowd each other out of the cache."""
    width = whole_vectors(units)
    return width if width % 128 else width + LANES


def _room(fan_in: int, fan_out: int) -> int:
    return (_width(fan_in) + 1) * _width(fan_out)


def _buffers(
    layer: Floats, block: int, first_hidden: bool, deltas: Floats, shared: Floats | None
) -> LayerBuffers:
    fan_in, fan_out = len(layer) - 1, layer.shape[1]
    in_width = _width(fan_in)
    out_width = _width(fan_out)
    room = _room(fan_in, fan_out)
    parameters, velocity = _aligned(room), _aligned(room)
    gradient, turned = (_aligned(room) if shared is None else shared for _ in range(2))
    buffers = LayerBuffers(
        fan_in, fan_out, in_width, out_width, first_hidden, _aligned(block * out_width), deltas,
        by_input=parameters[out_width:] if first_hidden else turned,
        by_output=parameters[out_width:],
        parameters=parameters, gradient=gradient, velocity=velocity,
        size=out_width + (fan_in * out_width if first_hidden else fan_out * in_width),
    )  # fmt: skip
    weights, biases = _unpack(buffers, parameters)
    weights[:], biases[:] = layer[:-1], layer[-1]
    return buffers


def _unpack(layer: LayerBuffers, stored: Floats) -> tuple[Floats, Floats]:
    """Views of the weights and the biases in a buffer that is laid out like the parameters."""
    flat = stored[layer.out_width : layer.size]
    weights = (
        flat.reshape(layer.fan_in, -1) if layer.first_hidden else flat.reshape(layer.fan_out, -1).T
    )
    return weights[: layer.fan_in, : layer.fan_out], stored[: layer.fan_out]


def _aligned(size: int) -> Floats:
    """Zeros that start a cache line."""
    room = np.zeros(size + LANES)
    start = -(room.ctypes.data // room.itemsize) % LANES
    return room[start : start + size]


def _address(field: object) -> object:
    return field.ctypes.data if isinstance(field, np.ndarray) else field
