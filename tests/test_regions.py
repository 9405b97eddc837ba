"""Exact region counting, against rational arithmetic and closed forms."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.random import default_rng
from reference import rational_regions

from verify.errors import UserError
from verify.numerics.network import Network
from verify.numerics.regions import count_patterns, count_regions

HIDDEN = st.lists(st.integers(1, 5), min_size=1, max_size=4)
SEEDS = st.integers(0, 10_000)


def drawn(hidden, draw):
    return Network([draw((a + 1, b)).astype(float) for a, b in pairwise([2, *hidden, 1])])


def of_lines(*lines):
    return Network([np.array(lines, float).T.copy(), np.zeros((len(lines) + 1, 1))])


@given(HIDDEN, SEEDS, st.sampled_from(["generic", "degenerate", "untrained"]))
@settings(max_examples=200)
def test_equals_rational_arithmetic(hidden, seed, style):
    rng = default_rng(seed)
    network = {
        "generic": drawn(hidden, rng.standard_normal),
        # Small whole numbers make dead units, and lines that are equal, parallel or concurrent.
        "degenerate": drawn(hidden, lambda shape: rng.integers(-2, 3, shape)),
        "untrained": Network.random([2, *hidden, 2], rng, "relu"),
    }[style]
    assert count_regions(network, -3, 3) == rational_regions(network.layers, 3)


@pytest.mark.parametrize("hidden", [[24] * 4, [15] * 8])
def test_the_lectures_shapes_before_training(hidden):
    network = Network.random([2, *hidden, 2], default_rng(13), "relu")
    assert count_regions(network, -3, 3) == rational_regions(network.layers, 3)


def test_one_layer_is_one_plus_lines_plus_crossings():
    lines = default_rng(1).normal(size=(150, 3)) * [1, 1, 3]
    inside = sum(abs(c) < 3 * (abs(a) + abs(b)) for a, b, c in lines)
    meetings = (np.cross(p, q) for p, q in combinations(lines, 2))
    crossings = sum(max(abs(x), abs(y)) < 3 * abs(z) for x, y, z in meetings)
    assert count_regions(of_lines(*lines), -3, 3) == 1 + inside + crossings


@pytest.mark.parametrize(
    ("lines", "regions"),
    [
        ([(0, 0, 0), (0, 0, 1), (0, 0, -1)], 1),  # dead and constant units
        ([(0.1, 0.7, 0.3)] * 3 + [(-0.1, -0.7, -0.3)], 2),  # one line, four times
        ([(1, 1, c) for c in (-1, 0, 1)], 4),  # parallel
        ([(1, 0, 3), (1, 1, 6), (1, -1, 0)], 2),  # an edge, a corner and a diagonal
        ([(a, b, 0) for a, b in default_rng(2).normal(size=(2000, 2))], 4000),  # through one point
    ],
)
def test_special_positions(lines, regions):
    assert count_regions(of_lines(*lines), -3, 3) == regions


@given(HIDDEN, SEEDS)
def test_samples_are_a_lower_bound(hidden, seed):
    rng = default_rng(seed)
    network = drawn(hidden, rng.standard_normal)
    assert count_patterns(network, rng.uniform(-3, 3, (500, 2))) <= count_regions(network, -3, 3)


def test_too_many_regions_are_refused():
    with pytest.raises(UserError, match="more than 2,000,000"):
        count_regions(of_lines(*default_rng(3).normal(size=(4000, 3))), -3, 3)


def test_regions_are_not_counted_for_a_smooth_network():
    smooth = Network(of_lines((1, 0, 0)).layers, "tanh")
    with pytest.raises(ValueError, match="for ReLU networks"):
        count_regions(smooth, -3, 3)
