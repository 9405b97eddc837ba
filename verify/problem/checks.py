"""A claim's check: comparisons and arithmetic over cells, in exact fractions and without `eval`."""

import ast
import operator
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from verify.table import Cell

MAX_LENGTH = 500
_ROUND_OFF = Fraction(1, 10**9)  # of the largest cell compared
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
# Python would warn of `1and`, and cannot be asked not to without changing the process.
_RUN_TOGETHER = re.compile(r"#|(?<![\w.])[\d.]+(?:e[-+]?\d+)?(?:and|or|not|i[fns]|else|for)")


class Cite(NamedTuple):
    """A cell as a check names it: `four.test`, or `section4.four.exact` in another section."""

    section: int | None
    cell: Cell

    def __str__(self) -> str:
        return str(self.cell) if self.section is None else f"section{self.section}.{self.cell}"


Numbers = Mapping[Cite, Fraction]
Condition = Callable[[Numbers, Numbers], bool]  # of the cells as printed, and with every digit
Term = Callable[[Numbers], Fraction]


@dataclass(frozen=True)
class Check:
    source: str
    spans: tuple[tuple[int, int, Cite], ...]  # where the source names a cell
    flags: frozenset[Cite]  # the cells that stand where a yes or no is needed
    holds: Condition

    @classmethod
    def parse(cls, typed: object) -> "Check":
        if not isinstance(typed, str) or len(typed) > MAX_LENGTH:
            raise ValueError(f"expected a check of at most {MAX_LENGTH} characters")
        parser = _Parser(" ".join(typed.split()))
        if odd := _RUN_TOGETHER.search(parser.source):
            raise ValueError(f"cannot use '{odd[0]}': {_GRAMMAR}")
        try:
            holds = parser.condition(ast.parse(parser.source, mode="eval").body)
        except SyntaxError as error:
            rest = parser.source[max(0, (error.offset or 0) - 1) :] or parser.source
            raise ValueError(f"cannot read the check at '{rest}': {_GRAMMAR}") from None
        except RecursionError:
            raise ValueError("cannot read a check that nests so deeply") from None
        if not parser.spans:
            raise ValueError("the check looks at no cell")
        return cls(parser.source, tuple(parser.spans), frozenset(parser.flags), holds)

    @property
    def cites(self) -> list[Cite]:
        return list(dict.fromkeys(cite for _, _, cite in self.spans))

    def filled(self, figure: Callable[[Cite], str]) -> str:
        """The source, with each cell's figure in its place."""
        text = self.source
        for start, end, cite in reversed(self.spans):
            text = text[:start] + figure(cite) + text[end:]
        return text


class _Side(NamedTuple):
    value: Term
    cites: list[Cite]


class _Parser:
    def __init__(self, source: str) -> None:
        self.source = source
        self.spans: list[tuple[int, int, Cite]] = []
        self.flags: set[Cite] = set()

    def condition(self, node: ast.expr) -> Condition:
        match node:
            case ast.BoolOp(op, parts):
                return _combined(all if type(op) is ast.And else any, map(self.condition, parts))
            case ast.UnaryOp(ast.Not(), inner):
                return _combined(lambda each: not each[0], [self.condition(inner)])
            case ast.Compare(left, ops, rest) if all(type(op) in _COMPARISONS for op in ops):
                sides = pairwise(map(self.side, (left, *rest)))
                return _combined(all, map(_comparison, map(type, ops), sides))
            case ast.Attribute():
                self.flags.add(cite := self.cite(node))
                return lambda printed, full: bool(full[cite])
        self.number(node)
        raise ValueError(f"'{ast.unparse(node)}' is a number; compare it with something")

    def side(self, node: ast.expr) -> _Side:
        before = len(self.spans)
        return _Side(self.number(node), [cite for _, _, cite in self.spans[before:]])

    def number(self, node: ast.expr) -> Term:
        match node:
            case ast.Attribute():
                return operator.itemgetter(self.cite(node))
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

    def cite(self, node: ast.Attribute) -> Cite:
        # The names come from the source, because Python's parser changes letters such as ㄱ.
        encoded = self.source.encode()
        start, end = (len(encoded[:at].decode()) for at in (node.col_offset, node.end_col_offset))
        *owner, row, column = ("", *re.findall(r"[^\s().]+", self.source[start:end]))
        section = re.fullmatch(r"(?:section(\d{1,9}))?", "".join(owner))
        plain = all(type(part) in (ast.Attribute, ast.Name, ast.Load) for part in ast.walk(node))
        if not (section and plain):
            raise ValueError(f"cannot use '{self.source[start:end]}' as a cell: {_GRAMMAR}")
        cite = Cite(int(section[1]) if section[1] else None, Cell(row, column))
        self.spans.append((start, end, cite))
        return cite


def _comparison(op: type, sides: tuple[_Side, _Side]) -> Condition:
    """Every digit counts, but sides that print the same can still be equal.

    They are where only round-off parts them, or where one is a figure that was typed as printed.
    """
    left, right = sides
    against_typed = not (left.cites and right.cites) and op not in (ast.Lt, ast.Gt)

    def holds(printed: Numbers, full: Numbers) -> bool:
        a, b = left.value(full), right.value(full)
        size = max((abs(full[cite]) for cite in left.cites + right.cites), default=0)
        shown = left.value(printed)
        near = (against_typed and shown != 0) or abs(a - b) <= size * _ROUND_OFF
        return _COMPARISONS[op](a, a if near and shown == right.value(printed) else b)

    return holds


def _combined(combine: Callable[[list[bool]], bool], parts: Iterable[Condition]) -> Condition:
    conditions = list(parts)
    return lambda printed, full: combine([each(printed, full) for each in conditions])


def _applied(function: Callable[..., Any], terms: list[Term]) -> Term:
    return lambda cells: function(*[term(cells) for term in terms])
