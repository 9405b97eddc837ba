"""The language of checks."""

import math
from collections import namedtuple

import pytest

from verify.problem.checks import Check, Cite
from verify.results.claims import verdict_on
from verify.table import DIVERGED, ROUGH, YES_NO, Cell, Share, column

CELLS = {
    "a": {"x": 0.87, "ok": True, "rough": 0.6912},
    "b": {"x": 0.88, "ok": False, "rough": 0.6914},
    "셋째": {"x": 0.8513636363},
    "ㄱ": {"x": 0.5000001},
    "half": {"x": 0.5},
    "same": {"x": 0.5 + 1e-15},
    "third": {"x": Share.of(1 / 3, 3)},
    "tiny": {"x": 6.9e-11},
    "lost": {"x": DIVERGED},
    "odd": {"x": math.nan},
}
COLUMNS = {"x": column("", ""), "ok": column("", "", YES_NO), "rough": column("", "", ROUGH)}
Place = namedtuple("Place", "cell column")


def verdict(source):
    check = Check.parse(source)
    cited = {cite: Place(cite.cell, COLUMNS[cite.cell.column]) for cite in check.cites}
    return verdict_on(
        check, cited, {p: CELLS[p.cell.row].get(p.cell.column) for p in cited.values()}
    )


@pytest.mark.parametrize(
    ("check", "ruling"),
    [
        ("b.x - a.x == 0.01", "holds"),  # not so in floating point
        ("셋째.x == 0.851364", "holds"),  # as printed
        ("a.x < b.x < 0.875", "refuted"),
        ("a.ok and not b.ok", "holds"),
        ("b.ok or a.x >= b.x", "refuted"),
        ("abs(-a.x) * 2 / 4 == min(0.435, max(a.x, 1))", "holds"),
        ("a.ok == True != b.ok", "holds"),
        ("tiny.x > 0", "holds"),
        ("a.rough < b.rough", "holds"),  # both print as 0.691
        ("a.rough == b.rough", "refuted"),
        ("ㄱ.x > 0.5 and ㄱ.x - half.x != 0", "holds"),
        ("abs(ㄱ.x - half.x) < 1e-9", "refuted"),
        ("same.x == half.x and not same.x > half.x", "holds"),  # only round-off parts them
        ("3 * third.x == 1", "holds"),
        ("lost.x < 1", "undecided"),
        ("not odd.x > 0", "undecided"),
        ("a.ok or lost.ok", "undecided"),
        ("1 / (a.x - a.x) > 0", "undecided"),
    ],
)
def test_rulings(check, ruling):
    assert verdict(check) == ruling


def test_the_figures_stand_in_the_cells_places():
    check = Check.parse("(셋째).x > .1 and section4.b . x < 1.e-3")
    assert check.cites == [Cite(None, Cell("셋째", "x")), Cite(4, Cell("b", "x"))]
    assert check.filled(lambda cite: cite.cell.row) == "셋째 > .1 and b < 1.e-3"


@pytest.mark.parametrize(
    "check",
    [
        "print(a.x) > 0", "a.x.real > 0", "a.x ** 9 > 0", "a.x = 1", "a.x > 'b'", "a.x in [1]",
        "x > 1", "a.x + 1", "1 < 2", "a.x > 1e999", "max(a.x) > 0", "-" * 490 + "a.x > 0",
        "a.x > 0 # {}", "a.x\0", "a.x > 1and a.ok", "f().x > 0", "section1.a.b.x > 0",
    ],
    ids=lambda check: check[:20],
)  # fmt: skip
def test_anything_else_is_refused(check):
    with pytest.raises(ValueError, match=r"cannot|compare it|no cell"):
        Check.parse(check)
