"""The linear regions of a ReLU network: counted exactly, sampled, and bounded."""

import numpy as np

from verify.errors import UserError
from verify.numerics.kernels import polygons
from verify.numerics.kernels.runtime import compiled
from verify.numerics.linear import Floats, whole_vectors, widened
from verify.numerics.network import Network

MAX_REGIONS = 2_000_000
_STACK_ROOM = 1 << 20  # coordinates of the pieces that wait to be cut


def one_layer_bound(lines: int) -> int:
    """The most regions into which that many lines cut a plane."""
    return 1 + lines * (lines + 1) // 2


def count_patterns(network: Network, points: Floats) -> int:
    """The activation patterns that the points show: a lower bound on the regions."""
    return len({pattern.tobytes() for pattern in network.patterns(points)})


def count_regions(network: Network, low: float, high: float) -> int:
    """The sets of positive area with one activation pattern, in the square [low, high]^2."""
    if network.activation != "relu" or network.sizes[0] != 2:
        raise ValueError("regions are counted for ReLU networks with two inputs")
    weights = [widened(layer).ravel() for layer in network.layers]
    weight_starts = np.cumsum([0, *map(len, weights)], dtype=np.int64)
    unit_starts = np.cumsum([0, *network.sizes[:-1]], dtype=np.int64)
    model = np.concatenate(weights), weight_starts, unit_starts, len(network.layers) - 1

    count = 2 + network.units
    lines = np.zeros((count, 4))
    lines[0, 0] = lines[1, 1] = 1.0  # the inputs x and y, as units that are always on
    sides = np.full(count, polygons.ABOVE, np.int64)
    order = np.arange(count, dtype=np.int64)
    units = lines, sides, order, np.empty(8 * whole_vectors(max(network.sizes)))

    stack = np.zeros((count, polygons.FIELDS), np.int64)
    xy = np.empty(_STACK_ROOM)
    stack[0, polygons.CORNERS] = 4
    stack[0, polygons.SIDE] = polygons.ABOVE
    xy[:8] = low, low, high, low, high, high, low, high

    reach = max(abs(low), abs(high))
    regions = compiled(polygons.cut_box)(*model, reach, *units, stack, xy, len(xy), MAX_REGIONS)
    if regions < 0:
        raise UserError(f"more than {MAX_REGIONS:,} linear regions, which is the limit")
    return regions
