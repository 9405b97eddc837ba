"""The deep dives and the background, against closed forms."""

import math
from itertools import product

import numpy as np
import pytest
from conftest import column
from pytest import approx

from verify.numerics.boltzmann import Machine


def test_perceptron_mistakes_and_bounds(bundled):
    assert column(bundled["advanced.1"], "mistakes")[:3] == [10, 4, 7]
    assert column(bundled["advanced.1"], "bound") == [51, 27, 27, None]
    clouds = bundled["advanced.2"]["cells"]
    assert all(c["solved"] and c["mistakes"] <= c["bound"] for c in clouds.values())
    assert clouds["axes"]["mistakes"] == clouds["axes"]["dimension"]


def test_fourteen_of_sixteen_functions_are_separable(bundled):
    cells = bundled["advanced.3"]["cells"]
    assert [name for name in cells if not cells[name]["separable"]] == ["XOR", "XNOR"]
    assert (cells["all"]["separable"], cells["XOR"]["best"], len(cells)) == (14, 3, 17)


def test_composition(bundled):
    section = bundled["advanced.4"]
    assert [gap < 1e-12 for gap in column(section, "single_gap")] == [True, True, False, False]
    assert column(section, "mixes") == [True, False, False, True]


@pytest.mark.parametrize(
    ("section", "name", "answer"),
    [
        ("advanced.5", "pieces", lambda k: 2**k),
        ("advanced.5", "units", lambda k: 2 * k),
        ("advanced.6", "flat_units", lambda n: n),
        ("advanced.6", "flat_errors", lambda n: 0),
        ("advanced.6", "tree_units", lambda n: 2 * (n - 1)),
        ("advanced.6", "tree_depth", math.log2),
        ("advanced.6", "tree_errors", lambda n: 0),
        ("advanced.7", "square_error", lambda m: 4.0 ** -(m + 1)),
        ("advanced.7", "product_error", lambda m: 4.0 ** -(m + 1)),
        ("advanced.8", "inside", lambda n: 1 / (4 * n * n)),
        ("advanced.8", "outside", lambda n: 1 + 1 / n),
        ("background.7", "batches", lambda b: math.comb(8, b)),
        ("problem3.3", "counted", lambda n: 1 + n + math.comb(n, 2)),
    ],
)
def test_closed_forms_by_row(bundled, section, name, answer):
    sizes = map(int, bundled[section]["rows"].values())
    assert column(bundled[section], name) == [answer(size) for size in sizes]


def test_noise_hurts_the_kernel_more(bundled):
    plain, noisy, _ = bundled["advanced.9"]["cells"].values()
    assert min(plain["kernel"], plain["network"]) > 0.95
    assert noisy["kernel"] + 0.1 < noisy["network"]


def test_a_kernel_keeps_each_sample_and_its_coefficient(bundled):
    assert column(bundled["advanced.9"], "kernel_size") == [300 * 3, 300 * 21, 600 * 3]


def test_gates_and_activations(bundled):
    gates = [column(bundled["background.1"], name) for name in ("AND", "NAND", "OR", "output")]
    assert gates == [[0, 0, 0, 1], [1, 1, 1, 0], [0, 1, 1, 1], [0, 1, 1, 0]]
    low = 1 / (1 + math.e)
    activations = bundled["background.2"]
    assert column(activations, "left") == approx([-1, 0, 0, -0.01, low, -math.tanh(1)])
    assert column(activations, "slope_left") == approx(
        [1, 0, 0, 0.01, low * (1 - low), math.cosh(1) ** -2]
    )


def test_losses(bundled):
    targets = [0.3, 0.5, 0.3, 0.7, 0.3, 0.35]
    squares = [0.26, 0.38 / 3, 0.26, 0.09, 0.735 / 3, 0.8322 / 3]
    assert column(bundled["background.3"], "cross_entropy") == approx(-np.log(targets))
    assert column(bundled["background.3"], "squared_error") == approx(squares)


def test_differences_and_descent(bundled):
    central = column(bundled["background.4"], "central")
    assert central[:3] == [1.9999999999992246, 6.00000000000378, 7.999999999999119]
    assert central[3:] == approx([10, 0])
    shrinking = [(1 - 2 * 0.01) ** 100, (1 - 2 * 0.1) ** 100, (1 - 2 * 1.1) ** 10]
    assert column(bundled["background.5"], "x1") == approx([4 * each for each in shrinking])


def test_backpropagation_and_batches(bundled):
    weights = 3 * 4 + 5 * 3 + 4 * 2
    assert column(bundled["background.6"], "passes") == [1, 2 * weights, 2 * weights]
    assert bundled["background.6"]["cells"]["loss"]["error"] < 1e-10
    variances = column(bundled["background.7"], "variance")
    assert variances == approx([variances[0] / b * (8 - b) / 7 for b in (1, 2, 4, 8)])
    assert max(column(bundled["background.7"], "bias")) < 1e-15


def test_vanishing_gradients(bundled):
    ratio = {name: cells["ratio"] for name, cells in bundled["background.9"]["cells"].items()}
    assert ratio["he"] / ratio["relu"] == approx(32, rel=1e-12)
    assert 0.5 < ratio["relu"] * 2**5 < 2  # each layer halves the squared signal
    assert 0.1 < ratio["sigmoid"] * 4**10 < 1  # each slope is at most a quarter


def test_the_rbm_climbs_from_uniform_toward_two_patterns(bundled):
    first, *_, last = column(bundled["background.10"], "likelihood")
    assert first == approx(-6 * math.log(2), abs=0.01)
    assert -math.log(2) - 0.1 < last < -math.log(2)


def test_the_rbm_likelihood_is_that_of_brute_force():
    weights = np.random.default_rng(0).normal(size=(4, 3))
    mass = {
        v: sum(math.exp(np.r_[v, 1] @ weights @ np.r_[h, 1]) for h in product((0, 1), repeat=2))
        for v in product((0, 1), repeat=3)
    }
    expected = math.log(mass[1, 0, 1] / sum(mass.values()))
    assert Machine(weights).log_likelihood(np.array([[1.0, 0, 1]])) == approx(expected)


def test_weight_counts_and_symmetry(bundled):
    assert column(bundled["background.12"], "weights") == [10_300, 10_000, 300]
    assert column(bundled["background.12"], "parameters") == [10_403, 10_100, 303]
    assert column(bundled["background.13"], "equal") == [
        2**3 * math.factorial(3),
        math.factorial(3),
    ]


def test_mistakes(bundled):
    a, b, c = -np.log([0.2, 0.3, 0.5])
    added = a + b + c - 1
    wrong = [1 / 6, -2, added, added, 0, b, 2 * c, 25_000, 35_000, 0.5, 0, 0, 0]
    right = [1, 0, b, c, a, b, c, 6, 8, 1, 1, 0.01, -0.01]
    assert column(bundled["background.14"], "wrong") == approx(wrong, abs=2e-6)
    assert column(bundled["background.14"], "right") == approx(right)
