"""Routes the author's own calls through `roundoff`, in a twin. No library is patched.

np.exp(x)  becomes  __twin__.function(np.exp)(x)
a @ b      becomes  __twin__.matmul(a, b)
x ** y     becomes  __twin__.power(x, y)
"""

from __future__ import annotations

import ast
import builtins
from importlib.machinery import SourceFileLoader
from typing import Any

from . import roundoff
from .channel import ORDERS


class Rewriter(ast.NodeTransformer):
    def __init__(self, compiled: bool = False) -> None:
        self._compiled = compiled or ORDERS["compiled"]
        self._defined: set[str] = set()

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self._defined.add(node.name)
        # numba compiles functions from their bytecode, and would refuse ours.
        return node if self._compiled else self.generic_visit(node)

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        return node if self._compiled else self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if self._may_round(node.func):
            node.func = _through("function", node.func, node.func)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.MatMult):
            return _through("matmul", node, node.left, node.right)
        whole_exponent = isinstance(node.right, ast.Constant) and isinstance(node.right.value, int)
        if isinstance(node.op, ast.Pow) and not whole_exponent:
            return _through("power", node, node.left, node.right)
        return node

    def _may_round(self, callee: ast.expr) -> bool:
        if isinstance(callee, ast.Attribute):
            return callee.attr in roundoff.NAMES
        if isinstance(callee, ast.Name):
            # Any variable may hold such a function as np.tanh.
            known = callee.id in self._defined or hasattr(builtins, callee.id)
            return callee.id in roundoff.NAMES or not known
        return False


def install() -> None:
    vars(builtins)["__twin__"] = roundoff
    loader: Any = SourceFileLoader
    real_compile = loader.source_to_code

    def source_to_code(self: Any, data: Any, path: Any, *more: Any, **named: Any) -> Any:
        """The project's own modules are rewritten as the document is."""
        if isinstance(data, bytes) and str(path).startswith(ORDERS["tree"]):
            data = Rewriter(compiled=b"numba" in data).visit(ast.parse(data, path))
        return real_compile(self, data, path, *more, **named)

    loader.source_to_code = source_to_code


def _through(name: str, original: ast.expr, *arguments: ast.expr) -> ast.expr:
    function = ast.Attribute(ast.Name("__twin__", ast.Load()), name, ast.Load())
    call = ast.copy_location(ast.Call(function, list(arguments), []), original)
    for node in (function, function.value):
        ast.copy_location(node, original)
    return call
