"""Rosenblatt's rule."""

from verify.numerics.kernels.language import Floats, Ints, kernel


@kernel
def correct_mistakes(
    weights: Floats, width: int, points: Floats, labels: Ints, count: int, epochs: int, tally: Ints
) -> bool:
    """Counts its mistakes in tally[0]. True as soon as a pass over the points makes none."""
    for _ in range(epochs):
        before = tally[0]
        for i in range(count):
            point = points[i * width :]
            score = 0.0
            for k in range(width):
                score += weights[k] * point[k]
            error = labels[i] - (1 if score > 0.0 else 0)
            if error != 0:
                tally[0] += 1
                for k in range(width):
                    weights[k] += error * point[k]
        if tally[0] == before:
            return True
    return False
