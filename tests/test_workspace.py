"""`init` and `update`: what gets written, and what never does."""

import errno
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from conftest import ROOT, SMALL, invoke, links, not_on_windows, replace_in, snapshot

import verify


def test_init_copies_everything_and_overwrites_nothing(tmp_path):
    assert invoke("init", tmp_path).exit_code == 0
    copied = {path.relative_to(tmp_path): text for path, text in snapshot(tmp_path).items()}
    originals = snapshot(ROOT / "configs") | snapshot(ROOT / "golden")
    schema = {Path("configs/schema.json"): invoke("schema").stdout.encode()}
    assert copied == {path.relative_to(ROOT): text for path, text in originals.items()} | schema

    (tmp_path / "configs/problem1.yaml").write_text("mine")
    (tmp_path / "golden/problem1.txt").unlink()
    (tmp_path / "golden/problem2.txt").write_text("mine")
    (tmp_path / "configs/problem3.yaml").rename(tmp_path / "configs/problem3.yml")
    before = snapshot(tmp_path)
    assert invoke("init", tmp_path).exit_code == 0
    assert snapshot(tmp_path) == before


def test_the_bundled_copy_is_read_only(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "bundled copy" in invoke("run", "1").stderr
    refused = invoke("update", "1")
    assert refused.exit_code == 2
    assert "verify239 init" in refused.stderr
    assert invoke("init", ROOT / "verify/here").exit_code == 2


def test_the_workspace_is_found_from_below(home, monkeypatch):
    monkeypatch.chdir(home.golden.parent)
    assert invoke("run", "small").exit_code == 0


@pytest.mark.parametrize(
    ("folder", "golden"),
    [("other", "other/small.golden.txt"), ("other/configs", "other/golden/small.txt")],
)
def test_a_namesake_given_by_path_has_its_own_golden(home, folder, golden):
    namesake = home.root / folder / "small.yaml"
    namesake.parent.mkdir(parents=True)
    namesake.write_text(SMALL.replace("seed: 1", "seed: 2"), "utf-8")
    before = snapshot(home.root)
    assert "[NO GOLDEN]" in invoke("run", namesake, "--lang", "en").stdout
    assert invoke("update", namesake).exit_code == 0
    after = snapshot(home.root)
    assert after.pop(home.root / golden)
    assert after == before
    assert invoke("run", namesake, "small", "configs/small.yaml").exit_code == 0


def test_updating_a_section_leaves_every_other_byte(home):
    replace_in(home.golden, " 42 ", " 43 ")
    stored = b"\xef\xbb\xbf" + home.golden.read_bytes().replace(b"\n", b"\r\n")
    home.golden.write_bytes(stored)
    replace_in(home.config, "[1, 2, 3]", "[1, 2, 3, 4]")
    assert invoke("update", "small.2").exit_code == 0
    updated = home.golden.read_bytes()
    assert updated.startswith(stored)
    assert updated[len(stored) :].split() == [b"4", b"11", b"4", b"11"]
    assert updated.endswith(b"\r\n")


@pytest.mark.parametrize("order", [("small.1", "small.2"), ("small.2", "small.1")])
def test_sections_recorded_one_by_one_make_the_whole(home, order):
    whole = home.golden.read_bytes()
    home.golden.unlink()
    for target in order:
        assert invoke("run", "small").exit_code == 1
        assert invoke("update", target).exit_code == 0
    assert home.golden.read_bytes() == whole


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("number: 1", "number: 5"),
        (SMALL[SMALL.index("  - number: 2") :], ""),
        ("sections:\n", "sections:\n  - {number: 9, kind: sawtooth, levels: [2]}\n"),
    ],
    ids=["renumbered", "dropped", "added"],
)
def test_a_whole_update_gives_the_bytes_of_a_new_golden(home, old, new):
    replace_in(home.config, old, new)
    invoke("update", "small")
    updated = home.golden.read_bytes()
    home.golden.unlink()
    invoke("update", "small")
    assert updated == home.golden.read_bytes()


def test_a_full_disk_leaves_the_golden_whole(home, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    replace_in(home.config, "seed: 1", "seed: 2")
    before = snapshot(home.root)
    monkeypatch.setattr(os, "fsync", full)
    finished = invoke("update", "small")
    assert finished.exit_code == 2
    assert "No space left" in finished.stderr
    assert snapshot(home.root) == before


def test_two_updates_at_once_keep_both(home, monkeypatch):
    replace_in(home.config, "seed: 1", "seed: 2")
    replace_in(home.config, "[1, 2, 3]", "[1, 2]")
    both_writing, fsync = threading.Barrier(2), os.fsync

    def meet(file):  # without the lock, both would have read the old golden by now
        with suppress(threading.BrokenBarrierError):
            both_writing.wait(0.5)
        fsync(file)

    monkeypatch.setattr(os, "fsync", meet)
    with ThreadPoolExecutor(2) as pool:
        assert all(run.written for run in pool.map(verify.update, ["small.1", "small.2"]))
    assert verify.run("small").passed


@pytest.mark.parametrize("command", [("report",), ("run", "all"), ("compare", "x")], ids=str)
@pytest.mark.parametrize("link", [False, pytest.param(True, marks=links)])
def test_no_output_replaces_a_golden(home, command, link):
    before, page = home.golden.read_bytes(), home.root / "r.html"
    if link:
        page.symlink_to(home.golden)
    finished = invoke(*command, "-o", page if link else home.golden)
    assert (finished.exit_code, home.golden.read_bytes()) == (2, before)
    assert "is a config or a golden" in finished.stderr


def test_update_writes_no_golden_that_run_would_refuse(home, monkeypatch):
    monkeypatch.setattr("verify.snapshot.golden.MAX_BYTES", home.golden.stat().st_size + 5)
    before = snapshot(home.root)
    replace_in(home.config, "[1, 2, 3]", "[1, 2, 3, 4]")
    finished = invoke("update", "small")
    assert (finished.exit_code, home.golden.read_bytes()) == (2, before[home.golden])
    assert "would pass the limit" in finished.stderr


def test_a_read_only_golden_is_refused(home):
    replace_in(home.config, "seed: 1", "seed: 2")
    home.golden.chmod(0o444)
    before = home.golden.read_bytes()
    finished = invoke("update", "small")
    assert (finished.exit_code, home.golden.read_bytes()) == (2, before)
    assert "read-only" in finished.stderr


@not_on_windows("Windows files have no POSIX mode or owner")
def test_a_golden_keeps_its_mode_and_owner(home):
    replace_in(home.config, "seed: 1", "seed: 2")
    home.golden.chmod(0o640)
    os.chown(home.golden, os.geteuid() or 1234, os.getegid() or 1234)
    before = home.golden.stat()
    assert verify.update("small").written == [home.golden]
    after = home.golden.stat()
    assert (after.st_mode, after.st_uid, after.st_gid) == (
        before.st_mode,
        before.st_uid,
        before.st_gid,
    )


@pytest.mark.skipif(os.name != "nt", reason="only Windows keeps an open file from being replaced")
def test_a_golden_that_is_open_elsewhere(home):
    replace_in(home.config, "seed: 1", "seed: 2")
    before = snapshot(home.root)
    with home.golden.open("rb"):
        finished = invoke("update", "small")
    assert (finished.exit_code, snapshot(home.root)) == (2, before)
    assert "open in another program" in finished.stderr


def test_update_names_a_golden_without_a_config_and_keeps_it(home):
    (orphan := home.golden.with_name("old.txt")).write_text("mine")
    assert "[NO CONFIG] golden/old.txt" in invoke("update", "all", "--lang", "en").stdout
    assert orphan.read_text() == "mine"
