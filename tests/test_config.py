"""Configs as people type them: a result, or file, line and cause."""

import json
from itertools import product

import jsonschema
import pytest
import yaml
from conftest import ROOT, SMALL, invoke, replace_in, sections_of, slow
from hypothesis import given, settings
from hypothesis import strategies as st

import verify
from verify.errors import UserError
from verify.problem.loading import load_problem
from verify.problem.reader import parse


def errors(path):
    with pytest.raises(UserError) as refused:
        load_problem(path, "x")
    return [line.removeprefix(f"{path}:") for line in refused.value.args]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("rate: 0.05", "rate: 5e-2"),
        ("steps: 400", "steps: 400.0"),
        ("steps: 400", "steps: '400'"),
        ("{rate: 0.05,", "{<<: [{rate: 0.05, steps: 1}, {rate: 9}],"),
        (
            "seed: 1, points: 300, train: 200}\ntraining: {",
            "seed: &one 1, points: 300, train: 200}\ntraining: {init_seed: *one, ",
        ),
        ("title:", "---\nformat: 1\ntitle:"),
        ("steps: 400", "steps: 4e2"),
        ("[1, 2, 3]\n", "[1, 2, 3]\n---\n"),
        ("datasets:", "\t\ndatasets:"),
        ("steps: 400", "steps: 400, dataset: null, momentum: "),
        ("[1, 2, 3]", "[1, 2, 3]\n    note: ~\n    title: null\n    claims:"),
        ("A small problem}", "A small problem}  # 1 comment"),
    ],
)
def test_other_spellings_give_the_same_result(home, old, new):
    replace_in(home.config, old, new)
    assert invoke("run", "small").exit_code == 0


def test_utf16_with_a_bom(home):
    home.config.write_bytes(SMALL.encode("utf-16"))
    assert invoke("run", "small").exit_code == 0


@pytest.mark.parametrize("label", ["no", "on", "1:30", "3.10", "007", "'null'", "2027-01-02"])
def test_labels_stay_as_typed(home, label):
    replace_in(home.config, "{ko: 직선, en: a line}", label)
    assert sections_of(invoke("run", "small", "--format", "json"))["small.1"]["rows"][
        "line"
    ] == label.strip("'")


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("seed: 1", "seed: 010", 3, "datasets.data.seed: '010' has a leading zero"),
        ("seed: 1", "seed: 0239", 3, "leading zero"),
        ("[8]", "[2, 1,024, 2]", 7, "'024' has a leading zero"),
        ("seed: 1", "seed: true", 3, "expected a whole number, not 'true'"),
        ("seed: 1, ", "", 3, "`seed` is required"),
        ("rate: 0.05", "rate: nan", 4, "finite"),
        ("rate: 0.05", "rate: -0.05", 4, "training.rate: expected greater than 0"),
        ("steps: 400", "steps: 1.5e0", 4, "expected a whole number"),
        ("steps: 400", "steps: 1e99", 4, "less than or equal"),
        ("net.test >", "section7.net.test >", 13, "no section is named 'section7'"),
        ("sections:", "twins: [nett]\nsections:", 8, "did you mean 'net'?"),
        ("작은 문제", "작은\x0b문제", 1, "작은<U+000B CONTROL>문제"),
        ("title:", "```yaml\ntitle:", 1, "1 | ```yaml"),
        ("{ko: 작은 문제, en: A small problem}", "\u201c과제 #a\u201d", 1, "lost as a comment"),
        ("{ko: 작은 문제, en: A small problem}", "과제 #1", 1, "lost as a comment"),
        ("{ko: 작은 문제, en: A small problem}", "\u2018과제 #A\u2019", 1, "lost as a comment"),
        ("{ko: 작은 문제, en: A small problem}", "\u201c문제 1: 고리\u201d", 1, "<U+201C LEFT"),
        ("kind: arrangement", "kind: arrangement\xa0", 15, "arrangement<U+00A0 NO-BREAK SPACE>"),
        ("kind: arrangement", "kind: \u0430rrangement", 15, "<U+0430 CYRILLIC SMALL LETTER A>"),
        ("kind: arrangement", "kind:arrangement", 15, "space after the colon\n15 | kind:arr"),
        ("kind: arrangement", "kind\uff1a arrangement", 15, "kind<U+FF1A FULLWIDTH COLON>"),
        ("rate: 0.05", "rat: 0.05", 4, "training.rat: unknown key; did you mean 'rate'?"),
        ("rate: 0.05", "batch: ful", 4, "training.batch: expected a number of samples, or full"),
        ("rate: 0.05", "dataset: dta", 4, "did you mean 'data'?"),
        ("[8]", "[0]", 7, "greater than or equal to 1"),
        ("[8]", "8", 7, "expected a list"),
        ("[8]", "[5000]", 7, "less than or equal to 4096"),
        ("[8]", "[4096, 4096, 4096]", 7, "more than 20,000,000 parameters"),
        ("train: 200", "train: 300", 3, "hold some out"),
        ("train: 200", "train: 0", 3, "greater than or equal to 1"),
        ("points: 300", "points: 2000000", 3, "less than or equal to 1000000"),
        ("points: 300", "points: 1000000, extra_dimensions: 60", 3, "past the limit"),
        ("quadrants", "quadrant", 3, "did you mean 'quadrants'?"),
        ("accuracy", "acuracy", 10, "did you mean 'accuracy'?"),
        ("[line, net]", "[line, nett]", 11, "sections.1.networks: no network is named 'nett'"),
        ("[line, net]", "[line, net, net]", 11, "listed twice"),
        ("net.test >", "nett.test >", 13, "no row is named 'nett'; did you mean 'net'?"),
        ("net.test >", "net.tset >", 13, "did you mean 'test'?"),
        ("net.test >", "net.loss >", 13, "add it to `columns`"),
        ("> line.test + 0.2", "", 13, "is a number; compare it"),
        ("The network wins.", "It wins, clearly.", 13, "quote text that has a comma"),
        ("number: 2", "number: 1", 14, "another section has the number 1"),
        ("    claims:", "    published: {net: {test: high}}\n    claims:", 12, "expected a number"),
        ("    claims:", "    kind: accuracy\n    claims:", 12, "twice, here and on line 10"),
        ("  net:", "\u3000net:", 7, "U+3000"),
        ("  net:", "\u00a0\u00a0net:", 7, "U+00A0"),
        ("steps: 400", "steps:400", 4, "put a space after the colon"),
        ("steps: 400", "steps: 4,000", 4, "without commas"),
        (
            "seed: 1",
            "seed: 1, frequency: 2",
            3,
            "there is extent, extra_dimensions, kind, label, n",
        ),
        ("{ko: 작은 문제, en: A small problem}", "문제 1: 나선", 1, "quote text"),
        ("{ko: 작은 문제, en: A small problem}", "[실습] 나선", 1, "quote text"),
        ("net.test >", "net.test ≥", 13, "cannot read the check at '≥ line"),
        ("[line, net]", "[]", 11, "expected at least 1"),
        ("steps: 400", "steps:\u3000400", 4, "U+3000"),
        ("accuracy", "ACCURACY", 10, "did you mean 'accuracy'?"),
        ("  net:", "\tnet:", 7, "not tabs"),
        ("[1, 2, 3]", "[1, 2, 3", 17, "from line 16"),
        ("[1, 2, 3]", "*lines", 16, "no anchor &lines"),
        ("[1, 2, 3]", "&loop [*loop]", 16, "no anchor &loop"),
        ("[1, 2, 3]", "!!python/tuple [1]", 16, "tags"),
        ("[1, 2, 3]", "[1]\n---\na: b", 18, "second YAML document"),
        ("[1, 2, 3]", "[" * 500 + "]" * 500, 16, "nested deeper"),
        ("title:", "format: 2\ntitle:", 1, "reads format 1"),
        ("title:", "#" * 1_000_000 + "\ntitle:", 1, "larger than the limit"),
        ("net.test >", "net.test > " + "0 + " * 125, 13, "at most 500 characters"),
        ("+ 0.2}", "+ 0.2, correction: {says: x, check: nett.test > 0}}", 13, "correction.check"),
        ("    claims:", "    columns: [tset]\n    claims:", 12, "did you mean 'test'?"),
        ("[1, 2, 3]", "[1]\n    different: [n1.bound]", 17, "'n1.bound' is not published"),
        ("[1, 2, 3]", "[1]\n    printed: {heading: h, rows: {n2: '{bound}'}}", 17, "named 'n2'"),
        (
            "    claims:",
            "    columns: [test, diverged]\n    published: {net: {diverged: 0.5}}\n    claims:",
            13,
            "expected yes or no, not '0.5'",
        ),
        ("[1, 2, 3]", "[1]\n    published: {n1: {bound: 002}}", 17, "a number, not '002'"),
        (
            "arrangement\n    lines: [1, 2, 3]",
            "summary\n    header: [a, b]\n    lines: [[c, d]]\n"
            "    claims: {c: {says: x, check: line1.text1 > 0}}",
            18,
            "line1.text1 holds words",
        ),
        (
            "arrangement\n    lines: [1, 2, 3]",
            "separability\n    names: {odd: [0, 1, 1]}",
            16,
            "a truth table has 2, 4, 8",
        ),
        ("[8]", str([8] * 65), 7, "expected at most 64"),
        ("steps: 400", "[steps]: 400", 4, "a key must be plain text"),
        ("steps: 400", "<<: 400", 4, "<< takes a mapping"),
        ("작은 문제", "x" * 200 + "\x0b" + "y" * 200, 1, "1 | ...xxx"),
        (SMALL, "", 1, "empty"),
        (SMALL, "- a", 1, "expected keys and values"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_each_fault_has_its_line_and_cause(tmp_path, old, new, line, cause):
    assert old in SMALL
    (path := tmp_path / "bad.yaml").write_bytes(SMALL.replace(old, new, 1).encode())
    (error,) = errors(path)
    assert error.startswith(f"{line}: ")
    assert cause in error


def test_cp949_is_not_guessed(tmp_path):
    (path := tmp_path / "old.yaml").write_bytes(("# note\n" + SMALL).encode("cp949"))
    (error,) = errors(path)
    assert error.startswith("2: ")
    assert "save the file as UTF-8" in error


def test_nested_aliases_are_refused(tmp_path):
    levels = [f"a{i + 1}: &a{i + 1} [{', '.join([f'*a{i}'] * 9)}]" for i in range(12)]
    (path := tmp_path / "laughs.yaml").write_text("\n".join(["a0: &a0 x", *levels]))
    assert "counting what aliases repeat" in errors(path)[0]


def test_all_errors_come_at_once_with_exit_2(home):
    home.config.with_name("other.yaml").write_text("sections: []")
    for old, new in [
        ("seed: 1", "seed: 01"),
        ("steps: 400", "step: 4, rate: 1"),
        ("[1, 2, 3]", "[0]"),
    ]:
        replace_in(home.config, old, new)
    finished = invoke("run", "all")
    errors = [line.replace("\\", "/") for line in finished.stderr.splitlines() if "error: " in line]
    places = [line.split(": ")[1].rpartition("/")[2] for line in errors]
    assert places == [
        "other.yaml:1",
        "small.yaml:3",
        "small.yaml:4",
        "small.yaml:4",
        "small.yaml:16",
    ]
    assert (finished.exit_code, finished.stdout) == (2, "")


@given(st.data())
@settings(max_examples=400)
def test_any_typing_gives_a_problem_or_a_located_error(tmp_path, data):
    place, cut = data.draw(st.integers(0, len(SMALL))), data.draw(st.integers(0, 6))
    typed = data.draw(st.text("{}[]:,&*!#-?|>'\"\n\t <0e.가\u3000\x00\x1b", max_size=3))
    (path := tmp_path / "any.yaml").write_bytes(
        (SMALL[:place] + typed + SMALL[place + cut :]).encode()
    )
    try:
        assert load_problem(path, "x").sections
    except UserError as error:
        assert error.args
        assert all(line.removeprefix(f"{path}:")[0].isdigit() for line in error.args)


def settings_in(node):
    """Every (container, key) below a node, apart from words and claims."""
    for key, child in node.items() if isinstance(node, dict) else enumerate(node):
        if key not in ("claims", "published", "title", "note", "label", "unchecked", "printed"):
            yield node, key
            yield from settings_in(child) if isinstance(child, dict | list) else ()


@slow
@given(st.data())
@settings(max_examples=300)
def test_any_setting_of_any_kind_gives_a_table_or_an_error(tmp_path, data):
    source = data.draw(st.sampled_from(sorted(ROOT.glob("configs/*.yaml"))))
    config = json.loads(json.dumps(parse(source.read_bytes()).data))
    config["sections"] = [data.draw(st.sampled_from(config["sections"]))]
    for trained in (config.get("training", {}), *config.get("networks", {}).values()):
        trained["steps"] = "5"
    scope = data.draw(st.sampled_from([config, config["sections"]]))
    parent, key = data.draw(st.sampled_from(list(settings_in(scope))))
    parent[key] = data.draw(
        st.sampled_from(["0", "1", "2", "-1", "1e-300", "1e9", "x", [], {}, ["1"]])
    )
    (path := tmp_path / "any.yaml").write_text(json.dumps(config, ensure_ascii=False), "utf-8")
    finished = invoke("run", path)
    assert (finished.exit_code, bool(finished.stdout)) in [(1, True), (2, False)]


@pytest.mark.parametrize(
    ("kind", "activation", "init", "batch"),
    [
        *product(["spiral, arms: 3, turns: 0.5"], ["relu", "leaky_relu", "tanh"], ["he"], [32]),
        *product(["gaussians"], ["identity", "sigmoid"], ["xavier"], [1, "full"]),
    ],
)
def test_new_problems_learn(home, kind, activation, init, batch):
    replace_in(home.config, "quadrants", f"{kind}, noise: 0.01")
    replace_in(
        home.config,
        "400",
        f"3000, activation: {activation}, init: {init}, batch: {batch}, schedule: linear",
    )
    cells = sections_of(invoke("run", "small", "--format", "json"))["small.1"]["cells"]
    assert cells["net"]["test"] > 0.9


def test_the_schema_fits_the_configs():
    printed = invoke("schema").stdout
    validator = jsonschema.Draft202012Validator(json.loads(printed))
    for path in ROOT.glob("configs/*.yaml"):
        # Editors read YAML 1.2, where 1e-4 is a number.
        validator.validate(yaml.safe_load(path.read_text("utf-8").replace(": 1e-", ": 1.0e-")))
    for old, new in [
        ("lines:", "line:"),
        ("[8]", "[0]"),
        ("accuracy", "precision"),
        ("seed", "sed"),
    ]:
        assert not validator.is_valid(yaml.safe_load(SMALL.replace(old, new)))
    assert validator.is_valid(yaml.safe_load(SMALL.replace("rate: 0.05", "rate: null, init: ~")))


def test_a_name_that_is_accepted_can_be_used_in_a_check(home):
    home.config.write_bytes(
        SMALL.replace("net:", "ㄱ:").replace("net]", "ㄱ]").replace("net.", "ㄱ.").encode()
    )
    assert "[참] wins" in invoke("run", "small").stdout


def test_common_errors_are_in_korean_too(home, monkeypatch):
    replace_in(home.config, "rate:", "rat:")
    both = invoke("run", "small").stderr
    assert "unknown key; did you mean 'rate'?" in both
    assert "알 수 없는 키입니다. 비슷한 이름: 'rate'" in both
    monkeypatch.setenv("VERIFY239_LANG", "en")
    assert "알 수 없는" not in invoke("run", "small").stderr


@pytest.mark.parametrize("group", ["datasets", "sections", "claims"])
def test_no_more_than_fifty_errors_are_listed(group):
    section = {"number": 1, "kind": "arrangement", "lines": [1]}
    wrong_claim = {"c": {"says": "x", "check": "n2.bound > 0"}}
    configs = {
        "datasets": {
            "datasets": {f"d{i}": {"kind": "x"} for i in range(60)},
            "sections": [section],
        },
        "sections": {"sections": [{"number": n, "kind": "x"} for n in range(1, 61)]},
        "claims": {
            "sections": [section | {"number": n, "claims": wrong_claim} for n in range(1, 61)]
        },
    }
    with pytest.raises(UserError) as refused:
        verify.run(configs[group])
    assert len(refused.value.args) == 50


def test_a_bad_name_is_located_even_if_its_value_is_no_mapping(saved):
    said = errors(saved(SMALL.replace("  net:", "  1a: x\n  net:")))
    assert any(error.startswith("7: networks.1a: '1a' cannot be a name") for error in said)
