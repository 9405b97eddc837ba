"""Back-propagation and momentum descent.

Vectors run across units, so that a product can skip the zeros that ReLU leaves in a sample. Only
the head, which is narrow, turns them across samples. A batch goes through in blocks that fit the
CPU's cache, and each block resumes the gradient's sums, which keeps their order.

A first hidden layer is trained by input, since it has few. Every other layer is trained by output,
since its deltas hold more zeros than its inputs.
"""

from verify.numerics.kernels.activations import RELU, SIGMOID, activate, apply_slope, normalise
from verify.numerics.kernels.language import Floats, Ints, kernel
from verify.numerics.kernels.primitives import (
    ADD_BIAS,
    ADD_BIAS_THEN_RELU,
    KEEP,
    LANES,
    TIMES_RELU_SLOPE,
    LayerBuffers,
    Product,
    copy_vector,
    layer_at,
    two_logits,
)
from verify.numerics.kernels.products import (
    multiply,
    multiply_in_parts,
    padded,
    transpose,
)

NEGLIGIBLE = 1e-200  # a dead unit's velocity stops here, before it turns subnormal and slow


@kernel
def forward(layer: LayerBuffers, x: Floats, count: int, activation: int, masks: Ints) -> None:
    relu, y, width = activation == RELU, layer.outputs, layer.out_width
    product = Product(
        y, x, layer.in_width, 1, layer.by_input, count, layer.fan_in, width,
        False, ADD_BIAS_THEN_RELU if relu else ADD_BIAS, layer.parameters,
    )  # fmt: skip
    multiply_in_parts(product, relu and not layer.first_hidden, masks)
    if not relu:
        activate(activation, y, count * width)
    if activation == SIGMOID:  # the one activation that does not leave the padding at zero
        for j in range(layer.fan_out, width):
            for s in range(count):
                y[s * width + j] = 0.0


@kernel
def blame(head: LayerBuffers, x: Floats, labels: Ints, rows: Ints, count: int, batch: int) -> None:
    """Runs the head, and sets deltas[class, sample] to the slope of the mean cross-entropy."""
    span, classes, width, deltas = padded(count), head.fan_out, head.in_width, head.deltas
    for c in range(0, classes, 2):
        weights, biases = head.by_output[c * width :], head.parameters[c:]
        for s in range(0, span, LANES):
            two_logits(deltas[c * span + s :], span, x[s * width :], width, weights, biases)
    normalise(deltas, classes, span, head.outputs)
    for s in range(count):
        c = labels[rows[s]] - (classes == 1)  # a single output is the probability of class 1
        if c >= 0:
            deltas[c * span + s] -= 1.0
    for i in range(classes * span):
        deltas[i] /= batch


@kernel
def backward(
    layer: LayerBuffers, below: LayerBuffers, count: int, activation: int, head: bool, masks: Ints
) -> None:
    """The deltas below = (deltas @ weights.T) * the activation's slope."""
    relu = activation == RELU
    sample_step, unit_step = (1, padded(count)) if head else (layer.out_width, 1)
    product = Product(
        below.deltas, layer.deltas, sample_step, unit_step, layer.by_output, count, layer.fan_out,
        layer.in_width, False, TIMES_RELU_SLOPE if relu else KEEP, below.outputs,
    )  # fmt: skip
    multiply_in_parts(product, relu and not head, masks)
    if not relu:
        apply_slope(activation, below.deltas, below.outputs, count * layer.in_width)


@kernel
def add_head_gradient(head: LayerBuffers, x: Floats, count: int, resume: bool) -> None:
    span, out = padded(count), head.gradient[head.out_width :]
    for c in range(head.out_width):
        total = head.gradient[c] if resume else 0.0
        for s in range(count if c < head.fan_out else 0):
            total += head.deltas[c * span + s]
        head.gradient[c] = total
    multiply(out, head.deltas, span, 1, x, head.fan_out, count, head.in_width, resume)


@kernel
def add_gradient(
    layer: LayerBuffers, x: Floats, count: int, resume: bool, relu: bool,
    one: Floats, masks: Ints,
) -> None:  # fmt: skip
    deltas, width = layer.deltas, layer.out_width
    multiply(layer.gradient, one, 0, 0, deltas, 1, count, width, resume)
    out = layer.gradient[width:]
    if layer.first_hidden:
        multiply(out, x, 1, layer.in_width, deltas, layer.fan_in, count, width, resume)
    else:
        rows = layer.fan_out + (layer.fan_out & 1)  # a row of padding is faster than a lone row
        product = Product(out, deltas, 1, width, x, rows, count, layer.in_width, resume, KEEP, out)
        multiply_in_parts(product, relu, masks)


@kernel
def move(layer: LayerBuffers, rate: float, momentum: float, l2: float) -> None:
    parameters, gradient, velocity = layer.parameters, layer.gradient, layer.velocity
    for i in range(layer.size):
        speed = momentum * velocity[i] + (gradient[i] + l2 * parameters[i])
        speed = 0.0 if abs(speed) < NEGLIGIBLE else speed
        velocity[i] = speed
        parameters[i] -= rate * speed


@kernel
def gather(out: Floats, source: Floats, rows: Ints, count: int, width: int) -> None:
    for k in range(0, width, LANES):
        for i in range(count):
            copy_vector(out[i * width + k :], source[rows[i] * width + k :])


@kernel
def descend(
    layers: Ints,
    depth: int,
    activation: int,
    block: int,
    inputs: Floats,
    labels: Ints,
    picked: Floats,
    one: Floats,
    masks: Ints,
    picks: Ints,
    picks_step: int,
    batch: int,
    rates: Floats,
    steps: int,
    momentum: float,
    l2: float,
) -> None:
    """Step t learns from the `batch` rows at picks[t * picks_step:]. A step of 0 means all rows."""
    last, width = depth - 1, layer_at(layers, 0).in_width
    for step in range(steps):
        done = 0
        while done < batch:  # `range` with a variable step could raise
            rows, count = picks[step * picks_step + done :], min(block, batch - done)
            start = picked if picks_step else inputs[done * width :]
            if picks_step:
                gather(picked, inputs, rows, count, width)
            x = start
            for i in range(last):
                layer = layer_at(layers, i)
                if not layer.first_hidden and done == 0:
                    transpose(layer.by_input, layer.by_output, layer.out_width, layer.in_width)
                forward(layer, x, count, activation, masks)
                x = layer.outputs
            blame(layer_at(layers, last), x, labels, rows, count, batch)
            for i in range(last, -1, -1):
                layer, x = layer_at(layers, i), start
                if i > 0:
                    below = layer_at(layers, i - 1)
                    backward(layer, below, count, activation, i == last, masks)
                    x = below.outputs
                if i == last:
                    add_head_gradient(layer, x, count, done > 0)
                else:
                    add_gradient(layer, x, count, done > 0, activation == RELU, one, masks)
                if done + count == batch:
                    move(layer, rates[step], momentum, l2)
            done += count
