"""Back-propagation and momentum descent.

Vectors run across samples, so a narrow layer wastes nothing. A batch goes through in blocks that
fit the CPU's cache, and each block resumes the gradient's sums, which keeps their order.
"""

from verify.numerics.kernels.activations import activate, apply_slope, normalise
from verify.numerics.kernels.language import Floats, Ints, kernel
from verify.numerics.kernels.primitives import LayerBuffers, layer_at
from verify.numerics.kernels.products import multiply, padded, transpose

NEGLIGIBLE = 1e-200  # a dead unit's velocity stops here, before it turns subnormal and slow


@kernel
def forward(layers: Ints, depth: int, activation: int, block: int) -> None:
    for i in range(depth):
        fan_in, fan_out, x, y, _, w, in_step, out_step, _, _, _ = layer_at(layers, i)
        multiply(y, w, out_step, in_step, x, fan_out, fan_in + 1, block, False)
        if i < depth - 1:
            activate(activation, y, fan_out * block)


@kernel
def blame(head: LayerBuffers, block: int, count: int, batch: int, scratch: Floats) -> None:
    """Replaces the targets in `head.deltas` by the slope of the mean cross-entropy."""
    normalise(head.outputs, head.fan_out, block, scratch)
    for c in range(head.fan_out):
        probability, delta = head.outputs[c * block :], head.deltas[c * block :]
        for s in range(count):
            delta[s] = (probability[s] - delta[s]) / batch


@kernel
def add_gradient(
    layer: LayerBuffers, block: int, count: int, resume: bool, in_order: Ints, scratch: Floats
) -> None:
    """gradient = inputs @ deltas.T, or its transpose where the weights are stored that way."""
    left, rows, right, columns = layer.inputs, layer.fan_in + 1, layer.deltas, layer.fan_out
    if layer.in_step == 1:
        left, rows, right, columns = right, columns, left, rows
    transpose(scratch, right, in_order, padded(columns), block)
    multiply(layer.gradient, left, block, 1, scratch, rows, count, padded(columns), resume)


@kernel
def backward(layer: LayerBuffers, below: Floats, activation: int, block: int) -> None:
    """The deltas `below` = (weights @ deltas) * the activation's slope."""
    fan_in, fan_out, x, _, deltas, w, in_step, out_step, _, _, _ = layer
    multiply(below, w, in_step, out_step, deltas, fan_in, fan_out, block, False)
    apply_slope(activation, below, x, fan_in * block)


@kernel
def move(layer: LayerBuffers, rate: float, momentum: float, l2: float) -> None:
    weights, gradient, velocity = layer.weights, layer.gradient, layer.velocity
    for i in range(layer.size):
        speed = momentum * velocity[i] + (gradient[i] + l2 * weights[i])
        speed = 0.0 if abs(speed) < NEGLIGIBLE else speed
        velocity[i] = speed
        weights[i] -= rate * speed


@kernel
def descend(
    layers: Ints,
    depth: int,
    activation: int,
    block: int,
    inputs: Floats,
    targets: Floats,
    in_order: Ints,
    scratch: Floats,
    picks: Ints,
    picks_step: int,
    batch: int,
    rates: Floats,
    steps: int,
    momentum: float,
    l2: float,
) -> None:
    """Step t learns from the `batch` rows at picks[t * picks_step:]."""
    first, head = layer_at(layers, 0), layer_at(layers, depth - 1)
    for step in range(steps):
        done = 0
        while done < batch:  # `range` with a variable step could raise
            rows = picks[step * picks_step + done :]
            count = block if done + block < batch else batch - done
            transpose(first.inputs, inputs, rows, block, padded(first.fan_in + 1))
            transpose(head.deltas, targets, rows, block, padded(head.fan_out))
            forward(layers, depth, activation, block)
            blame(head, block, count, batch, scratch)
            for i in range(depth - 1, -1, -1):
                layer = layer_at(layers, i)
                add_gradient(layer, block, count, done > 0, in_order, scratch)
                if i > 0:
                    backward(layer, layer_at(layers, i - 1).deltas, activation, block)
            done += block
        for i in range(depth):
            move(layer_at(layers, i), rates[step], momentum, l2)
