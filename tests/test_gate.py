"""`run` fails when it should, says why, and passes however the files were saved."""

import shutil
import unicodedata

import pytest
from conftest import ROOT, SMALL, Home, invoke, replace_in, snapshot
from hypothesis import given
from hypothesis import strategies as st


def verdict(*targets):
    finished = invoke("run", *targets, "--quiet", "--lang", "en")
    return finished.exit_code, finished.stdout


def test_the_bundled_problems_match():
    assert verdict("all", "--root", ROOT)[0] == 0


def test_run_prints_the_golden_and_then_a_verdict(home):
    finished = invoke("run", "small")
    assert finished.exit_code == 0
    assert finished.stdout.startswith(home.golden.read_text("utf-8"))
    assert finished.stdout.splitlines()[-1].startswith("[일치] small")


def test_a_changed_digit_is_named(home):
    replace_in(home.golden, " 42 ", " 43 ")
    status, said = verdict("small")
    assert status == 1
    assert "small.1, row 'a network', column 'parameters': expected 43, actual 42" in said
    assert "To accept: verify239 update small" in said


@pytest.mark.parametrize(
    ("file", "old", "new", "named"),
    [
        ("config", "seed: 1", "seed: 2", "column 'train accuracy'"),
        ("config", "[1, 2, 3]", "[1, 2]", "row '3': expected 3, actual (none)"),
        ("config", "[1, 2, 3]", "[1, 2, 3, 4]", "row '4': expected (none), actual 4"),
        (
            "config",
            "[1, 2, 3]",
            "[1, 2, 3]\n    columns: [bound]",
            "expected 직접 센 조각 수, actual (none)",
        ),
        ("config", "+ 0.2", "+ 0.9", "claim wins FLIPS: expected holds, actual refuted"),
        ("config", "+ 0.2", "+ 0.1", "small.1, line"),
        ("config", "wins:", "beats:", "claim wins: expected holds, actual (none)"),
        ("config", "number: 2", "number: 3", "small.2: expected ## 2. arrangement, actual (none)"),
        ("golden", "작은", "큰", "small, line 1"),
        ("golden", "  직선 수", "  직선 수 ", "only the spacing differs"),
        ("golden", "## 2.", "## 1. again\n## 2.", "small.1: expected ## 1. again"),
        ("golden", "## 2.", "<<<<<<< HEAD\n## 2.", "expected <<<<<<< HEAD"),
    ],
)
def test_every_kind_of_change_fails(home, file, old, new, named):
    replace_in(getattr(home, file), old, new)
    before = snapshot(home.root)
    status, said = verdict("all")
    assert status == 1
    assert named in said
    assert snapshot(home.root) == before
    assert invoke("update", "all").exit_code == 0
    assert verdict("all")[0] == 0


def test_any_changed_character_fails(tmp_path):
    home = Home(tmp_path)
    text = home.golden.read_text("utf-8")

    @given(st.integers(0, len(text) - 1), st.sampled_from("X9가#[-"))
    def check(place, letter):
        home.golden.write_text(text[:place] + letter + text[place + 1 :], "utf-8")
        assert verdict("small", "--root", tmp_path)[0] == (letter != text[place])

    check()


@pytest.mark.parametrize(
    ("remove", "said"),
    [
        (lambda home: home.golden.unlink(), "[NO GOLDEN] small"),
        (lambda home: shutil.rmtree(home.golden.parent), "[NO GOLDEN] small"),
        (lambda home: home.golden.write_bytes(b""), "[CHANGED] small"),
    ],
)
def test_a_lost_golden_fails(home, remove, said):
    remove(home)
    status, output = verdict("all")
    assert status == 1
    assert said in output


def test_only_run_all_minds_a_golden_without_a_config(home):
    shutil.copy(home.golden, home.golden.with_name("old.txt"))
    assert verdict("small")[0] == 0
    status, said = verdict("all")
    assert status == 1
    assert "[NO CONFIG] golden/old.txt" in said


def test_a_section_is_compared_alone(home):
    replace_in(home.golden, " 42 ", " 43 ")
    assert verdict("small.2")[0] == 0
    assert "verify239 update small.1" in verdict("small.1")[1]
    assert verdict("small.2", "small")[0] == 1


@pytest.mark.parametrize("file", ["config", "golden"])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.rstrip("\n"),
        lambda text: text.replace("\n", "  \n") + "\n\n",
    ],
    ids=["crlf", "bom", "decomposed", "no final newline", "trailing spaces"],
)
def test_files_as_people_save_them(home, file, save):
    clean, path = invoke("run", "all").stdout, getattr(home, file)
    path.write_bytes(save(path.read_text("utf-8")).encode())
    before = snapshot(home.root)
    assert invoke("run", "all").stdout == clean
    assert invoke("update", "all").exit_code == 0
    assert snapshot(home.root) == before


def test_a_yml_name_and_a_decomposed_file_name(home):
    home.config.rename(home.config.with_name(unicodedata.normalize("NFD", "연습.yml")))
    home.golden.rename(home.golden.with_name("연습.txt"))
    assert verdict("연습")[0] == verdict("all")[0] == 0
    home.config.with_name("연습.yaml").write_text(SMALL, "utf-8")
    assert "would share a golden" in invoke("run", "all").stderr


def test_a_golden_in_cp949_names_the_cause(home):
    home.golden.write_bytes(home.golden.read_text("utf-8").encode("cp949"))
    finished = invoke("run", "all")
    assert finished.exit_code == 2
    assert "small.txt:1: not UTF-8 text; save the file as UTF-8" in finished.stderr


@pytest.mark.parametrize("steps", [1, 400])
def test_diverged_training_is_never_an_accuracy(home, steps):
    replace_in(home.config, "rate: 0.05, steps: 400", f"rate: 1e6, steps: {steps}")
    said = invoke("run", "small.1", "--lang", "en").stdout
    assert ["a", "network", "42", "diverged", "diverged"] in map(str.split, said.splitlines())
    assert "[undecided] wins" in said
    assert "undecided 1" in said


@pytest.mark.parametrize(
    ("target", "said"),
    [
        ("smal", "did you mean 'small'?"),
        ("small.7", "no section 7; it has 1, 2"),
        ("no.yaml", "no such file"),
    ],
)
def test_bad_targets(home, target, said):
    finished = invoke("run", target)
    assert finished.exit_code == 2
    assert said in finished.stderr


def test_an_empty_workspace_does_not_pass(home):
    home.config.unlink()
    home.golden.unlink()
    assert verdict("all")[0] == 2


def test_changed_cells_hide_no_edited_check_and_no_flipped_correction(home):
    claim = "check: net.test < 0, correction: {says: It has 42., check: net.parameters == 42}"
    replace_in(home.config, "check: net.test > line.test + 0.2", claim)
    invoke("update", "small")
    replace_in(home.config, "[8]", "[9]")
    replace_in(home.config, "net.test < 0", "net.test < -1")
    _, said = verdict("small")
    assert "expected net.test < 0, actual net.test < -1" in said
    assert "claim wins.correction FLIPS: expected holds, actual refuted" in said


def test_a_workspace_that_lost_its_configs_does_not_pass_as_the_bundled_one(home):
    home.config.parent.rename(home.root / "config")
    assert verdict("1")[0] == 2


@pytest.mark.parametrize("name", ["week1/more.yaml", "more.yaml.txt", "all.yaml"])
def test_run_all_skips_no_config_in_silence(home, name):
    (stray := home.config.parent / name).parent.mkdir(exist_ok=True)
    stray.write_text(SMALL, "utf-8")
    finished = invoke("run", "all")
    assert finished.exit_code == 2
    assert stray.name in finished.stderr


def test_a_section_can_be_named_as_the_lecture_does():
    assert verdict("3(3)", "--root", ROOT) == verdict("problem3.3", "--root", ROOT)
