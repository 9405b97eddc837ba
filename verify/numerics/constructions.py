"""ReLU networks whose weights are written down, not learned."""

from collections.abc import Sequence

import numpy as np

from verify.numerics.linear import Floats
from verify.numerics.network import Network, make_layer, merge

# tooth(x) = 2 relu(x) - 4 relu(x - 1/2) rises from 0 to 1 and falls back, on [0, 1].
_TOOTH = Network([make_layer([[1, 1]], [0, -0.5]), make_layer([[2], [-4]], [0])])


def linear(weights: Sequence[Sequence[float]]) -> Network:
    return Network([make_layer(weights, np.zeros(len(weights[0])))])


def chain(*networks: Network) -> Network:
    """One after another. Each output layer merges into the next network's first layer."""
    layers = list(networks[0].layers)
    for network in networks[1:]:
        layers[-1:] = [merge(layers[-1], network.layers[0]), *network.layers[1:]]
    return Network(layers)


def side_by_side(network: Network, copies: int) -> Network:
    """Each copy has its own inputs and outputs."""
    eye = np.eye(copies)
    return Network(
        [make_layer(np.kron(eye, w[:-1]), np.tile(w[-1], copies)) for w in network.layers]
    )


def sawtooth(levels: int) -> Network:
    return chain(*[_TOOTH] * levels)


def interpolant(knots: Floats, values: Floats) -> Network:
    """Straight lines through the points, from one unit per piece. values[0] holds to the left."""
    slopes = np.diff(values) / np.diff(knots)
    bends = np.diff(slopes, prepend=0.0)
    hinges = make_layer(np.ones((1, len(bends))), -knots[:-1])
    return Network([hinges, make_layer(bends[:, None], values[:1])])


def flat_parity(bits: int) -> Network:
    """One hidden layer: a zigzag over the number of ones."""
    ones = np.arange(bits + 1.0)
    return chain(linear([[1]] * bits), interpolant(ones, ones % 2))


def parity_tree(bits: int) -> Network:
    """XOR of pairs, of pairs of pairs and so on, for a power of two."""
    levels = range(1, bits.bit_length())
    return chain(*(side_by_side(flat_parity(2), bits >> level) for level in levels))


def square(levels: int) -> Network:
    """x^2 on [0, 1] as x - tooth(x) / 4 - tooth(tooth(x)) / 16 - ..."""
    hinges = make_layer([[1, 1, 0], [0, 0, 1]], [0, -0.5, 0])  # on (the latest tooth, the sum)
    shares = (1 / 4**level for level in range(1, levels + 1))
    steps = (make_layer([[2, -2 * share], [-4, 4 * share], [0, 1]], [0, 0]) for share in shares)
    return chain(linear([[1, 1]]), *(Network([hinges, step]) for step in steps), linear([[0], [1]]))


def multiplier(levels: int) -> Network:
    """x y on [0, 1]^2 as ((x + y) / 2)^2 - (|x - y| / 2)^2."""
    halves = linear([[0.5, 0.5, -0.5], [0.5, -0.5, 0.5]])
    folded = Network([*halves.layers, *linear([[1, 0], [0, 1], [0, 1]]).layers])
    return chain(folded, side_by_side(square(levels), 2), linear([[1], [-1]]))
