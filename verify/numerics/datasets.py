"""Labelled points in the plane. The order of the draws is part of the stored format.

Draws are scaled here, because `rng.uniform` and `rng.normal` fuse their multiply and add on some
platforms.
"""

import math

import numpy as np
from numpy.random import Generator

from verify.numerics.draws import normal
from verify.numerics.functions import cos, sin
from verify.numerics.linear import Floats
from verify.numerics.network import Samples


def in_box(rng: Generator, count: int, extent: float, dimension: int = 2) -> Floats:
    return -extent + 2 * extent * rng.random((count, dimension))


def ring(rng: Generator, count: int, extent: float, boundary: float) -> Samples:
    """A disc inside a ring. `boundary` is the disc's share of the radius."""
    angle = math.tau * rng.random(count)
    radius = rng.random(count)
    return Samples(_polar(extent * radius, angle), (radius > boundary).astype(np.int64))


def quadrants(rng: Generator, count: int, extent: float) -> Samples:
    """XOR of the two coordinates' signs."""
    points = in_box(rng, count, extent)
    return Samples(points, ((points[:, 0] > 0) ^ (points[:, 1] > 0)).astype(np.int64))


def checker(rng: Generator, count: int, extent: float, frequency: float) -> Samples:
    """The sign of sin(f x) cos(f y)."""
    points = in_box(rng, count, extent)
    wave = sin(frequency * points[:, 0]) * cos(frequency * points[:, 1])
    return Samples(points, (wave > 0).astype(np.int64))


def spiral(rng: Generator, count: int, extent: float, arms: int, turns: float) -> Samples:
    """One class per arm."""
    arm = rng.integers(0, arms, count)
    along = rng.random(count)
    return Samples(_polar(extent * along, math.tau * (turns * along + arm / arms)), arm)


def gaussians(rng: Generator, count: int, extent: float, spread: float) -> Samples:
    """Two round clouds at x = -extent / 2 and extent / 2, with deviation spread * extent."""
    labels = rng.integers(0, 2, count)
    points = spread * extent * normal(rng, (count, 2))
    points[:, 0] += extent * (labels - 0.5)
    return Samples(points, labels)


def disturb(rng: Generator, clean: Samples, noise: float, extra: int, extent: float) -> Samples:
    """Shakes the points after they were labelled, and appends coordinates that mean nothing."""
    points = clean.inputs + noise * normal(rng, clean.inputs.shape)
    return Samples(np.hstack([points, in_box(rng, len(points), extent, extra)]), clean.labels)


def _polar(radius: Floats, angle: Floats) -> Floats:
    return np.column_stack([radius * cos(angle), radius * sin(angle)])
