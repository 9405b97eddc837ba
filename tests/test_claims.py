"""The language of checks."""

import math

import pytest

from verify.checks.claims import judge
from verify.problem.checks import Check
from verify.problem.models import Statement
from verify.table import DIVERGED, YES_NO, Table, column
from verify.text import Text

CELLS = {
    "a": {"x": 0.87, "ok": True},
    "b": {"x": 0.88, "ok": False},
    "셋째": {"x": 0.8513636363},
    "lost": {"x": DIVERGED},
    "odd": {"x": math.nan},
}
COLUMNS = {"x": column("x", "x"), "ok": column("ok", "ok", YES_NO)}
TABLE = Table(Text.of(""), COLUMNS, {row: Text.of(row) for row in CELLS}, CELLS)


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
        ("lost.x < 1", "undecided"),
        ("not odd.x > 0", "undecided"),
        ("a.ok or lost.ok", "undecided"),
        ("1 / (a.x - a.x) > 0", "undecided"),
    ],
)
def test_rulings(check, ruling):
    assert judge(Statement(says="", check=check), TABLE).ruling == ruling


def test_the_figures_stand_in_the_cells_places():
    judgement = judge(Statement(says="", check="a.ok and .1 < b.x - 1.e-3"), TABLE)
    assert judgement.figures.en == "yes and .1 < 0.880000 - 1.e-3"


@pytest.mark.parametrize(
    "check",
    [
        "print(a.x) > 0", "a.x.real > 0", "a.x ** 9 > 0", "a.x = 1", "a.x > 'b'", "a.x in [1]",
        "x > 1", "a.x + 1", "1 < 2", "a.x > 1e999", "max(a.x) > 0", "-" * 490 + "a.x > 0",
        "a.x > 0 # {}", "a.x\0",
    ],
    ids=lambda check: check[:20],
)  # fmt: skip
def test_anything_else_is_refused(check):
    with pytest.raises(ValueError, match=r"cannot|compare it|no cell"):
        Check.parse(check)
