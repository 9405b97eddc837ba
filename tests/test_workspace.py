"""`init`, `update` and `try`: what gets written, and what never does."""

import errno
import os

import pytest
from conftest import ROOT, SMALL, invoke, replace_in, snapshot


def test_init_copies_everything_and_overwrites_nothing(tmp_path):
    assert invoke("init", tmp_path).exit_code == 0
    copied = {path.relative_to(tmp_path): text for path, text in snapshot(tmp_path).items()}
    originals = snapshot(ROOT / "configs") | snapshot(ROOT / "golden")
    assert copied == {path.relative_to(ROOT): text for path, text in originals.items()}

    (tmp_path / "configs/problem1.yaml").write_text("mine")
    (tmp_path / "golden/problem1.txt").unlink()
    (tmp_path / "golden/problem2.txt").write_text("mine")
    (tmp_path / "configs/problem3.yaml").rename(tmp_path / "configs/problem3.yml")
    before = snapshot(tmp_path)
    assert invoke("init", tmp_path).exit_code == 0
    assert snapshot(tmp_path) == before


def test_the_bundled_copy_is_read_only(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "bundled copy" in invoke("run", "1").stderr
    refused = invoke("update", "1")
    assert refused.exit_code == 2
    assert "verify239 init" in refused.stderr
    assert invoke("init", ROOT / "verify/here").exit_code == 2


def test_the_workspace_is_found_from_below(home, monkeypatch):
    monkeypatch.chdir(home.golden.parent)
    assert invoke("run", "small").exit_code == 0


@pytest.mark.parametrize(
    ("folder", "golden"),
    [("other", "other/small.golden.txt"), ("other/configs", "other/golden/small.txt")],
)
def test_a_namesake_given_by_path_has_its_own_golden(home, folder, golden):
    namesake = home.root / folder / "small.yaml"
    namesake.parent.mkdir(parents=True)
    namesake.write_text(SMALL.replace("seed: 1", "seed: 2"), "utf-8")
    before = snapshot(home.root)
    assert "[NO GOLDEN]" in invoke("run", namesake, "--lang", "en").stdout
    assert invoke("update", namesake).exit_code == 0
    after = snapshot(home.root)
    assert after.pop(home.root / golden)
    assert after == before
    assert invoke("run", namesake, "small", "configs/small.yaml").exit_code == 0


def test_updating_a_section_leaves_every_other_byte(home):
    replace_in(home.golden, " 42 ", " 43 ")
    stored = b"\xef\xbb\xbf" + home.golden.read_bytes().replace(b"\n", b"\r\n")
    home.golden.write_bytes(stored)
    replace_in(home.config, "[1, 2, 3]", "[1, 2, 3, 4]")
    assert invoke("update", "small.2").exit_code == 0
    updated = home.golden.read_bytes()
    assert updated.startswith(stored)
    assert updated[len(stored) :].split() == [b"4", b"11", b"4", b"11"]
    assert updated.endswith(b"\r\n")


@pytest.mark.parametrize("order", [("small.1", "small.2"), ("small.2", "small.1")])
def test_sections_recorded_one_by_one_make_the_whole(home, order):
    whole = home.golden.read_bytes()
    home.golden.unlink()
    for target in order:
        assert invoke("run", "small").exit_code == 1
        assert invoke("update", target).exit_code == 0
    assert home.golden.read_bytes() == whole


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("number: 1", "number: 5"),
        (SMALL[SMALL.index("  - number: 2") :], ""),
        ("sections:\n", "sections:\n  - {number: 9, kind: sawtooth, levels: [2]}\n"),
    ],
    ids=["renumbered", "dropped", "added"],
)
def test_a_whole_update_gives_the_bytes_of_a_new_golden(home, old, new):
    replace_in(home.config, old, new)
    invoke("update", "small")
    updated = home.golden.read_bytes()
    home.golden.unlink()
    invoke("update", "small")
    assert updated == home.golden.read_bytes()


def test_a_full_disk_leaves_the_golden_whole(home, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    replace_in(home.config, "seed: 1", "seed: 2")
    before = snapshot(home.root)
    monkeypatch.setattr(os, "fsync", full)
    finished = invoke("update", "small")
    assert finished.exit_code == 2
    assert "No space left" in finished.stderr
    assert snapshot(home.root) == before


def test_try_marks_what_moved_and_writes_nothing(home):
    before = snapshot(home.root)
    finished = invoke("try", "small", "--set", "networks.net.hidden=[1]", "--lang", "en")
    assert finished.exit_code == 0
    assert "42 -> 7" in finished.stdout
    assert "claim wins FLIPS" in finished.stdout
    assert snapshot(home.root) == before


@pytest.mark.parametrize(
    ("assignment", "old", "new"),
    [
        ("steps=30", "steps: 400", "steps: 30"),
        ("training.activation=tanh", "steps: 400", "steps: 400, activation: tanh"),
        ("datasets.data.noise=1e-1", "seed: 1", "seed: 1, noise: 0.1"),
        ("sections.2.lines=[4, 5]", "[1, 2, 3]", "[4, 5]"),
    ],
)
def test_try_equals_editing_the_file(home, assignment, old, new):
    tried = invoke("try", "small", "--set", assignment, "--format", "json").stdout
    replace_in(home.config, old, new)
    assert tried == invoke("run", "small", "--format", "json").stdout


def test_try_reaches_networks_that_have_their_own_setting(home):
    plain = invoke("try", "small", "--set", "steps=3").stdout
    replace_in(home.config, "hidden: [8]", "hidden: [8], steps: 400")
    assert invoke("try", "small", "--set", "steps=3").stdout == plain


def test_try_leaves_a_claim_undecided_when_its_row_is_gone(home):
    said = invoke("try", "small", "--set", "sections.1.networks=[net]", "--lang", "en").stdout
    assert "[undecided] wins" in said


@pytest.mark.parametrize(
    ("assignment", "said"),
    [
        ("training.rat=1", "did you mean 'rate'?"),
        ("rat=1", "did you mean 'rate'?"),
        ("networks.nett.hidden=[2]", "did you mean 'net'?"),
        ("seed=5", "did you mean datasets.data.seed?"),
        ("noise=1", "did you mean datasets.data.noise?"),
        ("rate=-1", "training.rate: expected greater than 0"),
        ("rate", "expected KEY=VALUE"),
        ("rate=[", "not valid YAML"),
        ("rate.x=1", "expected the name of one setting"),
        ("training=1", "expected keys and values"),
        ("sections.2=1", "expected the name of one setting"),
    ],
)
def test_bad_assignments(home, assignment, said):
    finished = invoke("try", "small", "--set", assignment)
    assert finished.exit_code == 2
    assert said in finished.stderr


@pytest.mark.parametrize(
    ("target", "assignment", "status", "said"),
    [
        ("3.2", "activation=tanh", 0, "[moved]"),  # section 4 would need ReLU
        ("3.2", "datasets.checker.kind=spiral", 0, "[moved]"),
        ("all", "datasets.ring.seed=1", 0, "[moved] problem2"),
        ("all", "datasets.rng.seed=1", 2, "did you mean 'ring'?"),
        ("3.2", "sections.4.samples=10", 2, "there is no '4'"),
        ("background.11", "steps=5", 2, "did you mean sections.11.steps?"),
    ],
)
def test_a_change_reaches_the_target_or_is_refused(target, assignment, status, said):
    finished = invoke("try", target, "--set", assignment, "--root", ROOT, "--lang", "en", "-q")
    assert finished.exit_code == status
    assert said in finished.output
