"""`audit` and `sweep`."""

import gc
import json
import math
import statistics
import tracemalloc
from xml.etree import ElementTree

import pytest
from conftest import ROOT, invoke, replace_in

from verify.checks.audit import audit
from verify.results.result import compute, jobs_for
from verify.checks.sweep import Spread, wilson_interval
from verify.problem.targets import select
from verify.problem.workspace import Workspace
from verify.engine.workers import Workers
from verify.table import Cell


def as_json(*arguments):
    finished = invoke(*arguments, "--format", "json", "--lang", "en")
    return finished.exit_code, json.loads(finished.stdout)


@pytest.fixture(scope="module")
def audited():
    status, report = as_json("audit", "--root", ROOT)
    assert status == 0
    return report


def test_only_the_eight_layer_rows_and_the_residual_depend_on_round_off(audited):
    moving = [figure for figure in audited["figures"] if figure["standing"] != "reproduced"]
    assert [(f["problem"], f["section"], f["cell"]) for f in moving] == [
        ("problem2", 3, "lecture.residual"),
        ("problem3", 2, "eight.train"),
        ("problem3", 2, "eight.test"),
        ("problem3", 4, "eight.sampled"),
        ("problem3", 4, "eight.sampled_ratio"),
    ]
    assert all(f["standing"] == "round-off" and f["within"] for f in moving)


def test_the_errata_hold_every_known_error_most_serious_first(audited):
    claims = {
        f"{e['problem']}.{e['section']} {e['claim']}": e for e in audited["errata"] if "claim" in e
    }
    assert claims.keys() >= {
        "problem1.4 first_is_or", "problem1.4 or_minus_twice_and",
        "problem2.2 accuracy_is_evidence",
        "problem2.3 example_shows_cap", "problem2.3 zero_is_measured", "problem2.4 one_gets_half",
        "problem3.2 similar_sizes", "problem3.2 eight_below_one", "problem3.2 layer_counts",
        "problem3.4 counts_are_actual", "problem3.4 far_from_bound", "problem4.3 gradual",
        "problem4.4 held_out", "problem5.2 similar_sizes", "controls.2 signal_vanishes",
        "controls.4 transfers", "advanced.6 needs_exponential",
    }  # fmt: skip
    assert claims["problem3.2 eight_below_one"]["flips"]
    ranks = [["high", "medium", "low"].index(erratum["severity"]) for erratum in audited["errata"]]
    assert ranks == sorted(ranks)
    assert any("transfer" in statement["says"] for statement in audited["unchecked"])


@pytest.mark.parametrize(
    ("keys", "status", "standing"),
    [
        ("published: {n3: {bound: 7}}", 0, "reproduced"),
        ("published: {n3: {bound: 7.0}}", 0, "reproduced"),
        ("published: {n3: {bound: 7.1}}", 1, "different"),
        ("published: {n1: {increase: 1}}", 1, "different"),
        ("published: {n3: {bound: 8}}\n    different: [n3.bound]", 0, "different"),
    ],
)
def test_a_different_figure_fails_unless_it_is_recorded(home, keys, status, standing):
    replace_in(home.config, "[1, 2, 3]", f"[1, 2, 3]\n    {keys}")
    exit_code, report = as_json("audit", "--runs", 4)
    assert (exit_code, report["figures"][0]["standing"]) == (status, standing)
    suite = ElementTree.fromstring(invoke("audit", "--runs", 4, "--format", "junit").stdout)
    assert suite.get("failures") == str(status)
    assert invoke("run", "all").exit_code == 0  # published figures feed no output


@pytest.mark.parametrize(
    ("published", "status", "standing"),
    [("0.750000", 0, "round-off"), ("0.131250", 1, "different")],
)
def test_a_figure_outside_its_round_off_range(home, published, status, standing):
    typed = (ROOT / "configs/problem3.yaml").read_text("utf-8").replace("0.831250", published)
    home.config.write_text(typed, "utf-8")
    exit_code, report = as_json("audit", "small.2", "--runs", 20)
    figure = report["figures"][-1]
    assert (exit_code, figure["standing"], figure["within"]) == (status, standing, False)
    assert [e["severity"] for e in report["errata"] if "figures" in e] == ["high"]


def test_sweep_memory_does_not_grow_with_seeds_that_diverge(home):
    def peak(seeds):
        tracemalloc.start()
        invoke("sweep", "small.1", "--seeds", seeds, "--jobs", 1)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    replace_in(home.config, "rate: 0.05, steps: 400", "rate: 1e6, steps: 5")
    replace_in(home.config, "points: 300, train: 200", "points: 20000, train: 19000")
    gc.disable()  # the program collects rarely
    try:
        assert peak(80) < 1.5 * peak(8)
    finally:
        gc.enable()


def test_a_sweep_agrees_with_an_independent_study_of_100_seeds():
    _, report = as_json("sweep", "3.2", "--seeds", 24, "--root", ROOT)
    (section,) = report["sections"]
    study = {
        "wide": (0.835, 0.027),
        "two": (0.888, 0.019),
        "four": (0.917, 0.023),
        "eight": (0.885, 0.048),
    }
    for row, (mean, deviation) in study.items():
        three_errors = 3 * deviation * math.sqrt(1 / 24 + 1 / 100)
        assert section["cells"][f"{row}.test"]["mean"] == pytest.approx(mean, abs=three_errors)
    low, high = section["claims"]["four_best"]["interval"]
    assert low < 0.73 < high


def test_a_sweep_is_the_same_for_any_jobs(home):
    one, three = (as_json("sweep", "all", "--seeds", 13, "--jobs", jobs) for jobs in (1, 3))
    assert one == three
    assert one[1]["sections"][0]["cells"]["net.test"]["deviation"] > 0
    assert one[1]["sections"][0]["claims"]["wins"]["runs"] == 13


def test_a_sweep_leaves_diverged_runs_out(home):
    replace_in(home.config, "rate: 0.05", "rate: 1e6")
    section = as_json("sweep", "small.1", "--seeds", 3)[1]["sections"][0]
    assert (section["cells"]["net.test"]["runs"], section["claims"]["wins"]["undecided"]) == (0, 3)
    assert "diverged" in invoke("sweep", "small.1", "--seeds", 3, "--lang", "en").stdout


@pytest.mark.parametrize(("held", "runs"), [(0, 20), (7, 100), (81, 263)])
def test_wilsons_limits_solve_the_score_equation(held, runs):
    z = statistics.NormalDist().inv_cdf(0.975)
    low, high = wilson_interval(held, runs)
    assert low < high
    for p in (low, high):
        assert (held / runs - p) ** 2 == pytest.approx(z * z * p * (1 - p) / runs)


def test_the_running_spread():
    values, spread = [1e9 + x for x in (4, 7, 13, 16)], Spread()
    for value in values:
        spread.add(value)
    assert (spread.mean, spread.deviation) == pytest.approx((1e9 + 10, statistics.stdev(values)))


def test_a_yes_or_no_that_moves_depends_on_round_off(home):
    home.config.write_text(
        "sections: [{number: 1, kind: proof, truth: [0, 1], published: {result: {checked: yes}}}]"
    )
    jobs = jobs_for(select(Workspace.find(home.root), ["small"]))
    (audited,) = audit(compute(jobs, Workers(1)), 1, Workers(1))
    audited.tally.cells[Cell("result", "checked")].add(False)  # as if one run had said no
    (figure,) = audited.figures
    assert (figure.standing, figure.within) == ("round-off", True)
