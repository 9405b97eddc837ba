"""The separability proofs, against brute force over small whole weights."""

from itertools import product

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from verify.numerics.logic import Contradiction, Separator, decide, most_correct, signed_points


def threshold_functions(inputs):
    points = np.array(list(product((0, 1), repeat=inputs)))
    sums = np.array(list(product(range(-3, 4), repeat=inputs))) @ points.T
    return np.unique(np.vstack([sums > limit for limit in range(-13, 13)]), axis=0)


def test_three_inputs_have_104_threshold_functions():
    separable = set()
    for truth in product((0, 1), repeat=8):
        proof = decide(signed_points(truth))
        assert proof.proves(signed_points(truth))
        separable |= {truth} if isinstance(proof, Separator) else set()
    assert len(separable) == 104
    assert separable == set(map(tuple, threshold_functions(3).tolist()))


@given(st.lists(st.integers(0, 1), min_size=16, max_size=16))
@settings(max_examples=10)
def test_the_best_line_is_that_of_brute_force(truth):
    assert most_correct(signed_points(truth)) == (threshold_functions(4) == truth).sum(axis=1).max()


def test_eight_inputs():
    majority = [int(i.bit_count() > 4) for i in range(256)]
    assert decide(signed_points(majority)) == Separator([2] * 8 + [-9])
    parity = signed_points([i.bit_count() % 2 for i in range(256)])
    assert isinstance(decide(parity), Contradiction)
    assert decide(parity).proves(parity)


def test_false_certificates_are_rejected():
    xor, either = signed_points([0, 1, 1, 0]), signed_points([0, 1, 1, 1])
    assert Contradiction([1, 1, 1, 1]).proves(xor)
    assert not Contradiction([0, 0, 0, 0]).proves(xor)
    assert not Contradiction([1, 1, 1, 2]).proves(xor)
    assert not Contradiction([1, 1, 1, -1]).proves(either)  # cancels, but by subtracting
    assert not Separator([2, 2, -1]).proves(xor)
