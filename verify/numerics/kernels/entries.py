"""The kernels that Python may call. All others are compiled into these."""

from typing import Any

from verify.numerics.kernels import (
    activations,
    descent,
    elimination,
    perceptron,
    polygons,
    products,
)
from verify.numerics.kernels.language import Kernel

ENTRY_POINTS: list[Kernel[..., Any]] = [
    activations.activate,
    activations.apply_slope,
    activations.exponentiate,
    activations.normalise,
    descent.descend,
    elimination.eliminate,
    perceptron.correct_mistakes,
    polygons.cut_box,
    products.multiply,
]
