"""Does in a twin what another computer's libraries might do, and nothing else.

Sums and products of matrices really add their terms in another order, so what is exact stays exact.
`exp` and its kin, whose last bit no standard fixes, move by one ulp. So do the inputs of `solve`
and its kin, whose own round-off amounts to that.
"""

from __future__ import annotations

import functools
import operator
import random
import struct
import sys
from types import BuiltinFunctionType, MethodType
from typing import Any, Callable

from .channel import ORDERS

_ELEMENTARY = {
    *("exp", "exp2", "expm1", "log", "log1p", "log2", "log10", "logaddexp", "expit", "erf"),
    *("sin", "cos", "tan", "sinh", "cosh", "tanh", "arcsin", "arccos", "arctan", "arctan2"),
    *("asin", "acos", "atan", "atan2"),
}
_POWERS = {"pow", "power"}
_PRODUCTS = {"dot", "matmul"}
_SUMS = {"sum", "mean", "norm"}
_SOLVERS = {"solve", "inv", "pinv", "lstsq", "det", "eig", "eigh", "svd", "qr", "cholesky"}
# numpy's older generator makes each of these with `log`. Its newer one does not.
_NORMAL_DRAWS = {"randn", "normal", "standard_normal"}
_EXACT_DRAWS = {"random", "rand", "uniform"}
NAMES = _ELEMENTARY | _POWERS | _PRODUCTS | _SUMS | _SOLVERS | _NORMAL_DRAWS | _EXACT_DRAWS

TWIN: int = ORDERS.get("twin", 0)


def _steps() -> list[int]:
    """A value's last byte picks its step, so that equal values stay equal.

    A last byte of zero marks a value that is exact everywhere: 0, 1, 0.5, infinity, NaN.
    """
    choose = random.Random((TWIN + 1) // 2).choice
    # Two twins in a row move each value both ways.
    direction = 1 if TWIN % 2 else -1
    return [0, *(choose((-1, 1)) * direction for _ in range(255))]


STEPS = _steps()


def function(callee: Any) -> Any:
    """The function that a twin calls in the place of `callee`."""
    if not _is_numerical(callee):
        return callee
    name = callee.__name__
    owner = getattr(callee, "__self__", None)
    if _is_stand_in(name):
        return functools.partial(_moving_draw, callee)
    if name in _ELEMENTARY or (name in _NORMAL_DRAWS and type(owner).__name__ == "RandomState"):
        return functools.partial(_moving_result, callee)
    if name in _POWERS:
        return functools.partial(_power, callee)
    if name in _SOLVERS:
        return functools.partial(_moving_inputs, callee)
    if name not in _PRODUCTS and name not in _SUMS:
        return callee
    reordered = _reordered_product if name in _PRODUCTS else _reordered_sum
    if _is_floats(owner):
        return functools.partial(reordered, getattr(type(owner), name), owner)
    return functools.partial(reordered, callee) if owner is None else callee


def matmul(left: Any, right: Any) -> Any:
    return _reordered_product(operator.matmul, left, right)


def power(base: Any, exponent: Any) -> Any:
    return _power(operator.pow, base, exponent)


def moved(value: Any, ulps: int = 1) -> Any:
    """The value so many ulps away, if it is a float or an array of them."""
    if isinstance(value, float):
        (bits,) = struct.unpack("q", struct.pack("d", value))
        (result,) = struct.unpack("d", struct.pack("q", bits + ulps * STEPS[bits & 255]))
        return type(value)(result)
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(value, numpy.float32):
        return moved(numpy.array([value]), ulps)[0]
    if not _is_floats(value):
        return value
    steps = _step_table(value.itemsize)
    result = value.copy(order="K")
    bits = result.view(steps.dtype)
    bits += ulps * steps.take(bits & 255)
    return result


def start_among(count: int) -> int:
    """Where this twin begins a sum of so many terms."""
    return random.Random(TWIN).randrange(count) if TWIN > 1 and count else 0


def _is_numerical(callee: Any) -> bool:
    """Whether it is one of `NAMES`, and comes from `math`, numpy or scipy."""
    kind = type(callee)
    if kind in (BuiltinFunctionType, MethodType) and callee.__name__ in NAMES:
        home = callee.__module__ or type(callee.__self__).__module__
    elif kind.__module__ == "numpy" or kind.__name__ == "function":
        home = getattr(callee, "__module__", "numpy")
    else:
        return False
    known = getattr(callee, "__name__", None) in NAMES
    return known and str(home).partition(".")[0] in ("math", "numpy", "scipy")


def _is_stand_in(name: str) -> bool:
    """Compiled code is out of our reach, so the first twin moves the draws that feed it."""
    return bool(ORDERS["compiled"]) and TWIN == 1 and name in _NORMAL_DRAWS | _EXACT_DRAWS


def _moving_draw(callee: Callable[..., Any], *given: Any, **named: Any) -> Any:
    # The very next rounding might swallow a single ulp.
    return moved(callee(*given, **named), ulps=16)


def _is_floats(value: Any) -> bool:
    numpy = sys.modules.get("numpy")
    if numpy is None or type(value) is not numpy.ndarray:
        return False
    return bool(value.ndim and value.dtype.char in "fd" and value.dtype.isnative)


def _moving_result(callee: Callable[..., Any], *given: Any, **named: Any) -> Any:
    result = callee(*given, **named)
    # An array that the caller supplied for the result must be the one that comes back.
    if any(result is argument for argument in (*given, *named.values())):
        return result
    return moved(result)


def _power(callee: Callable[..., Any], *given: Any, **named: Any) -> Any:
    """Whole powers and square roots come out the same everywhere."""
    exponent = given[1] if len(given) == 2 else None
    if isinstance(exponent, float) and exponent % 1 and exponent != 0.5:
        return _moving_result(callee, *given, **named)
    return callee(*given, **named)


def _moving_inputs(callee: Callable[..., Any], *given: Any, **named: Any) -> Any:
    if not given or _is_diagonal(given[0]):
        return callee(*given, **named)
    inputs = [moved(argument) if _is_floats(argument) else argument for argument in given]
    return moved(callee(*inputs, **named))


def _is_diagonal(matrix: Any) -> bool:
    """Then nothing is summed."""
    numpy = sys.modules["numpy"]
    if type(matrix) is not numpy.ndarray or matrix.ndim != 2:
        return False
    return bool(numpy.count_nonzero(matrix) == numpy.count_nonzero(matrix.diagonal()))


def _reordered_product(callee: Callable[..., Any], *given: Any, **named: Any) -> Any:
    if len(given) == 2 and _is_floats(given[0]) and _is_floats(given[1]):
        left, right = given
        axis = max(right.ndim - 2, 0)
        if left.shape[-1] == right.shape[axis]:
            order = _order(left.shape[-1])
            return callee(left.take(order, -1), right.take(order, axis), **named)
    return callee(*given, **named)


def _reordered_sum(callee: Callable[..., Any], *given: Any, **named: Any) -> Any:
    if not given or not _is_floats(given[0]) or "where" in named:
        return callee(*given, **named)
    terms, *rest = given
    if callee.__name__ == "norm" and (rest or "ord" in named):
        # Other norms depend on where each term stands, or sum nothing.
        return callee(*given, **named)
    axis = rest[0] if rest else named.get("axis")
    if axis is None:
        terms = terms.take(_order(terms.size)).reshape(terms.shape)
    elif isinstance(axis, int) and -terms.ndim <= axis < terms.ndim:
        terms = terms.take(_order(terms.shape[axis]), axis)
    return callee(terms, *rest, **named)


@functools.lru_cache(maxsize=32)
def _order(count: int) -> Any:
    """Backward, from a place that each twin picks for itself."""
    numpy = sys.modules["numpy"]
    return numpy.roll(numpy.arange(count)[::-1], start_among(count))


@functools.lru_cache(maxsize=None)
def _step_table(size: int) -> Any:
    return sys.modules["numpy"].array(STEPS, f"i{size}")
