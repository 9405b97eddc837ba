"""Markdown, JSON, JUnit and GitHub's annotations; and labels that stay text in all of them."""

import csv
import html
import io
import json
import math
import os
from xml.etree import ElementTree

import pytest
from conftest import invoke, not_on_windows, replace_in, sections_of
from markdown_it import MarkdownIt

from verify.formats.json_format import dumps

LABELS = [
    "[relu, tanh]",
    "[/x]",
    ":100:",
    "a|b",
    "<b>&amp;",
    "*a* _b_ `c`",
    "::error::x",
    "##[error]x",
    "{0}",
    "a\\|b",
]
COMMANDS = [
    ("run",),
    ("try", "--set", "steps=9"),
    ("audit", "--runs", 1),
    ("sweep", "--seeds", 2),
    ("try", "--vary", "steps=1,2"),
]


def relabel(home, label):
    typed = json.dumps(label)
    replace_in(home.config, "{ko: 직선, en: a line}", typed)
    replace_in(home.config, "The network wins.", typed)
    replace_in(home.config, "{ko: 작은 문제, en: A small problem}", typed)
    replace_in(home.config, "    claims:", "    published: {line: {test: 0.01}}\n    claims:")


@pytest.mark.parametrize("label", LABELS)
def test_labels_stay_text(home, label):
    relabel(home, label)
    invoke("update", "small")
    shown = {"::error::x": "\\::error::x", "##[error]x": "##\\[error]x"}.get(label, label)
    output = {
        form: invoke("run", "small", "--format", form)
        for form in ("text", "markdown", "json", "junit")
    }
    assert f"\n  {shown}  " in output["text"].stdout
    page = MarkdownIt("commonmark").enable("table").render(output["markdown"].stdout)
    assert f"<td>{html.escape(shown)}</td>" in page
    assert sections_of(output["json"])["small.1"]["rows"]["line"] == label
    assert shown in ElementTree.fromstring(output["junit"].stdout).find(".//system-out").text


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
@pytest.mark.parametrize("form", ["text", "markdown", "json"])
def test_nothing_commands_a_terminal_or_a_runner(home, command, form):
    relabel(home, "::a\x1b[2J\x9b\n::b ##[c]\u202e")
    finished = invoke(*command, "small", "--format", form)
    assert "small" in finished.stdout or "::a" in finished.stdout
    assert not any(odd in finished.output for odd in ("\x1b", "\x9b", "\u202e", "##["))
    assert not any(line.lstrip().startswith("::") for line in finished.output.splitlines())


def test_json_has_typed_values(home):
    replace_in(home.golden, " 42 ", " 43 ")
    report = json.loads(invoke("run", "small", "--format", "json", "--lang", "en").stdout)
    (problem,) = report["problems"]
    assert (report["format"], report["passed"], problem["status"]) == (1, False, "changed")
    assert problem["sections"][1]["cells"]["n1"] == {"bound": 2, "increase": None, "counted": 2}
    assert problem["sections"][0]["claims"]["wins"]["verdict"] == "holds"
    assert problem["differences"] == [
        {"kind": "cell", "section": 1, "line": 9, "cell": "net.parameters", "row": "a network",
         "column": "parameters", "claim": None, "expected": "43", "actual": "42"}
    ]  # fmt: skip


def test_json_stays_valid_with_nan():
    parsed = json.loads(dumps({"x": [math.nan, -math.inf]}, "ko"), parse_constant=pytest.fail)
    assert parsed["x"] == ["NaN", "-Infinity"]


def test_junit_fails_the_section_that_differs(home):
    relabel(home, "\x1b")
    invoke("update", "small")
    replace_in(home.golden, " 42 ", " 43 ")
    home.golden.with_name("old.txt").write_text("")
    root = ElementTree.fromstring(invoke("run", "all", "--format", "junit", "--lang", "en").stdout)
    cases = {case.get("name"): case.find("failure") for case in root.findall("testsuite/testcase")}
    assert list(cases) == ["1. accuracy", "2. arrangement", "golden/old.txt"]
    assert "expected 43, actual 42" in cases["1. accuracy"].get("message")
    assert cases["2. arrangement"] is None
    assert (root.tag, root.get("tests"), root.get("failures")) == ("testsuites", "3", "2")


def test_github_gets_the_line_and_a_summary(home, monkeypatch):
    replace_in(home.golden, " 42 ", " 4% ")
    home.config.rename(home.config.with_name("a,b.yaml"))
    home.golden.rename(home.golden.with_name("a,b.txt"))
    plain = invoke("run", "all", "--lang", "en").stdout
    (summary := home.root / "summary.md").write_text("earlier\n")
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))
    finished = invoke("run", "all", "--lang", "en")
    (annotation,) = (line for line in finished.stderr.splitlines() if line.startswith("::"))
    assert annotation.startswith("::error file=golden/a%2Cb.txt,line=9,title=verify239::")
    assert "expected 4%25, actual 42" in annotation
    assert finished.stdout == plain
    assert summary.read_text("utf-8").startswith("earlier\n## verify239\n")
    assert "**CHANGED** a,b" in summary.read_text("utf-8")


def test_each_changed_section_gets_an_annotation_before_any_gets_a_second(home, monkeypatch):
    replace_in(home.config, "seed: 1", "seed: 2")
    replace_in(home.config, "[1, 2, 3]", "[1, 2, 4]")
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    lines = [n for n in invoke("run", "all").stderr.splitlines() if n.startswith("::")]
    assert [line.split("::")[2][:7] for line in lines[:4]] == ["small.1", "small.2"] * 2


@pytest.mark.parametrize("command", [("run",), COMMANDS[1], *COMMANDS[3:]], ids=str)
@pytest.mark.parametrize("label", ["=1+1", "+a", "-a", "@a", "\t=a"])
def test_csv_opens_in_korean_excel_and_holds_no_formula(home, command, label):
    relabel(home, label)
    assert invoke(*command, "small.1", "--format", "csv", "-o", "out.csv").stdout == ""
    content = (home.root / "out.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    first, *_, last = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert (first["row label"], last["row label"]) == ("'" + label.strip(), "신경망 하나")
    assert (first["row name"], float(last["parameters"])) == ("line", 42)


@pytest.mark.parametrize(
    "command", [("run", "all"), ("audit",), ("list",), ("schema",), ("update", "all")]
)
def test_a_file_gets_what_a_pipe_would(home, command):
    piped = invoke(*command).stdout
    assert invoke(*command, "-o", "out/결과.txt").exit_code == 0
    assert (home.root / "out/결과.txt").read_bytes() == piped.encode() != b""


def test_junit_fails_for_a_changed_title_and_for_a_lost_golden(home):
    def failures():
        said = invoke("run", "small", "--format", "junit", "--lang", "en").stdout
        cases = ElementTree.fromstring(said).findall(".//testcase[failure]")
        return {case.get("name"): case.find("failure").get("message") for case in cases}

    replace_in(home.golden, "작은", "큰")
    assert list(failures()) == ["golden"]
    home.golden.unlink()
    assert failures() == {"1. accuracy": "NO GOLDEN", "2. arrangement": "NO GOLDEN"}


def test_github_is_told_of_lost_files_and_strict_claims(home, monkeypatch):
    replace_in(home.config, "+ 0.2", "+ 0.9")
    home.golden.rename(home.golden.with_name("old.txt"))
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    said = invoke("run", "all", "--strict", "--lang", "en").stderr
    lost, claim, orphan = (line for line in said.splitlines() if line.startswith("::"))
    assert lost.startswith("::error file=configs/small.yaml,line=1,title=verify239::NO GOLDEN")
    assert claim.startswith("::error file=configs/small.yaml,")
    assert "wins" in claim
    assert orphan.startswith("::error file=golden/old.txt,line=1,title=verify239::[NO CONFIG]")


def test_github_gets_the_whole_path_of_a_file_outside_the_checkout(home, monkeypatch):
    replace_in(home.golden, " 42 ", " 43 ")
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(home.root / "elsewhere"))
    assert f"/{home.root.name}/golden/small.txt,line=9," in invoke("run", "all").stderr


@not_on_windows("Windows has no named pipes among its files")
def test_an_output_that_is_a_pipe_is_written_to_and_not_replaced(home):
    os.mkfifo(pipe := home.root / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        assert invoke("run", "small", "-o", pipe).exit_code == 0
        assert reader.read().startswith(home.golden.read_bytes())
    assert pipe.is_fifo()
