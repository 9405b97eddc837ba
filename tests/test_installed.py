"""The wheel as users install it: the command, a notebook, and a plug-in beside it."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT, slow, snapshot, spawn

pytestmark = slow

PLUGIN = """
import numpy as np
import verify

@verify.register_dataset("stripes")
class Stripes(verify.Dataset):
    def pattern(self, rng):
        points = rng.random((self.points, 2))
        return points, points[:, 0] > 0.5

@verify.register_kind("sharpness")
class Sharpness(verify.PerNetwork):
    measures = {"largest": verify.column("가장 큰 가중치", "largest weight")}

    def measure(self, name, lab):
        return {"largest": np.abs(lab.trained(name).parameters).max()}
"""


def python(*arguments):
    subprocess.run([sys.executable, "-m", *arguments], check=True, capture_output=True)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    python("build", "--no-isolation", "--outdir", folder, ROOT)  # by way of the sdist
    python(
        "pip",
        "install",
        "--no-deps",
        "--no-index",
        "--target",
        folder / "site",
        *folder.glob("*.whl"),
    )
    return folder / "site"


def test_the_wheel_runs_in_an_empty_folder(site, tmp_path):
    (empty := tmp_path / "empty").mkdir()
    installed = {"cwd": empty, "PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": "1"}
    before = snapshot(site)
    assert spawn("run", "all", **installed).returncode == 0
    assert spawn("report", "1", "-o", tmp_path / "page.html", **installed).returncode == 0
    inside = site / "verify/bundled"
    for arguments in (["all"], ["all", "--root", inside], [inside / "configs/problem1.yaml"]):
        assert b"read-only" in spawn("update", *arguments, **installed).stderr
    assert snapshot(site) == before
    assert not list(empty.iterdir())
    assert (site / "verify/py.typed").exists()


def test_the_api_page_runs_in_a_notebook(site, tmp_path, monkeypatch):
    import nbformat

    page = (ROOT / "docs/api.md").read_text("utf-8")
    steps = re.findall(r"```python\n(.*?)```(?:\n\n```text\n(.*?)```)?", page, re.DOTALL)
    sources = [*(code for code, _ in steps), "print(verify.__file__)"]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    monkeypatch.setenv("PYTHONPATH", str(site))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    nbformat.write(notebook, path := tmp_path / "page.ipynb")
    # nbclient's command reads the notebook in the locale's encoding.
    client = [sys.executable, "-X", "utf8", "-c", "from nbclient.cli import main; main()"]
    subprocess.run([*client, "--inplace", path], check=True, cwd=tmp_path)

    *outputs, (where,) = (cell.outputs for cell in nbformat.read(path, 4).cells)
    assert where.text.startswith(str(site))
    for own, (code, shown) in zip(outputs, steps, strict=True):
        assert "".join(each.get("text", "") for each in own) == shown, code
    assert any(
        "<table>" in each.get("data", {}).get("text/html", "") for own in outputs for each in own
    )


def test_a_kind_from_an_installed_package(tmp_path):
    (package := tmp_path / "package").mkdir()
    (package / "sharp.py").write_text(PLUGIN, "utf-8")
    (package / "pyproject.toml").write_text(
        'build-system = {requires = ["hatchling"], build-backend = "hatchling.build"}\n'
        '[project]\nname = "sharp"\nversion = "1"\n'
        'entry-points."verify239.plugins".sharp = "sharp"\n'
        '[tool.hatch.build]\ninclude = ["sharp.py"]\n'
    )
    python(
        "pip",
        "install",
        "--no-build-isolation",
        "--no-index",
        "--target",
        tmp_path / "site",
        package,
    )
    config = {
        "datasets": {"data": {"kind": "stripes", "seed": 1, "points": 90, "train": 60}},
        "networks": {"net": {"hidden": [4], "steps": 50}},
        "sections": [{"number": 1, "kind": "sharpness", "networks": ["net"]}],
    }
    (tmp_path / "mine.yaml").write_text(json.dumps(config))
    assert spawn("run", "mine.yaml", cwd=tmp_path).returncode == 2

    installed = {"cwd": tmp_path, "PYTHONPATH": str(tmp_path / "site"), "VERIFY239_LANG": "en"}
    assert spawn("update", "mine.yaml", **installed).returncode == 0
    for command in (["run"], ["sweep", "--seeds", 2]):
        finished = spawn(*command, "mine.yaml", **installed)
        assert (finished.returncode, b"largest weight" in finished.stdout) == (0, True)
    assert spawn("report", "mine.yaml", "-o", "page.html", **installed).returncode == 0
    assert "largest weight" in (tmp_path / "page.html").read_text("utf-8")
