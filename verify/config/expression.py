"""A claim's check: comparisons and arithmetic over cells, in exact fractions and without `eval`."""

import ast
import operator
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any

from verify.table import Cell

MAX_LENGTH = 500
_ARITHMETIC: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_COMPARISONS: dict[type, Callable[..., bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
_EXTREMES: dict[str, Callable[..., Any]] = {"min": min, "max": max}
_GRAMMAR = "use row.column, numbers, + - * /, < <= == != >= >, and or not, abs min max"

Term = Callable[[dict[Cell, Fraction]], Any]


@dataclass(frozen=True)
class Check:
    source: str
    cells: tuple[Cell, ...]
    flags: frozenset[Cell]  # the cells that stand where a yes or no is needed
    evaluate: Term

    @classmethod
    def parse(cls, typed: object) -> "Check":
        if not isinstance(typed, str) or len(typed) > MAX_LENGTH:
            raise ValueError(f"expected a check of at most {MAX_LENGTH} characters")
        source, parser = " ".join(typed.split()), _Parser()
        if "#" in source:
            raise ValueError(f"cannot use '#': {_GRAMMAR}")
        try:
            with warnings.catch_warnings(action="error"):
                evaluate = parser.condition(ast.parse(source, mode="eval").body)
        except SyntaxError as error:
            rest = source[max(0, (error.offset or 0) - 1) :] or source
            raise ValueError(f"cannot read the check at '{rest}': {_GRAMMAR}") from None
        except RecursionError:
            raise ValueError("cannot read a check that nests so deeply") from None
        if not parser.cells:
            raise ValueError("the check looks at no cell")
        return cls(source, tuple(parser.cells), frozenset(parser.flags), evaluate)


class _Parser:
    def __init__(self) -> None:
        self.cells: dict[Cell, None] = {}
        self.flags: set[Cell] = set()

    def condition(self, node: ast.expr) -> Term:
        match node:
            case ast.BoolOp(op, parts):
                terms = [self.condition(part) for part in parts]
                return _applied(lambda *each: (all if type(op) is ast.And else any)(each), terms)
            case ast.UnaryOp(ast.Not(), inner):
                return _applied(operator.not_, [self.condition(inner)])
            case ast.Compare(left, ops, rest) if all(type(op) in _COMPARISONS for op in ops):

                def chained(*sides: Fraction) -> bool:
                    links = zip(ops, pairwise(sides), strict=True)
                    return all(_COMPARISONS[type(op)](*pair) for op, pair in links)

                return _applied(chained, [self.number(side) for side in (left, *rest)])
            case ast.Attribute(ast.Name(row), column):
                self.flags.add(Cell(row, column))
                return self.number(node)
        self.number(node)
        raise ValueError(f"'{ast.unparse(node)}' is a number; compare it with something")

    def number(self, node: ast.expr) -> Term:
        match node:
            case ast.Attribute(ast.Name(row), column):
                self.cells[Cell(row, column)] = None
                return operator.itemgetter(Cell(row, column))
            case ast.Constant(int() | float() as value) if value < 1e308:
                exact = Fraction(repr(value + 0))  # 0.1 means a tenth, and True means 1
                return lambda cells: exact
            case ast.UnaryOp(ast.USub(), inner) if not isinstance(inner, ast.UnaryOp):
                return _applied(operator.neg, [self.number(inner)])
            case ast.BinOp(left, op, right) if type(op) in _ARITHMETIC:
                return _applied(_ARITHMETIC[type(op)], [self.number(left), self.number(right)])
            case ast.Call(ast.Name("abs"), [inner], []):
                return _applied(abs, [self.number(inner)])
            case ast.Call(ast.Name(name), [_, _, *_] as parts, []) if name in _EXTREMES:
                return _applied(_EXTREMES[name], [self.number(part) for part in parts])
        raise ValueError(f"cannot use '{ast.unparse(node)}' as a number: {_GRAMMAR}")


def _applied(function: Callable[..., Any], terms: list[Term]) -> Term:
    return lambda cells: function(*[term(cells) for term in terms])
