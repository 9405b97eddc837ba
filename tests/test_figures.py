"""The one rule for a figure."""

import math

import pytest
from conftest import ROOT, slow

from verify.defaults import TWINS
from verify.engine.workers import Workers
from verify.figures import PATIENCE, Figure
from verify.problem.targets import Finder, sections_of
from verify.results.twins import Measurements
from verify.table import DIVERGED, Share
from verify.text import Text

ACCURACIES = [Share.of(hits / 800, 800) for hits in (720, 640, 760)]  # 0.8 to 0.95


@pytest.mark.parametrize(
    ("printed", "runs", "standing"),
    [
        ("0.85", [0.84875], "equal"),
        ("0.850000", [0.84875, 0.84875], "different"),
        ("7.0", [7], "equal"),
        ("0.00e+00", [1e-15], "different"),
        ("0.000000", [1e-15], "equal"),
        ("0.900000", ACCURACIES, "equal"),
        ("0.831250", ACCURACIES, "round-off"),
        ("0.725000", ACCURACIES, "round-off"),  # half the range below it
        ("0.723750", ACCURACIES, "different"),
        ("1.000000", ACCURACIES, "round-off"),
        ("1.001250", ACCURACIES, "different"),
        ("0.831251", ACCURACIES, "different"),  # no count out of 800 gives it
        ("0.831", ACCURACIES, "round-off"),
        ("-1.0e-15", [3.5e-15, 2.1e-14], "different"),
        ("-0.70", [-0.2, -0.6], "round-off"),  # a negative range is not cut off at 0
        ("-0.90", [-0.2, -0.6], "different"),
        ("1666", [1574, 2048], "round-off"),
        ("1666.5", [1574, 2048], "different"),
        ("yes", [False, True], "round-off"),
        ("아니오", [False], "equal"),
        ("no", [True, True], "different"),
        ("nan", [math.nan], "equal"),
        ("nan", ACCURACIES, "different"),
        ("0.5", [math.nan, DIVERGED, None], "different"),
        ("0.5", [DIVERGED, 0.4, 0.6], "round-off"),
        ("(7, 3)", [Text.of("(7, 3)")], "equal"),
    ],
)
def test_standing(printed, runs, standing):
    assert Figure(printed, runs).standing == standing


def test_twins_go_on_only_while_they_could_change_the_answer():
    assert Figure("0.5", [0.5]).decided()
    assert not Figure("0.6", [0.5] * PATIENCE).decided()
    assert Figure("0.6", [0.5] * PATIENCE + [0.5 + 1e-16]).decided()
    assert Figure("no", [True] * (PATIENCE + 1)).decided()
    assert not Figure("0.9", [0.5] * PATIENCE + [DIVERGED]).decided()
    assert not Figure("0.9", [0.5] * 99 + [0.51]).decided()


@slow
def test_the_error_rate_on_500_twins_that_took_no_part_in_the_ranges():
    sections = sections_of(Finder(ROOT).select(["3.2", "3.4"]))
    places = [p for each in sections for p in each.published if p.cell.row == "eight"]
    runs = Measurements().extend(dict.fromkeys(places, TWINS + 500), Workers(2))

    def different(place, printed):
        return Figure(printed, runs.values[place][: TWINS + 1]).standing == "different"

    wronged = [
        n
        for n in range(TWINS + 1, TWINS + 501)
        if any(different(p, p.column.show(runs.values[p][n]).en) for p in places)
    ]
    print(f"called different: {len(wronged)} of 500")
    assert len(wronged) <= 5
    accuracies = [place for place in places if place.cell.column in ("train", "test")]
    assert [different(p, typed) for p in accuracies for typed in ("0.600000", "1.100000")] == [
        True
    ] * 4
