"""Truth tables and the perceptron, and exact proofs of what one line can and cannot separate."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from verify.numerics.kernels.perceptron import correct_mistakes
from verify.numerics.kernels.runtime import compiled
from verify.numerics.linear import Floats, Ints, solve

Exact = NDArray[Any]  # of Python ints and Fractions, so here `@` and `sum` are exact


class PerceptronRun(NamedTuple):
    weights: Floats
    mistakes: int
    converged: bool


def train_perceptron(points: Floats, labels: Ints, epochs: int) -> PerceptronRun:
    """From zero weights until a pass makes no mistake. A bias needs a column of ones."""
    count, width = points.shape
    weights = np.zeros(width)
    mistakes = np.zeros(1, np.int64)
    data = np.ascontiguousarray(points), labels.reshape(count), count
    converged = compiled(correct_mistakes)(weights, width, *data, epochs, mistakes)
    return PerceptronRun(weights, int(mistakes[0]), converged)


def corners(truth_rows: int) -> Ints:
    """The inputs of a truth table in counting order: 00, 01, 10, 11."""
    return np.array(list(product((0, 1), repeat=truth_rows.bit_length() - 1)), np.int64)


def signed_points(truth: Sequence[int]) -> Exact:
    """Each input with a 1 for the bias, negated where the answer is 0.

    Weights separate the table exactly when their product with every such point is positive.
    """
    rows = zip(corners(len(truth)).tolist(), truth, strict=True)
    return np.array([[x if answer else -x for x in (*point, 1)] for point, answer in rows], object)


@dataclass(frozen=True)
class Separator:
    """Whole-number weights with the widest margin, the bias last."""

    weights: list[int]

    def __str__(self) -> str:
        return f"w = ({', '.join(map(str, self.weights[:-1]))}), b = {self.weights[-1]}"

    def proves(self, points: Exact) -> bool:
        return bool(min(points @ self.weights) > 0)

    def mistake_bound(self, points: Exact) -> Fraction:
        """(R / margin)^2: the perceptron makes no more mistakes than this."""
        least = min(points @ self.weights)
        radius_squared = max((points * points).sum(axis=1))
        return Fraction(radius_squared * sum(w * w for w in self.weights), least * least)


@dataclass(frozen=True)
class Contradiction:
    """So many times each point's inequality add up to 0 > 0."""

    multipliers: list[int]

    def __str__(self) -> str:
        return f"({', '.join(map(str, self.multipliers))})"

    def proves(self, points: Exact) -> bool:
        cancels = not any(self.multipliers @ points)
        return cancels and min(self.multipliers) >= 0 and max(self.multipliers) > 0


def decide(points: Exact) -> Separator | Contradiction:
    """Finds the point of the convex hull nearest the origin, by Wolfe's algorithm.

    If that is the origin, its shares are the contradiction. If not, it is the best separator.
    """
    shares = {0: Fraction(1)}
    while True:
        nearest = list(shares.values()) @ points[list(shares)]
        if not any(nearest):
            return Contradiction(_whole([shares.get(i, Fraction(0)) for i in range(len(points))]))
        direction = _whole(nearest)
        worst = int(np.argmin(points @ direction))
        if points[worst] @ direction >= nearest @ direction:
            return Separator(direction)
        shares = _nearest_shares(points, {**shares, worst: Fraction(0)})


def most_correct(points: Exact) -> int:
    """The most points that one line gets right. It must give up a point of every contradiction."""
    conflicts: list[frozenset[int]] = []
    candidates = {frozenset(range(len(points)))}
    while True:
        smaller = set()
        for kept in candidates:
            conflict = next((known for known in conflicts if known <= kept), None)
            if conflict is None:
                rows = sorted(kept)
                proof = decide(points[rows])
                if isinstance(proof, Separator):
                    return len(kept)
                conflict = frozenset(i for i, m in zip(rows, proof.multipliers, strict=True) if m)
                conflicts.append(conflict)
            smaller |= {kept - {point} for point in conflict}
        candidates = smaller


def _nearest_shares(points: Exact, shares: dict[int, Fraction]) -> dict[int, Fraction]:
    """Walks toward the nearest point of these points' plane, dropping those that fall out."""
    while True:
        chosen = points[list(shares)]
        solved = solve((chosen @ chosen.T + 1) * Fraction(1), np.full(len(shares), Fraction(1)))
        goal = dict(zip(shares, solved / solved.sum(), strict=True))
        if min(goal.values()) > 0:
            return goal
        way = min(shares[i] / (shares[i] - goal[i]) for i in shares if goal[i] <= 0)
        moved = {i: share + way * (goal[i] - share) for i, share in shares.items()}
        shares = {i: share for i, share in moved.items() if share > 0}


def _whole(values: Sequence[Fraction] | Exact) -> list[int]:
    """The smallest whole numbers in the same proportions."""
    scale = math.lcm(*(value.denominator for value in values))
    scaled = [int(value * scale) for value in values]
    divisor = math.gcd(*scaled)
    return [value // divisor for value in scaled]
