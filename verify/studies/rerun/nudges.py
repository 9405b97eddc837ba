"""Moves random draws and elementary functions by one ulp, as another computer's libraries would.

It runs in the document's Python, so it imports nothing of ours and suits Python 3.8.
"""

from __future__ import annotations

import ast
import builtins
import math
import random
import struct
from importlib.util import find_spec
from typing import Any

FUNCTIONS = ("exp", "expm1", "log", "log1p", "log2", "log10", "tanh", "sin", "cos", "tan")
DRAWS = ("random", "uniform", "normal", "standard_normal")
LEGACY_DRAWS = (*DRAWS, "rand", "randn", "random_sample")


class Nudged:
    """A function with its result moved. It keeps its attributes, such as a ufunc's `outer`."""

    def __init__(self, module: Any, name: str, move: Any) -> None:
        self._function, self._move = getattr(module, name), move
        self.__module__, self.__name__ = module.__name__, name

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        result = self._function(*arguments, **named)
        return result if "where" in named else self._move(result)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._function, name)

    def __reduce__(self) -> str:
        return self.__name__


class Powers(ast.NodeTransformer):
    """`x ** y` calls the C library too, but has no name to wrap. `10 ** -3` is left as typed."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.op, ast.Pow) or isinstance(node.left, ast.Constant):
            return node
        call = ast.Call(ast.Name("__nudged__", ast.Load()), [node], [])
        return ast.fix_missing_locations(ast.copy_location(call, node))


def install(seed: int) -> ast.NodeTransformer:
    """A value's last byte picks its step, so equal values stay equal.

    A last byte of zero marks a value that is exact everywhere: 0, 1, 0.5, infinity, NaN.
    """
    choose = random.Random(seed // 2).choice
    steps = [0, *(choose((-1, 1)) * (-1) ** seed for _ in range(255))]  # two seeds go both ways

    def move_float(value: Any) -> Any:
        if not isinstance(value, float):
            return value
        (bits,) = struct.unpack("q", struct.pack("d", value))
        (moved,) = struct.unpack("d", struct.pack("q", bits + steps[bits & 255]))
        return type(value)(moved)

    if find_spec("numpy"):
        _install_in_numpy(steps, move_float)
    _wrap(math, FUNCTIONS, move_float)
    vars(builtins)["__nudged__"] = move_float
    return Powers()


def _install_in_numpy(steps: list[int], move_float: Any) -> None:
    import numpy as np

    tables = {np.dtype(f"f{size}"): np.array(steps, f"i{size}") for size in (4, 8)}

    def move(value: Any) -> Any:
        if isinstance(value, np.float32):
            return move(np.array([value]))[0]
        if type(value) is not np.ndarray or value.dtype not in tables:
            return move_float(value)
        table = tables[value.dtype]
        bits = value.view(table.dtype)
        bits += table.take(bits & 255)
        return value

    def drawing(name: str) -> Any:
        return lambda *arguments, **named: move(getattr(real, name)(*arguments, **named))

    def default_rng(seed: Any = None) -> Any:
        return seed if isinstance(seed, real) else generator(seeded(seed).bit_generator)

    real, seeded = np.random.Generator, np.random.default_rng
    generator = type("Generator", (real,), {name: drawing(name) for name in DRAWS})
    np.random.default_rng = default_rng
    _wrap(np.random, LEGACY_DRAWS, move)
    _wrap(np, FUNCTIONS, move)


def _wrap(module: Any, names: tuple[str, ...], move: Any) -> None:
    for name in names:
        setattr(module, name, Nudged(module, name, move))
