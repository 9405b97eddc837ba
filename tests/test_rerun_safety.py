"""A run gets the whole project, and changes nothing of the user's."""

import os
import signal
import subprocess
import sys
import time
import venv

import pytest
from conftest import PROGRAM, invoke, links, not_on_windows, slow, snapshot
from filelock import FileLock
from rerun_tools import checked, notebook, notebooks, pytorch

from verify.studies.rerun.running import copies, landlock, project

enforced = pytest.mark.skipif(not landlock.protects_content(), reason="needs Linux with Landlock")


@pytest.fixture
def course(tmp_path, monkeypatch):
    """Writes a file of a project, which the command is run in. Beside it lies `kept.txt`."""
    (tmp_path / "course").mkdir()
    (tmp_path / "kept.txt").write_text("precious")
    monkeypatch.chdir(tmp_path / "course")
    monkeypatch.setenv("KEPT", str(tmp_path / "kept.txt"))

    def write(name, text):
        path = tmp_path / "course" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    return write


@pytest.fixture(params=["as on this system", "with no help from the kernel"])
def any_system(request, monkeypatch):
    if request.param != "as on this system":
        monkeypatch.setattr(landlock, "version", lambda: 0)


def test_a_helper_finds_data_that_the_lesson_never_names(course, tmp_path, monkeypatch):
    course("data/five.txt", "5")
    course(
        "lib/tools.py",
        "import pathlib\nN = (pathlib.Path(__file__).parents[1] / 'data/five.txt').read_text()",
    )
    lesson = course(
        "one/a.py", "import sys\nsys.path.append('..')\nfrom lib.tools import N\nprint(N)\n# 5\n"
    )
    assert checked(lesson).status == "fine"

    monkeypatch.chdir(lesson.parent)
    assert checked(lesson).status == "stopped"
    assert ".." in checked(lesson).not_copied
    assert checked(lesson, root=tmp_path / "course").status == "fine"
    (tmp_path / "course/.git").mkdir()
    assert checked(lesson).status == "fine"


def test_every_run_starts_from_the_project_as_it_is(course, tmp_path):
    course("count.txt", "5")
    course("gone/file.txt", "")
    code = """\
import os, shutil
print(open("count.txt").read(), sorted(os.listdir()), os.listdir("gone"))
open("count.txt", "w").write("6")
shutil.rmtree("gone")
os.makedirs("new/deep")
os.chmod("new", 0o500)
os.remove(__file__)
# 5 ['a.py', 'count.txt', 'gone'] ['file.txt']
"""
    lesson = course("a.py", code)
    before, variables = snapshot(tmp_path), dict(os.environ)
    file = checked(lesson, jobs=1)
    assert (file.status, file.findings, file.failed_twins) == ("fine", [], [])
    assert (snapshot(tmp_path), dict(os.environ)) == (before, variables)


def test_data_is_copied_once_for_each_core_and_not_for_each_twin(course, monkeypatch):
    course("data.bin", "x" * 1000)
    course("env/pyvenv.cfg", "")
    course(".git/HEAD", "")
    copied = []
    real_copy = copies.shutil.copy2
    monkeypatch.setattr(
        copies.shutil, "copy2", lambda old, new: copied.append(old.name) or real_copy(old, new)
    )
    file = checked(course("a.py", "print(1)\n# 2\n"), runs=8, jobs=1)
    assert (file.runs, sorted(copied)) == (9, ["a.py", "data.bin"])


def test_a_large_file_can_be_read_and_overwritten_in_the_copy(course, monkeypatch, any_system):
    monkeypatch.setattr(project, "LINKED_FROM", 1000)
    large = course("large.txt", "x" * 2000)
    code = "open('large.txt', 'a').write('y')\nprint(len(open('large.txt').read()))\n# 2001\n"
    file = checked(course("a.py", code), jobs=1)
    assert (file.status, file.findings, large.stat().st_size) == ("fine", [], 2000)


def test_in_a_huge_folder_a_lesson_runs_but_is_not_updated(course, monkeypatch):
    monkeypatch.setattr(project, "MOST_ENTRIES", 20)
    for number in range(40):
        course(f"{number}.csv", "")
    course("tools.py", "N = 3")
    assert checked(course("a.py", "import tools\nprint(tools.N)\n# 3\n")).status == "fine"
    code = "import glob\nprint(len(glob.glob('*.csv')))\n# 40\n"
    finished = invoke("rerun", course("b.py", code), "--update", "--lang", "en", "--runs", 1)
    assert finished.exit_code == 1
    assert (
        "its copy of the project lacks" in finished.stdout
        and "Nothing was written" in finished.stdout
    )
    assert course("c.py", "").with_name("b.py").read_text() == code


def test_data_above_the_project_is_never_stored_as_missing(course):
    code = "import glob\nprint(len(glob.glob('../*.txt')))\n# 1\n"
    lesson = course("a.py", code)
    assert (checked(lesson, update=True).status, lesson.read_text()) == ("different", code)


def test_a_printed_path_is_the_projects_own(course, tmp_path):
    lesson = course("a.py", "import os\nprint('in', [os.getcwd()], os.getcwd())\n")
    checked(lesson, update=True)
    here = str(tmp_path / "course")
    assert lesson.read_text().endswith(f"# in {[here]} {here}\n")


IN_A_WORKER = "multiprocessing.get_context('spawn').Pool(1).apply(kept.write_text, ['lost'])"


@pytest.mark.parametrize(
    "change",
    [
        "kept.write_text('lost')",
        "kept.touch(); kept.write_text('lost')",
        "kept.unlink()",
        "kept.chmod(0o400)",
        "kept.with_name('new.txt').write_text('')",
        "kept.with_name('new').mkdir()",
        "pathlib.Path(__file__).replace(kept)",
        "sqlite3.connect(kept.with_name('new.db'))",
        pytest.param(IN_A_WORKER, marks=slow),
        pytest.param("os.symlink(kept, 'link'); open('link', 'w')", marks=links),
        pytest.param("import torch; torch.save([], kept)", marks=[slow, pytorch]),
    ],
)
def test_python_changes_nothing_outside_the_copy(course, tmp_path, any_system, change):
    code = "import multiprocessing, os, pathlib, sqlite3\nkept = pathlib.Path(os.environ['KEPT'])\n"
    lesson = course("a.py", f"{code}if __name__ == '__main__':\n    {change}\n    print(1)\n# 1\n")
    before = snapshot(tmp_path)
    assert "rerun changes nothing outside" in checked(lesson).failure.text.en
    assert snapshot(tmp_path) == before


@enforced
def test_no_other_program_does_either(course, tmp_path):
    commands = 'echo lost > "$KEPT"; rm -f "$KEPT"; mv "$KEPT" here; echo fine > mine; cat mine'
    lesson = course("a.py", f"import os\nos.system({commands!r})\n# fine\n")
    before = snapshot(tmp_path)
    assert (checked(lesson).status, snapshot(tmp_path)) == ("fine", before)


@not_on_windows("the cache folder is found by a variable of Unix")
def test_a_cache_works_but_an_environment_inside_it_is_protected(course, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    code = "import os, sys\nprint(open(os.environ['XDG_CACHE_HOME'] + '/{}/x', 'w').write('ab'))\n# 2\n"
    (tmp_path / "cache/models").mkdir(parents=True)
    venv.create(tmp_path / "cache/envs/one")
    options = {"python": tmp_path / "cache/envs/one"}
    assert checked(course("a.py", code.format("models")), **options).status == "fine"
    assert checked(course("a.py", code.format("envs/one")), **options).status == "stopped"


@slow
def test_pip_installs_nothing_and_the_page_says_so(course, any_system):
    pytest.importorskip("pip")
    command = "[sys.executable, '-m', 'pip', 'install', '--no-index', 'no-such-package']"
    code = f"import subprocess, sys\nsubprocess.check_call({command})\nprint(1)\n# 1\n"
    finished = invoke("rerun", course("a.py", code), "--lang", "en")
    assert (finished.exit_code, "nothing was installed" in finished.stdout) == (0, True)


def test_the_page_never_replaces_a_file_that_the_code_reads(course):
    tools = course("tools.py", "N = 3")
    lesson = course("a.py", "import tools\nprint(tools.N)\n# 3\n")
    assert (invoke("rerun", lesson, "-o", tools).exit_code, tools.read_text()) == (2, "N = 3")
    assert invoke("rerun", lesson, "-o", course("page.md", "old")).exit_code == 0


def test_the_users_own_sitecustomize_still_runs(course, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", "site")
    course("site/sitecustomize.py", "import builtins\nbuiltins.N = 4")
    assert checked(course("a.py", "print(N)\n# 4\n")).status == "fine"


@slow
@notebooks
def test_another_python_needs_none_of_our_packages(saved, tmp_path):
    venv.create(bare := tmp_path / "bare")
    script = saved("import os, sys\nprint(os.path.basename(sys.prefix))\n# bare\n", "a.py")
    file = checked(script, python=bare)
    assert (file.status, file.failed_twins) == ("fine", [])
    assert "ipykernel" in checked(saved(notebook(("1", [])), "a.ipynb"), python=bare).error.en


@pytest.fixture
def lingering(saved, tmp_path, monkeypatch):
    """A document whose grandchild holds a lock for as long as it lives."""
    # A cache is the only place outside its copy where a run may write.
    (tmp_path / "cache").mkdir()
    (tmp_path / "course").mkdir()
    monkeypatch.setenv("TORCH_HOME", str(tmp_path / "cache"))
    lock, ready = tmp_path / "cache/lock", tmp_path / "cache/ready"
    grandchild = f"import filelock, time; held = filelock.FileLock({str(lock)!r}); held.acquire(); "
    grandchild += f"open({str(ready)!r}, 'w'); time.sleep(120)"
    code = f"import subprocess, sys\nsubprocess.run([sys.executable, '-c', {grandchild!r}])\n# 1\n"
    return saved(code, "course/a.py"), FileLock(lock, timeout=30), ready


@slow
def test_a_timeout_leaves_no_process(lingering):
    script, lock, ready = lingering
    assert "not finished after 6 s" in checked(script, timeout=6).failure.text.en
    with lock:
        assert ready.exists()


@slow
def test_a_kill_leaves_no_process(lingering):
    script, lock, ready = lingering
    with subprocess.Popen([*PROGRAM, "rerun", script]) as process:
        while not ready.exists() and process.poll() is None:
            time.sleep(0.05)
        process.kill()
    with lock:
        assert ready.exists()


# The program, which gets a signal once a file exists.
SIGNALLED = """
import os, signal, threading, time, verify.__main__
def send():
    while not os.path.exists(os.environ["READY"]):
        time.sleep(0.05)
    signal.raise_signal(int(os.environ["SIGNAL"]))
threading.Thread(target=send).start()
verify.__main__.main()
"""


@slow
@pytest.mark.parametrize(
    "name", [name for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
)
def test_a_signal_leaves_no_process_and_no_file(lingering, tmp_path, name):
    script, lock, ready = lingering
    number = getattr(signal, name)
    (temporary := tmp_path / "tmp").mkdir()
    variables = os.environ | {
        "TMPDIR": str(temporary),
        "READY": str(ready),
        "SIGNAL": str(int(number)),
    }
    program = [
        sys.executable,
        "-c",
        f"import signal; signal.signal({number}, signal.SIG_DFL){SIGNALLED}",
    ]
    finished = subprocess.run([*program, "rerun", script], env=variables, timeout=60)
    with lock:
        assert (finished.returncode, list(temporary.iterdir())) == (128 + number, [])
