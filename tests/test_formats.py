"""Markdown, JSON, JUnit and GitHub's annotations; and labels that stay text in all of them."""

import html
import json
import math
from xml.etree import ElementTree

import pytest
from conftest import invoke, replace_in, sections_of
from markdown_it import MarkdownIt

from verify.render.json_format import dumps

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
COMMANDS = [("run",), ("try", "--set", "steps=9"), ("audit", "--runs", 1), ("sweep", "--seeds", 2)]


def relabel(home, label):
    typed = json.dumps(label)
    replace_in(home.config, "{ko: 직선, en: a line}", typed)
    replace_in(home.config, "The network wins.", typed)
    replace_in(home.config, "{ko: 작은 문제, en: A small problem}", typed)
    replace_in(home.config, "    claims:", "    published: {line: {test: 0.01}}\n    claims:")


@pytest.mark.parametrize("label", LABELS)
def test_labels_stay_text(home, label):
    relabel(home, label)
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
        {"kind": "cell", "section": 1, "line": 8, "cell": "net.parameters", "row": "a network",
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
    assert annotation.startswith("::error file=golden/a%2Cb.txt,line=8,title=verify239::")
    assert "expected 4%25, actual 42" in annotation
    assert finished.stdout == plain
    assert summary.read_text("utf-8").startswith("earlier\n## verify239\n\n- **CHANGED** a,b")
