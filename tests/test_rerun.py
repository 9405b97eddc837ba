"""`rerun` on small documents: what it passes, what it catches, and what it leaves alone."""

import json
import os
import subprocess
import sys
import time
import venv
from importlib.util import find_spec
from xml.etree import ElementTree

import pytest
from conftest import PROGRAM, as_json, invoke, slow, snapshot, spawn
from filelock import FileLock

import verify
from verify.studies.rerun import scratch
from verify.studies.rerun.documents import Stored, lines_in
from verify.studies.rerun.judging import Check
from verify.studies.rerun.rows import rows_of

notebooks = pytest.mark.skipif(not find_spec("IPython"), reason="needs the extra `notebook`")

CHAOS = """\
import math
x = math.sin(1.0)
for _ in range(200):
    x = 3.7 * x * (1 - x)
print(f"chaos {x:.4f} stable {math.e:.4f}")
"""


def found(stored, *printed):
    """The findings, where the first two outputs are of plain runs and the rest of twins."""
    check = Check(Stored(lines_in(stored), 1), 0)
    for run, text in enumerate(printed):
        check.add(rows_of(lines_in(text)), plain=run < 2)
    return [(each.line, each.standing, each.stored, each.ours) for each in check.findings()]


def checked(path, **how):
    (only,) = verify.rerun(path, **{"runs": 1} | how).files
    return only


def places(file):
    return [(each.line, each.standing) for each in file.findings]


def notebook(*cells):
    listed = [
        {"cell_type": "code", "execution_count": 1, "outputs": outputs, "source": [source]}
        for source, outputs in cells
    ]
    return json.dumps({"cells": listed, "metadata": {}, "nbformat": 4}, indent=1)


def stream(text, name="stdout"):
    return {"name": name, "output_type": "stream", "text": text.splitlines(keepends=True)}


def shown(text, **more):
    return {"data": {"text/plain": [text], **more}, "output_type": "display_data"}


def line_with(path, words):
    return next(i for i, line in enumerate(path.read_text().split("\n"), 1) if words in line)


@pytest.mark.parametrize(
    ("stored", "printed"),
    [
        ("정확도   0.5\n\n[ 1.  2.]", " 정확도 0.5\n[1. 2.]"),
        ("[0.5, True]", "[np.float64(0.5), np.True_]"),
        ("<A object at 0x7f00aa>", "<A object at 0x000001B3>"),
        ("a.py:3: RuntimeWarning: overflow\n  y = exp(x)\ninf", "inf"),
        ("[<matplotlib.lines.Line2D at 0x1>]", ""),
        ("[[1. 2.\n  3.]\n [4. 5.\n  6.]]", "[[1. 2. 3.]\n [4. 5. 6.]]"),
        ("0.212 0.333333333333", "0.21200000000000002 0.3333333333333333"),
        ("done 100%", "done 5%\rdone 100%"),
        ("a\n...\nd 4\n...", "a\nb\nd 3\nd 4\nd 5"),
    ],
)
def test_what_is_no_difference(stored, printed):
    assert found(stored, printed, printed) == []


@pytest.mark.parametrize(
    ("stored", "printed", "difference"),
    [
        ("0.5", "0.54", (1, "0.5", "0.54")),
        ("1", "1.4", (1, "1", "1.4")),
        ("0.0", "1e-17", (1, "0.0", "1e-17")),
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
    assert found(stored, printed, printed) == [(line, "different", *texts)]


def test_one_line_too_few_in_a_long_log_is_one_difference():
    lines = [f"step {i}" for i in range(4000)]
    stored = "\n".join(lines[:7] + lines[8:])
    assert found(stored, "\n".join(lines)) == [(7, "different", "", "step 7")]


def test_twins_explain_and_plain_runs_show_chance():
    assert found("0.83", "0.90", "0.90", "0.85") == [(1, "round-off", "0.83", "0.90")]
    assert found("0.60", "0.90", "0.90", "0.85") == [(1, "different", "0.60", "0.90")]
    assert found("0.90", "0.90", "0.90", "0.85") == [(1, "fragile", "0.90", "0.90")]
    assert found("0.90", "0.90", "0.85") == [(1, "random", "0.90", "0.90")]
    assert found("0.10", "0.90", "0.85") == [(1, "different", "0.10", "0.90")]
    assert found("True", "False", "False", "True") == [(1, "round-off", "True", "False")]


@pytest.mark.parametrize(
    "ending", ["# 답 42\n", "\n# Output:\n# 답 42", "'''\n>>>\n답 42\n'''\n", '""">>>\n답 42"""']
)
def test_a_script_that_matches_runs_twice(saved, ending):
    file = checked(saved(f"print('답', 6 * 7)\n{ending}", "a.py"), runs=40)
    assert (file.status, file.equal, file.findings, file.runs) == ("fine", 1, [], 2)


@slow
def test_round_off_passes_and_a_stable_digit_does_not(saved):
    path = saved(CHAOS + "# chaos 0.6000 stable 2.7183\n", "a.py")
    assert places(checked(path, runs=40)) == [(6, "round-off")]
    assert [invoke("rerun", path, *more).exit_code for more in ([], ["--strict"])] == [0, 1]
    file = checked(saved(CHAOS + "# chaos 0.6000 stable 2.7184\n", "a.py"), runs=40)
    assert (file.status, places(file)) == ("different", [(6, "round-off"), (6, "different")])
    assert file.runs < 15
    file = checked(saved(CHAOS + "# chaos 1.6000 stable 2.7183\n", "a.py"), runs=12)
    assert (places(file), file.runs) == ([(6, "different")], 14)


@slow
def test_a_fragile_figure_gets_its_safe_digits_in_three_runs(saved):
    code = "import math\nprint(math.exp(1.1))\n"
    file = checked(saved(f"{code}# 3.0041660239464334\n", "a.py"), runs=40)
    assert (file.status, places(file), file.runs) == ("fine", [(3, "fragile")], 3)
    assert file.findings[0].safe == "3.00416602394643"


@slow
def test_nudges_are_one_ulp_of_the_values_own_type(saved):
    code = """\
import pickle, numpy as np
for kind in (np.float32, np.float64):
    x = np.linspace(0.1, 2, 50, dtype=kind)
    ours = np.exp(x)
    assert ours.dtype == kind and (np.exp(x) == ours).all()
    pickle.loads(pickle.dumps(np.exp)).at(true := x.copy(), range(50))
    print(round(float(np.max(abs(ours - true) / np.spacing(true)))))
print(np.exp([0, -np.inf, np.inf, np.nan]), np.log2(8), np.exp.nin)
print(np.random.default_rng(1).normal() == np.random.default_rng(1).normal())
# 0
# 0
# [1. 0. inf nan] 3.0 1
# True
"""
    file = checked(saved(code, "a.py"))
    assert [(each.line, each.figure.range) for each in file.findings] == [
        (10, (0, 1)),
        (11, (0, 1)),
    ]


@slow
def test_random_figures_are_listed_and_a_far_one_fails(saved):
    code = "import random\nprint(5 + random.random())\n"
    finished = invoke("rerun", saved(f"{code}# 5.512345\n", "a.py"), "-q", "--lang", "en")
    assert finished.exit_code == 0
    assert "[random]" in finished.stdout and "Set a seed" in finished.stdout
    assert places(checked(saved(f"{code}# 9.5\n", "a.py"), runs=3)) == [(3, "different")]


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
        [saved("1", "a.txt")],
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
    assert (files[1]["findings"][0]["line"], files[1]["runs"]) == (2, 3)


@slow
@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.py", "\ufeff{}\r\n#  a  1\r\n# b 9\r\n#c 3", "\ufeff{}\r\n#  a  1\r\n# b 2\r\n#c 3"),
        ("a.py", "{}\n# b 2", "{}\n# a 1\n# b 2\n# c 3"),
        ("a.py", "{}\n# a 1\n# x\n# b 2\n# c 3\n", "{}\n# a 1\n# b 2\n# c 3\n"),
        ("a.py", "{}\n'''\n>>>\n...\nc 4'''\n", "{}\n'''\n>>>\n...\nc 3\n'''\n"),
        (
            "a.md",
            "> ```py\n> {}\n> ```\n> ```\n> a 1\n> ```\n",
            "> ```py\n> {}\n> ```\n> ```\n> a 1\n> b 2\n> c 3\n> ```\n",
        ),
    ],
)
def test_update_rewrites_what_differs_and_no_other_byte(saved, name, before, after):
    code = r"print('a 1\nb 2\nc 3')"
    path = saved(before.format(code), name)
    assert checked(path, update=True).status == "updated"
    assert path.read_bytes() == after.format(code).encode()
    assert checked(path, update=True).status == "fine"


@slow
def test_update_keeps_round_off_and_writes_nothing_that_would_break(saved):
    for text, status in [
        (CHAOS + "# chaos 0.6000 stable 2.7183\n", "fine"),
        ("print(2)\n1 / 0\n# 1\n", "stopped"),
        ("print(chr(39) * 3)\n'''\n>>>\n1\n'''\n", "unreadable"),
    ]:
        path = saved(text, "a.py")
        assert (checked(path, update=True, runs=9).status, path.read_text()) == (status, text)


@slow
@notebooks
def test_a_notebook_is_judged_and_updated_in_place(saved):
    picture = shown("<Figure>", **{"image/png": "AAAA"})
    error = {"output_type": "error", "ename": "KeyError", "evalue": "'k'", "traceback": []}
    cells = [
        ("x = 6\nprint('ab')", [stream("a"), stream("careful\n", "stderr"), stream("b\n")]),
        ("from IPython.display import HTML\nHTML('<b>')", [shown("<IPython.core.display.HTML>")]),
        ("%precision 2\nx / 7", [shown("0.86")]),
        ("{}['k']", [error]),
    ]
    path = saved(notebook(*cells, ("print(x * 7)", [stream("41\n"), picture])), "a.ipynb")
    assert places(checked(path, update=True)) == [(line_with(path, '"42'), "different")]
    assert path.read_text() == notebook(*cells, ("print(x * 7)", [stream("42\n"), picture]))
    file = checked(saved(notebook(cells[0], ("\ny = 1\nunknown", [])), "a.ipynb"))
    assert file.failure.line == line_with(path, "unknown")


def test_data_is_found_and_no_file_of_the_users_changes(saved, tmp_path):
    (tmp_path / "one").mkdir()
    saved("N = 7", "common.py")
    saved("5", "one/data.txt")
    code = "import os, sys\nsys.path.append('..')\nimport common\n"
    code += "print(open('data.txt').read(), common.N)\nopen('data.txt', 'w').write('6')\n"
    code += "os.remove(__file__)\nopen('new.txt', 'w')\n# 5 7\n"
    relative = saved(code, "one/a.py")
    absolute = saved(f"open({str(tmp_path / 'common.py')!r}, 'w')\n# 1\n", "one/b.py")
    before, variables = snapshot(tmp_path), dict(os.environ)
    assert checked(relative).status == "fine"
    assert "PermissionError" in checked(absolute).failure.text.en
    assert (snapshot(tmp_path), dict(os.environ)) == (before, variables)


def test_a_large_neighbour_is_copied_only_if_the_code_names_it(saved, monkeypatch):
    monkeypatch.setattr(scratch, "ROOM", (1000, 100))
    saved("x" * 2000, "big.csv")
    assert checked(saved("print(len(open('big.csv').read()))\n# 2000", "a.py")).status == "fine"
    file = checked(saved("open('b' + 'ig.csv')\n# 1", "a.py"))
    assert (file.status, file.not_copied) == ("stopped", ["big.csv"])


@slow
def test_another_python_needs_none_of_our_packages(saved, tmp_path):
    venv.create(bare := tmp_path / "bare")
    script = saved("import os, sys\nprint(os.path.basename(sys.prefix))\n# bare\n", "a.py")
    file = checked(script, python=bare)
    assert (file.status, file.failed_twins) == ("fine", 0)
    assert "IPython" in checked(saved(notebook(("1", [])), "a.ipynb"), python=bare).error.en


def lingering(saved, tmp_path):
    """A document whose grandchild holds a lock for as long as it lives."""
    lock, ready = tmp_path / "lock", tmp_path / "ready"
    grandchild = f"import filelock, time; held = filelock.FileLock({str(lock)!r}); held.acquire(); "
    grandchild += f"open({str(ready)!r}, 'w'); time.sleep(120)"
    code = f"import subprocess, sys\nsubprocess.run([sys.executable, '-c', {grandchild!r}])\n# 1\n"
    return saved(code, "a.py"), FileLock(lock, timeout=30), ready


@slow
def test_a_timeout_leaves_no_process(saved, tmp_path):
    script, lock, ready = lingering(saved, tmp_path)
    assert "not finished after 6 s" in checked(script, timeout=6).failure.text.en
    with lock:
        assert ready.exists()


# The program, with Ctrl-C pressed once the file `ready` exists.
INTERRUPTED = """
import os, signal, threading, time, verify.__main__
def press():
    while not os.path.exists("ready"):
        time.sleep(0.05)
    signal.raise_signal(signal.SIGINT)
threading.Thread(target=press).start()
verify.__main__.main()
"""


@slow
def test_ctrl_c_leaves_no_process_and_no_file(saved, tmp_path):
    script, lock, _ = lingering(saved, tmp_path)
    (temporary := tmp_path / ".tmp").mkdir()
    program = [sys.executable, "-c", INTERRUPTED, "rerun", script]
    variables = os.environ | {"TMPDIR": str(temporary)}
    finished = subprocess.run(program, cwd=tmp_path, env=variables, timeout=60)
    with lock:
        assert (finished.returncode, list(temporary.iterdir())) == (130, [])


@slow
def test_a_kill_leaves_no_process(saved, tmp_path):
    script, lock, ready = lingering(saved, tmp_path)
    with subprocess.Popen([*PROGRAM, "rerun", script]) as process:
        while not ready.exists() and process.poll() is None:
            time.sleep(0.05)
        process.kill()
    with lock:
        assert ready.exists()


@slow
def test_every_format_has_the_line_and_keeps_text_as_text(saved, tmp_path):
    saved("print('::error::<b>\\x07')\n# [x](y)\n", "a.py")

    def run(*more, **variables):
        return spawn("rerun", "a.py", "--runs", 1, "--lang", "en", *more, cwd=tmp_path, **variables)

    sentence = r"'[x](y)', but the code prints '::error::<b>\x07'"
    finished = run("--format", "junit", GITHUB_ACTIONS="true")
    assert ElementTree.fromstring(finished.stdout).find(".//failure").text == f"a.py:2: {sentence}"
    assert f"::error file=a.py,line=2,title=verify239::{sentence}" in finished.stderr.decode()
    assert rb"'\[x\](y)'" in run("--format", "markdown").stdout
