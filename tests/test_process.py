"""The real process: other CPUs, caches, signals, pipes, terminals and installation."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest
from conftest import PROGRAM, ROOT, replace_in, snapshot, spawn

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.fixture(scope="module")
def everything():
    finished = spawn("run", "all", "--format", "json", cwd=ROOT)  # JSON has every digit
    assert finished.returncode == 0
    return finished.stdout


@pytest.mark.parametrize(
    ("options", "variables"),
    [
        ([], {"NUMBA_CPU_NAME": "generic"}),
        (["--jobs", 1], {}),
        (["--jobs", 7], {"UNICODE_VERSION": "4.1.0", "COLUMNS": "20"}),
    ],
    ids=["generic CPU", "one core", "many threads"],
)
def test_the_same_bytes(everything, options, variables):
    assert (
        spawn("run", "all", "--format", "json", *options, cwd=ROOT, **variables).stdout
        == everything
    )


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp949"])
def test_a_pipe_gets_plain_utf8_whatever_its_encoding(home, encoding):
    finished = spawn("run", "small", PYTHONIOENCODING=encoding)
    assert finished.returncode == 0
    assert finished.stdout.startswith(home.golden.read_bytes())
    assert b"\x1b" not in finished.stdout + finished.stderr


def test_two_first_runs_at_once_and_then_a_truncated_cache(home, tmp_path):
    cache = tmp_path / "cache"
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
    racers = [
        subprocess.Popen([*PROGRAM, "run", "small"], env=environment, **PIPES) for _ in range(2)
    ]
    assert any([b"compiling" in racer.communicate()[1] for racer in racers])  # noqa: C419
    assert [racer.returncode for racer in racers] == [0, 0]

    (stored,) = cache.iterdir()
    stored.write_bytes(stored.read_bytes()[:1000])
    for compiles in (True, False):
        finished = spawn("run", "small", NUMBA_CACHE_DIR=str(cache))
        assert (finished.returncode, b"compiling" in finished.stderr) == (0, compiles)


def test_an_unwritable_cache(home):
    assert spawn("run", "small", NUMBA_CACHE_DIR=str(home.config / "under a file")).returncode == 0


@pytest.mark.parametrize(
    ("arguments", "absent"),
    [
        (["--help"], {"numpy", "pydantic", "yaml", "rich"}),
        (["list"], {"numba", "llvmlite"}),
        (["run", "1"], {"numba", "matplotlib", "jinja2"}),
    ],
)
def test_what_start_up_imports(everything, arguments, absent):
    log = spawn(*arguments, cwd=ROOT, PYTHONPROFILEIMPORTTIME="1").stderr.decode()
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in log.splitlines()}
    assert "click" in imported
    assert not imported & absent


@posix
@pytest.mark.parametrize("command", ["run", "update", "audit", "sweep"])
def test_ctrl_c_stops_a_training_that_would_take_an_hour(home, command):
    replace_in(home.config, "steps: 400", "steps: 100000000, batch: full")
    before = snapshot(home.root)
    with subprocess.Popen([*PROGRAM, command, "small"], **PIPES) as process:
        process.stderr.readline()
        time.sleep(0.3)
        process.send_signal(signal.SIGINT)
        try:
            assert b"Traceback" not in process.communicate(timeout=10)[1]
        finally:
            process.kill()
    assert process.returncode == 130
    assert snapshot(home.root) == before


@posix
def test_a_kill_while_writing_leaves_the_old_golden(home):
    replace_in(home.config, "seed: 1", "seed: 2")
    before = home.golden.read_bytes()
    dying = "import os, verify.__main__ as m; os.fsync = lambda _: os.kill(os.getpid(), 9)"
    dying += "; m.main()"
    assert subprocess.run([sys.executable, "-c", dying, "update", "all"], **PIPES).returncode == -9
    assert home.golden.read_bytes() == before
    assert spawn("update", "all").returncode == spawn("run", "all").returncode == 0


@posix
@pytest.mark.parametrize("status", [0, 1])
def test_a_closed_pipe_keeps_the_verdict(home, status):
    replace_in(home.config, "seed: 1", f"seed: {1 + status}")
    with subprocess.Popen([*PROGRAM, "run", "small"], **PIPES) as process:
        process.stdout.close()
        assert b"Error" not in process.stderr.read()
    assert process.returncode == status


@posix
@pytest.mark.parametrize("closed", [">&-", "2>&-"])
def test_a_closed_stream(home, closed):
    assert (
        subprocess.run(
            ["sh", "-c", f'"$@" {closed}', "sh", *PROGRAM, "run", "small"], **PIPES
        ).returncode
        == 0
    )


def on_a_terminal(*arguments, typed=b""):
    ours, theirs = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    process = subprocess.Popen(
        [*PROGRAM, *arguments], env=os.environ | {"TERM": "xterm"}, **streams
    )
    os.close(theirs)
    os.write(ours, typed)
    screen = b""
    with suppress(OSError):  # how Linux says that the other side has gone
        while more := os.read(ours, 4096):
            screen += more
    os.close(ours)
    return process.wait(), screen


@posix
def test_a_terminal_gets_colour_progress_and_a_question(home):
    _, screen = on_a_terminal("run", "small")
    assert b"\x1b[32m" in screen
    assert b"computing" in screen

    replace_in(home.config, "seed: 1", "seed: 2")
    before = home.golden.read_bytes()
    assert on_a_terminal("update", "small", typed=b"n\n")[0] == 1
    assert home.golden.read_bytes() == before
    assert on_a_terminal("update", "small", typed=b"y\n")[0] == 0
    assert home.golden.read_bytes() != before
    home.golden.unlink()
    assert on_a_terminal("update", "small", "--yes")[0] == 0


def test_the_shell_completes_problem_names(home):
    asking = {
        "_VERIFY239_COMPLETE": "bash_complete",
        "COMP_WORDS": "verify239 run sm",
        "COMP_CWORD": "2",
    }
    assert spawn(**asking).stdout.split() == [b"plain,small"]


def test_the_wheel_runs_in_an_empty_folder(tmp_path):
    def python(*arguments):
        subprocess.run([sys.executable, "-m", *arguments], check=True, **PIPES)

    python("build", "--no-isolation", "--outdir", tmp_path, ROOT)  # by way of the sdist
    site, empty = tmp_path / "site", tmp_path / "empty"
    python("pip", "install", "--no-deps", "--no-index", "--target", site, *tmp_path.glob("*.whl"))
    empty.mkdir()
    installed = {"cwd": empty, "PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": "1"}
    before = snapshot(site)
    assert spawn("run", "all", **installed).returncode == 0
    assert spawn("report", "1", "-o", tmp_path / "page.html", **installed).returncode == 0
    inside = site / "verify/bundled"
    for arguments in (["all"], ["all", "--root", inside], [inside / "configs/problem1.yaml"]):
        assert b"read-only" in spawn("update", *arguments, **installed).stderr
    assert snapshot(site) == before
    assert not list(empty.iterdir())
