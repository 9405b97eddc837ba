"""Our own elementary functions, against mpmath."""

import math

import mpmath
import numpy as np
import pytest

from verify.numerics import functions

RNG = np.random.default_rng(0)
NEAR_ZERO = np.concatenate([RNG.uniform(-2, 2, 500), 10.0 ** RNG.uniform(-300, 0, 200)])


def spanning(limit):
    return np.concatenate([NEAR_ZERO, RNG.uniform(-limit, limit, 500)])


@pytest.mark.parametrize(
    ("ours", "exact", "points"),
    [
        (functions.exp, mpmath.exp, spanning(708)),
        (functions.log, mpmath.log, np.append(abs(NEAR_ZERO), 10.0 ** RNG.uniform(0, 300, 200))),
        (functions.sin, mpmath.sin, spanning(1e4)),
        (functions.cos, mpmath.cos, spanning(1e4)),
        (lambda x: functions.activate("tanh", x), mpmath.tanh, spanning(30)),
        (lambda x: functions.activate("sigmoid", x), mpmath.sigmoid, spanning(700)),
    ],
    ids=["exp", "log", "sin", "cos", "tanh", "sigmoid"],
)
def test_within_three_ulps(ours, exact, points):
    with mpmath.workprec(120):
        for x, value in zip(points.tolist(), ours(points).tolist(), strict=True):
            assert abs(value - exact(x)) <= 3 * math.ulp(value), x


def test_the_ends_of_the_range():
    assert functions.exp([-math.inf, -800, 0, 800]).tolist() == [0, 0, 1, math.inf]
    assert functions.activate("sigmoid", [-1e300, 1e300]).tolist() == [0, 1]
    assert functions.activate("tanh", [-1e300, 0, 1e300]).tolist() == [-1, 0, 1]
    assert np.isnan(functions.exp([math.nan])).all()


def test_softmax_survives_large_logits():
    logits = np.array([[1000.0, 1000.0 + math.log(3)], [-5000.0, 0.0]])
    assert functions.softmax(logits) == pytest.approx(np.array([[0.25, 0.75], [0, 1]]))
    assert functions.cross_entropy(logits[1:], np.array([0])) == 5000
