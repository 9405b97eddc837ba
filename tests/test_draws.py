"""Random draws, against numpy's own and against values recorded with glibc 2.36."""

import hashlib
import math

import numpy as np
import pytest
from numpy.random import MT19937, PCG64, Generator, default_rng

from verify.errors import UserError
from verify.numerics import draws
from verify.numerics.draws import normal, require_known_streams
from verify.numerics.network import Network


def digest(array):
    return hashlib.sha256(array.tobytes()).hexdigest()[:16]


@pytest.mark.parametrize("source", [PCG64, MT19937])
@pytest.mark.parametrize("shape", [0, 1, (), (3, 0), (5, 7), 16_384, 16_385, (3, 100, 1000)])
def test_normal_follows_numpy_and_leaves_the_same_state(source, shape):
    ours, theirs = Generator(source(5)), Generator(source(5))
    assert ours.integers(9) == theirs.integers(9)  # leaves half of a word in the generator
    drawn, expected = normal(ours, shape), theirs.standard_normal(shape)
    assert drawn.shape == expected.shape
    np.testing.assert_array_max_ulp(drawn, expected, 2)
    np.testing.assert_equal(ours.bit_generator.state, theirs.bit_generator.state)


@pytest.mark.parametrize(
    ("seed", "index", "with_glibc"),
    [
        (176, 1394, "0x1.fc32bd9d7cce8p+1"),
        (266, 675, "-0x1.f9f228027ece5p+1"),
        (4787, 718, "0x1.08fe951b9f07fp+2"),
        (321, 268, "-0x1.ff8f8bca256dcp+1"),
    ],
)
def test_initial_weights_that_microsofts_library_rounds_otherwise(seed, index, with_glibc):
    network = Network.random([2, *[15] * 8, 2], default_rng(seed), "relu")
    weights = np.concatenate([layer[:-1].ravel() for layer in network.layers])
    assert weights[index] == math.sqrt(2 / 15) * float.fromhex(with_glibc)


def test_a_draw_that_glibc_rounds_otherwise_on_a_cpu_without_fma():
    assert normal(default_rng(4687), 16331)[-1].hex() == "0x1.dd6c064745e70p+1"


def test_five_hundred_tail_draws_are_those_of_glibc():
    assert digest(normal(default_rng(1), 2_000_000)) == "8f3e73f9cfbdab91"


def test_the_last_bit_from_the_c_library_does_not_matter():
    class OtherLibrary(Generator):
        def standard_normal(self, out):
            super().standard_normal(out=out)
            out[:] = np.where(abs(out) > 3.6542, np.nextafter(out, 0), out)

    assert np.array_equal(normal(OtherLibrary(PCG64(1)), 100_000), normal(default_rng(1), 100_000))


@pytest.mark.parametrize(
    ("draw", "expected"),
    [
        (lambda: default_rng(50239).random(6000), "0fb035aef23a344b"),
        (lambda: normal(default_rng(13), 20_000), "2286b4256105e122"),
        (lambda: default_rng(17).integers(0, 2200, 384_000), "38691c869621fb95"),
    ],
    ids=["uniform", "normal", "integers"],
)
def test_numpy_still_draws_the_same_streams(draw, expected):
    """numpy does not promise this. If it fails, every golden is affected and none is at fault."""
    require_known_streams()
    assert digest(draw()) == expected


@pytest.mark.parametrize("stream", ["random", "standard_normal", "integers"])
def test_a_changed_stream_is_refused(monkeypatch, stream):
    def backwards(rng, *arguments):
        return getattr(Generator, stream)(rng, *arguments)[::-1]

    monkeypatch.setattr(draws, "Generator", type("Changed", (Generator,), {stream: backwards}))
    require_known_streams.cache_clear()
    with pytest.raises(UserError, match=r"(?s)draws other random numbers.*pip install"):
        require_known_streams()
