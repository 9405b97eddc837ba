"""Kinds of experiment away from the bundled settings."""

import json

import numpy as np
import pytest
from conftest import column, invoke, sections_of

import verify

SETUP = {
    "datasets": {"data": {"kind": "ring", "seed": 1, "points": 200, "train": 100, "extent": 30}},
    "training": {"steps": 50, "rate": 0.001},
    "networks": {
        "slow": {"hidden": [8]},
        "wild": {"hidden": [8], "rate": 1e6},
        "huge": {"hidden": [4000]},
    },
}


@pytest.fixture
def run(tmp_path):
    def one_section(**section):
        (path := tmp_path / "one.yaml").write_text(
            json.dumps({**SETUP, "sections": [{"number": 1, **section}]})
        )
        finished = invoke("run", path, "--format", "json", "--lang", "en")
        return finished.stderr if finished.exit_code == 2 else sections_of(finished).popitem()[1]

    return one_section


def test_equal_shapes_are_told_apart_and_divergence_is_a_column(run):
    section = run(kind="accuracy", networks=["slow", "wild"], columns=["diverged"])
    assert list(section["rows"].values()) == ["slow 2-8-2", "wild 2-8-2"]
    assert column(section, "diverged") == [False, True]


def test_only_what_diverged_says_so(run):
    (probe,) = run(kind="probe", network="slow", layers=[1], rate=1e4)["cells"].values()
    assert (probe["test"], type(probe["converged_test"])) == ("diverged", float)
    (layer,) = run(kind="layers", networks=["wild"])["cells"].values()
    assert (layer["final"], type(layer["initial"])) == ("diverged", float)


def test_gradients_can_explode(run):
    stacks = {"linear": {"activation": "identity", "init": "he", "depth": 20}}
    (ratio,) = column(run(kind="vanishing", seed=1, width=128, samples=4, stacks=stacks), "ratio")
    assert 0.3 < ratio / 2**10 < 3  # each layer doubles the squared signal


def test_descent_that_outruns_its_differences_has_diverged(run):
    section = run(kind="descent", start=[3, 4], cases={"far": {"rate": 1.1, "steps": 200}})
    assert column(section, "x0") == ["diverged"]


def test_a_long_product_keeps_its_rank(run):
    stacks = {"full": [6] * 60, "pinched": [6] * 30 + [4] + [6] * 29}
    assert column(run(kind="collapse", seed=1, samples=2, stacks=stacks), "rank") == [6, 4]


def test_a_limit_applies_only_to_columns_that_are_shown(run):
    regions = {"kind": "regions", "networks": ["huge"], "seed": 1, "samples": 50, "extent": 30}
    assert "more than 2,000,000 linear regions" in run(**regions)
    assert column(run(**regions, columns=["sampled"]), "sampled") == [50]
    probe = {"kind": "probe", "network": "huge", "layers": [1], "steps": 0}
    assert "at most 1024 features" in run(**probe)
    assert column(run(**probe, columns=["dimension"]), "dimension") == [4000]


def test_settings_that_would_be_misread_are_refused(run):
    assert "add up to 1" in run(
        kind="losses", cases={"a": {"probabilities": [0.3, 0.3], "target": 0}}
    )
    assert "taken" in run(kind="separability", inputs=1, names={"all": [1, 1]})


def test_the_proof_of_a_separable_table_gives_weights(run):
    result = run(kind="proof", truth=[0, 0, 0, 1, 0, 1, 1, 1])["cells"]["result"]
    assert (result["inequality"], result["separable"], result["checked"]) == (
        "w = (2, 2, 2), b = -3",
        True,
        True,
    )


def test_only_cells_that_need_a_diverged_network_say_so(run):
    def diverged(**section):
        (cells,) = run(**section)["cells"].values()
        return [name for name, value in cells.items() if value == "diverged"]

    assert diverged(kind="kernel", networks=["wild"], gammas=[1], ridge=0.1) == ["network"]
    assert diverged(kind="probe", network="wild", layers=[0], rate=0.001) == []
    assert diverged(kind="transfer", network="wild", tasks=["data"]) == ["frozen"]
    assert "dimension" not in diverged(kind="probe", network="wild", layers=[1])


def test_a_refit_continues_the_original_layer_only_on_request(run):
    refit = {"kind": "refit", "network": "slow", "seed": 1, "steps": 0, "deviation": 0}
    assert list(run(**refit)["cells"]) == ["reset", "refit", "original"]
    cells = run(**refit, continued=True)["cells"]
    assert cells["continued"] == cells["original"] != cells["refit"]


NECK = """\
datasets: {d: {kind: ring, seed: 1, points: 200, train: 150}}
networks: {n: {hidden: [8, 1]}}
sections:
  - {number: 1, kind: regions, networks: [n], seed: 1, samples: 1000, extent: 1}
"""


def test_exact_counts_are_of_activation_regions_and_say_so(saved):
    """Where the one unit of the neck is off, many regions share one constant function."""
    result = verify.run(saved(NECK))[1]
    first, neck, _ = result.lab.trained("n").layers
    side = np.linspace(-1, 1, 1000)
    points = np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)
    hidden = np.maximum(points @ first[:-1] + first[-1], 0)
    neck_on = (hidden @ neck[:-1] + neck[-1])[:, 0] > 0
    patterns = (hidden > 0) @ 2 ** np.arange(8)

    regions = len(np.unique(2 * patterns + neck_on))
    pieces = len(np.unique(patterns[neck_on])) + 1
    assert (regions, pieces) == (39, 17)
    assert result.cells["n"]["exact"] == regions
    labels = {name: each.label.en for name, each in result.table.columns.items()}
    assert (labels["exact"], labels["bound"]) == (
        "activation regions (box)",
        "one-layer bound (plane)",
    )
