"""`rerun` on small documents: what it passes, what it catches, and what it leaves alone."""

from xml.etree import ElementTree

import pytest
from conftest import ROOT, as_json, invoke, slow, spawn
from rerun_tools import checked, found, places


@pytest.mark.parametrize(
    ("stored", "printed"),
    [
        ("정확도   0.5\n\n[ 1.  2.]", " 정확도 0.5\n[1. 2.]"),
        ("[0.5, True]", "[np.float64(0.5), np.True_]"),
        ("0.66... [0, 1, ..., 8]", "0.6666 [0, 1, 2, 3, 8]"),
        ("스트리밍 출력 내용이 길어서 마지막 5000줄이 삭제되었습니다.\nb", "a\nb"),
        ("Streaming output truncated to the last 5000 lines.\nb", "a\nb"),
        ("a.py:3: RuntimeWarning: overflow\n  y = exp(x)\ninf", "inf"),
        ("[<matplotlib.lines.Line2D at 0x1>]", ""),
        ("[[1. 2.\n  3.]\n [4. 5.\n  6.]]", "[[1. 2. 3.]\n [4. 5. 6.]]"),
        ("0.212 0.333333333333", "0.21200000000000002 0.3333333333333333"),
        ("(array([[1],\n [2]]), 5)", "(array([[1],\n [2]]),\n 5)"),
        ("done 100%", "done 5%\rdone 100%"),
        ("a\n...\nd 4\n...", "a\nb\nd 3\nd 4\nd 5"),
    ],
)
def test_what_is_no_difference(stored, printed):
    assert found(stored, printed) == []


@pytest.mark.parametrize(
    ("stored", "printed", "difference"),
    [
        ("0.5", "0.54", (1, "0.5", "0.54")),
        ("1", "1.4", (1, "1", "1.4")),
        ("0.0", "1e-17", (1, "0.0", "1e-17")),
        ("0.0", "3.8e-121", (1, "0.0", "3.8e-121")),
        ("11", "0011", (1, "11", "0011")),
        ("0011", "11", (1, "0011", "11")),
        ("0", "\0", (1, "0", "\0")),
        ("0.67... x", "0.6666 x", (1, "0.67", "0.66")),
        ("x -2", "x 2", (1, "-2", "2")),
        ("nan", "0.1", (1, "nan", "0.1")),
        ("0xdeadbeef", "0xdeadbeaf", (1, "0xdeadbeef", "0xdeadbeaf")),
        ("[1 2\n 3]", "[1 2 4]", (2, "3", "4")),
        ("n 1\nn 2\nn 3", "n 1\nn 3", (2, "n 2", "")),
        ("n 1\nn 3", "n 1\nn 2\nn 3", (1, "", "n 2")),
        ("...\nn 1", "n 1\nn 2", (2, "1", "2")),
        ("...\nn 2 is 7 7\n...", "n 1 is 7 7\nn 2 is 7 8\nn 3 is 7 7", (2, "7", "8")),
    ],
)
def test_what_is_a_difference(stored, printed, difference):
    line, *texts = difference
    assert found(stored, printed) == [(line, "different", *texts)]


def test_one_line_too_few_in_a_long_log_is_one_difference():
    lines = [f"step {i}" for i in range(4000)]
    stored = "\n".join(lines[:7] + lines[8:])
    assert found(stored, "\n".join(lines)) == [(7, "different", "", "step 7")]


@pytest.mark.parametrize("step", ["step {}", "the same line"])
def test_one_more_line_at_each_end_of_a_long_log_is_two_differences(step):
    stored = "\n".join(step.format(number) for number in range(4000))
    assert found(stored, f"begin\n{stored}\nend") == [
        (1, "different", "", "begin"),
        (4000, "different", "", "end"),
    ]


@pytest.mark.parametrize(
    "ending", ["# 답 42\n", "\n# Output:\n# 답 42", "'''\n>>>\n답 42\n'''\n", '""">>>\n답 42"""']
)
def test_a_script_that_matches_runs_twice(saved, ending):
    file = checked(saved(f"print('답', 6 * 7)\n{ending}", "a.py"), runs=40)
    assert (file.status, file.equal, file.findings, file.runs) == ("fine", 1, [], 2)


@slow
def test_markdown_shares_a_namespace_and_names_its_lines(saved):
    page = (
        "```python\ndef f(x):\n    return 1 / x\nprint('unstored')\n```\n\n"
        "- item\n\n  ```py\n  print(f(4))\n  ```\n  prints\n  ```text\n  0.26\n  ```\n"
    )
    file = checked(saved(page, "a.md"))
    assert (places(file), file.left_out) == ([(14, "different")], 1)
    file = checked(saved(page + "```python\nf(0)\n```\n", "a.md"))
    assert (file.status, file.failure.line) == ("stopped", 3)


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        ("print(1)\n1 / 0", 2, "ZeroDivisionError"),
        ("print(1)\n(", 2, "SyntaxError"),
        ("print(1)\ninput()", 2, "EOFError"),
        ("print(1)\nraise SystemExit(3)", 2, "SystemExit: 3"),
        ("print(1)\nimport os; os._exit(0)", 1, "ended early"),
        ("while True: print('1' * 9999)", 1, "more than the limit"),
    ],
)
def test_code_that_stops_fails_at_its_line(saved, code, line, words):
    status, document = as_json("rerun", saved(f"{code}\n# 1\n", "a.py"))
    failure = document["files"][0]["failure"]
    assert (status, failure["line"]) == (1, line)
    assert words in failure["text"]


@pytest.mark.parametrize(
    ("name", "text"), [("a.py", "print(1)\n"), ("a.py", "print(1)\n# ...\n"), ("a.md", "Words.")]
)
def test_no_stored_output_is_no_pass(saved, name, text):
    status, document = as_json("rerun", saved(text, name))
    assert (status, document["files"][0]["status"]) == (1, "empty")


def test_bad_input_exits_2(saved, tmp_path):
    script = saved("print(1)\n# 1\n", "a.py")
    for arguments in (
        [tmp_path / "absent.py"],
        [saved("1", "a.csv")],
        [saved('{"cells": [1]}', "a.ipynb")],
        [script, "--python", tmp_path],
        [script, "--timeout", 0],
        [script, "-o", script],
        [script, "--update", "--expected", script],
    ):
        assert invoke("rerun", *arguments).exit_code == 2, arguments
    assert script.read_text() == "print(1)\n# 1\n"


@slow
def test_a_class_is_checked_with_one_set_of_runs(saved, tmp_path):
    (wide := tmp_path / "wide.txt").write_bytes("값 1\r\n".encode("utf-16"))
    outputs = [wide, saved("\n값 2\n", "wrong.txt"), saved("", "blank.txt")]
    script = saved("print('값', 1)\n", "a.py")
    status, document = as_json("rerun", script, "--expected", *outputs, "--runs", 1)
    files = document["files"]
    assert (status, [each["status"] for each in files]) == (1, ["fine", "different", "empty"])
    assert (files[1]["findings"][0]["line"], files[1]["runs"]) == (2, 2)


@slow
def test_every_format_has_the_line_and_keeps_text_as_text(saved, tmp_path):
    saved("print('::error::<b>\\x07')\n# [x](y)\n", "a.py")

    def run(*more, **variables):
        return spawn("rerun", "a.py", "--runs", 1, "--lang", "en", *more, cwd=tmp_path, **variables)

    sentence = r"'[x](y)', but the code prints '::error::<b>\x07'"
    finished = run("--format", "junit", GITHUB_ACTIONS="true")
    assert ElementTree.fromstring(finished.stdout).find(".//failure").text == f"a.py:2: {sentence}"
    assert f"::error file=a.py,line=2,title=verify239::{sentence}" in finished.stderr.decode()
    assert (
        b"  ```diff\n  - [x](y)\n  + \\::error::<b>\\x07\n  ```\n"
        in run("--format", "markdown").stdout
    )


def test_an_output_that_hides_every_figure_is_no_pass(saved):
    script = saved("print('mean', 2.5)\nprint('over')\n", "a.py")
    assert checked(script, expected=saved("...\nover\n", "handed-in.txt")).status == "empty"


def test_all_that_is_not_checked_is_listed_and_fails_under_strict(saved):
    page = saved(
        "```python\nprint(1)\nprint(2)\n```\n```text\n1\n...\n```\n\n"
        "```sh\nls\n```\n\n```python\nprint(3)\n```\n\n```python skip\nnot code\n```\n",
        "a.md",
    )
    status, document = as_json("rerun", page)
    listed = [tuple(entry.values()) for entry in document["files"][0]["not_checked"]]
    assert (status, listed) == (0, [(7, "elided"), (10, "block"), (15, "unstored"), (18, "marked")])
    strict = invoke("rerun", page, "--strict", "--lang", "en")
    assert strict.exit_code == 1
    assert "a.md:10: a block that is neither Python nor its output" in strict.stdout


@slow
@pytest.mark.parametrize("page", ["api.md", "guide.ko.md", "rerun.md"])
def test_each_page_of_the_manual_that_shows_python_passes(page):
    showing = [
        path.name
        for path in ROOT.glob("**/*.md")
        if path.parent.name in ("docs", ROOT.name) and "\n```python\n" in path.read_text("utf-8")
    ]
    assert sorted(showing) == ["api.md", "guide.ko.md", "rerun.md"]
    file = checked(ROOT / "docs" / page)
    assert (file.status, file.failed_twins) == ("fine", [])


def test_numbered_lines_pair_by_their_numbers_whatever_their_words():
    spots = found("1 says b\n2 says c\n3 says c", "1 says a\n2 says b\n3 says c")
    assert [spot[2:] for spot in spots] == [("1 says b", "1 says a"), ("2 says c", "2 says b")]
