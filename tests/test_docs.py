"""The manual stays true: its commands run, and print what it shows."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT, spawn
from verify.engine.datasets import BaseDataset

from verify.engine.experiment import kind_names, load_kind
from verify.engine.setup import Training

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(
    r"(?:(?:[Ss]ave this as|다음 내용을) `([^`]+)`[^\n]*\n\n)?```(\w+)\n(.*?)```", re.DOTALL
)

# Commands in `sh` blocks set a machine up, so each is run elsewhere.
RUN_ELSEWHERE = {
    "make verify": ".ci/run",
    "make test": ".ci/run",
    "python -m venv .venv": "make verify",
    ". .venv/bin/activate": "follow, which puts the scripts on PATH",
    'pip install ".[report]"': "make verify, and the test of the wheel",
    "python benchmarks/run.py LECTURE_SCRIPT --jax PYTHON_WITH_JAX": "test_the_benchmark_runs",
}


def follow(page, folder):
    """Does what the page says, in `folder`. Returns all that its commands printed."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    printed = ""
    for saved_as, language, body in BLOCK.findall(page.read_text("utf-8")):
        if saved_as:
            (folder / saved_as).parent.mkdir(parents=True, exist_ok=True)
            (folder / saved_as).write_text(body, "utf-8")
        elif language == "sh":
            assert {line.partition("#")[0].strip() for line in body.splitlines()} <= set(
                RUN_ELSEWHERE
            )
        for step in (
            re.split(r"^\$ ", body, flags=re.MULTILINE)[1:] if language == "console" else ()
        ):
            command, *shown = step.splitlines()
            if command.startswith("cd "):
                folder /= shlex.split(command)[1]
                continue
            finished = subprocess.run(
                ["bash", "-c", command],
                cwd=folder,
                env=os.environ | {"PATH": path},
                capture_output=True,
            )
            assert finished.returncode == command.endswith("# exit 1"), (command, finished.stderr)
            lines = iter(finished.stdout.decode().splitlines())
            assert [line for line in shown if line != "..." and line not in lines] == [], command
            printed += finished.stdout.decode()
    return printed


def figures_in(text):
    return set(re.findall(r"\d+ of \d+|\d+\.\d{3,}|\d\.\d+e-\d+|(?<![\w.])\d{3,}(?![.\d]\d)", text))


@pytest.mark.skipif(not shutil.which("bash"), reason="the manual's commands are for bash")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_print_what_the_page_shows(page, tmp_path):
    if page.name == "architecture.md":
        (tmp_path / "configs").mkdir()
    printed = follow(page, tmp_path)
    if page.name == "findings.md":
        assert figures_in(page.read_text("utf-8")) <= figures_in(printed)


def test_the_readmes_findings_are_those_of_the_findings_page():
    headlines = "".join(
        re.findall(r"^- \*\*.*", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    )
    assert (
        set() < figures_in(headlines) <= figures_in((ROOT / "docs/findings.md").read_text("utf-8"))
    )


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\(([^)]+)\)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)


def test_the_reference_names_every_key_and_column():
    reference = (ROOT / "docs/config.md").read_text("utf-8")
    for model in (Training, *BaseDataset.__subclasses__()):
        assert [key for key in model.model_fields if f"`{key}`" not in reference] == []
    for name in kind_names():
        kind = load_kind(name)
        (row,) = re.findall(rf"^\| `{name}` \|(?:[^|\n]*\|){{4}}$", reference, re.MULTILINE)
        keys = {*kind.model_fields, *getattr(kind, "measures", ())} - {"columns"}
        assert [key for key in keys if f"`{key}`" not in row] == [], name


def test_the_example_kind_works(home):
    ((saved_as, _, source), *_) = BLOCK.findall((ROOT / "docs/architecture.md").read_text("utf-8"))
    shutil.copytree(ROOT / "verify", home.root / "verify")  # `python -m` looks here first
    (home.root / saved_as).write_text(source, "utf-8")
    with home.config.open("a") as config:
        config.write("  - {number: 3, kind: sharpness, networks: [net]}\n")
    assert b"largest weight" in spawn("sweep", "small.3", "--seeds", 2, "--lang", "en").stdout


@pytest.mark.skipif(os.name != "posix", reason="the benchmark reads memory through wait4")
def test_the_benchmark_runs(tmp_path):
    (script := tmp_path / "baseline.py").write_text("")
    command = [
        sys.executable,
        ROOT / "benchmarks/run.py",
        script,
        "--only",
        "lecture",
        "--repeats",
        "1",
    ]
    table = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert re.search(r"\| `run all` \| [\d.]+ s, \d+ MB \| [\d.]+x \|", table)
