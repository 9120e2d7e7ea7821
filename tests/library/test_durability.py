"""Real processes that are killed, interrupted, starved of space or run side by side."""

import json
import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from timbrary import Library

from processes import TIMBRARY, running, wait_for, with_disk
from signals import hat, kick, noise, pluck, write

KILLS = int(os.environ.get("TIMBRARY_TEST_KILLS", 6))

# Says each step when it is done. Small commits put many of them in the way of a kill.
SESSION = """
import sys, pathlib, timbrary
from timbrary.library import scanning
scanning._MOST_AT_ONCE = 3
library, root = timbrary.Library(sys.argv[1], n_jobs=None), pathlib.Path(sys.argv[2])
timbrary.describe([1.0, -1.0], 44100)
print("ready", flush=True)
library.scan(root)
for path in sorted(root.glob("*/*.wav"))[::2]:
    library.label("mine", path.parent.name, path)
    print(path, flush=True)
for _ in range(3):
    library.train("mine")
"""


@pytest.fixture
def sounds(tmp_path):
    for n in range(20):
        for name, sound in (("kick", kick(n)), ("hat", hat(n)), ("pluck", pluck(200 + 9 * n))):
            write(tmp_path / "sounds" / name / f"{n}.wav", sound)
    return tmp_path / "sounds"


@pytest.fixture
def slow_sounds(tmp_path):
    write(tmp_path / "slow" / "0.wav", 0.1 * noise(10))
    for n in range(1, 5000):
        (tmp_path / "slow" / f"{n}.wav").hardlink_to(tmp_path / "slow" / "0.wav")
    return tmp_path / "slow"


def check_integrity(path):
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert not db.execute("PRAGMA foreign_key_check").fetchall()


def state(library):
    with closing(sqlite3.connect(library.path)) as db:
        query = "SELECT digest, vector FROM sounds LEFT JOIN descriptors ON sound = id ORDER BY 1"
        sounds = db.execute(query).fetchall()
    matches = library.search()
    nearest = [each.path for each in library.similar(matches[0].path, 5)]
    return sounds, matches, nearest, library.search('"hat 1"'), library.status().folders


def test_a_kill_at_any_moment_loses_nothing(library, sounds, tmp_path):
    with running(sys.executable, "-c", SESSION, library.path, sounds) as unbroken:
        unbroken.stdout.readline()
        start = time.monotonic()
        assert unbroken.wait() == 0
        seconds = time.monotonic() - start
    expected, moments, cut_short = state(library), random.Random(0), 0
    for n in range(KILLS):
        killed = Library(tmp_path / f"killed{n}.db", n_jobs=None)
        with running(sys.executable, "-c", SESSION, killed.path, sounds) as session:
            session.stdout.readline()
            time.sleep(seconds * (n + moments.random()) / KILLS)
            session.kill()
            acknowledged = session.stdout.read().splitlines()
            cut_short += session.wait() == -signal.SIGKILL
        killed.status()
        check_integrity(killed.path)
        killed.scan(sounds)
        assert state(killed) == expected
        for label in {os.path.basename(os.path.dirname(path)) for path in acknowledged}:
            with killed.connect() as db:
                query = """SELECT name FROM labels JOIN files USING (sound) WHERE class = ?"""
                stored = {str(sounds / label / n.decode()) for (n,) in db.execute(query, [label])}
            assert stored >= {path for path in acknowledged if f"/{label}/" in path}
        if acknowledged:
            assert killed.train("mine").classes == killed.taxonomy("mine").summary().classes
    assert cut_short


def test_a_kill_while_files_are_being_recognised_loses_nothing(library, sounds):
    library.train("mine", sounds)
    moved = sounds.rename(sounds.with_name("moved"))
    code = f"""
import os, timbrary
from timbrary.library import scanning
scanning._MOST_AT_ONCE, record, calls = 7, scanning.record, iter(range(30, -1, -1))
scanning.record = lambda *row: record(*row) if next(calls) else os.kill(os.getpid(), 9)
timbrary.Library().scan({str(moved)!r})"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == -signal.SIGKILL
    report = library.scan(moved)
    assert (report.analysed, report.unchanged, report.moved) == (0, 60, 32)
    assert (library.status().sounds, library.status().folders) == (60, [str(moved)])


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_stops_a_scan_and_its_workers(library, slow_sounds, jobs):
    with running(*TIMBRARY, "scan", slow_sounds, "-j", jobs, start_new_session=True) as scan:
        wait_for(lambda: library.status().sounds)
        os.killpg(scan.pid, signal.SIGINT)  # as a terminal does
        assert scan.communicate(timeout=2) == ("", "")
    assert scan.returncode == 130


def test_ctrl_c_stops_a_wait_for_the_lock(library, samples):
    library.scan(samples)
    code = f"""import timbrary
library = timbrary.Library()
print(flush=True)
library.label("a", "b", {str(samples)!r})"""
    with closing(sqlite3.connect(library.path)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        with running(sys.executable, "-c", code) as waiting:
            waiting.stdout.readline()
            time.sleep(0.5)
            waiting.send_signal(signal.SIGINT)
            assert "KeyboardInterrupt" in waiting.communicate(timeout=2)[1]


def test_ctrl_c_stops_a_long_statement(library):
    code = """import timbrary
with timbrary.Library().connect() as db:
    print(flush=True)
    db.execute("WITH n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n")"""
    with running(sys.executable, "-c", code) as busy:
        busy.stdout.readline()
        time.sleep(0.2)
        busy.send_signal(signal.SIGINT)
        assert busy.communicate(timeout=2)[1].endswith("KeyboardInterrupt\n")


def test_a_full_disk_gives_a_clear_error_and_an_intact_library(samples, sounds, tmp_path):
    (disk := tmp_path / "disk").mkdir()
    code = f"""
import contextlib, json, os, shutil, subprocess, sys, timbrary
library, filler = timbrary.Library("{disk}/library.db"), "{disk}/filler"
library.train("kinds", "{samples}")
outcomes = []
for spare in (0, 60_000, 250_000):
    with open(filler, "wb") as file:
        os.posix_fallocate(file.fileno(), 0, shutil.disk_usage("{disk}").free - spare)
    command = [sys.executable, "-m", "timbrary", "scan", "{sounds}", "--library", library.path]
    done = subprocess.run(command, capture_output=True, text=True)
    found = len(library.search("kinds:drum in:{samples}")) if spare else None
    os.remove(filler)
    outcomes.append([done.returncode, done.stderr, found])
library.scan("{sounds}")
print(json.dumps(outcomes))
shutil.copy(library.path, "{tmp_path}/after.db")"""
    output = subprocess.check_output(with_disk(disk, "20m", sys.executable, "-c", code))
    for (status, message, found), expected in zip(json.loads(output), (None, 8, 8), strict=True):
        assert (status, message.count("\n"), found) == (1, 1, expected)
        assert "disk is full" in message
    check_integrity(tmp_path / "after.db")
    after = Library(tmp_path / "after.db").status()
    assert (after.sounds, sum(after.taxonomies[0].classes.values())) == (72, 12)


def test_searching_and_labelling_go_on_during_a_scan(library, samples, slow_sounds):
    library.scan(samples)
    with running(*TIMBRARY, "scan", slow_sounds, "-j", 1) as scan:
        wait_for(lambda: library.search('"slow"'))
        seen = len(library.search('"slow"'))
        for path in samples.rglob("*.wav"):
            library.label("mine", path.parent.name, path)
        library.train("mine")
        assert len(library.search(f"mine:pluck in:{samples}")) == 4
        assert "Hat" in library.similar(samples / "drum" / "hat" / "Hat0.wav", 1)[0].path
        wait_for(lambda: len(library.search('"slow"')) > seen)
        assert scan.poll() is None


def test_two_scans_at_once_do_no_harm(library, sounds, tmp_path):
    alone = Library(tmp_path / "alone.db")
    for folder in (sounds, sounds.with_name("moved")):
        sounds.rename(folder)
        with running(*TIMBRARY, "scan", folder) as one, running(*TIMBRARY, "scan", folder) as two:
            assert [scan.communicate()[1] for scan in (one, two)] == ["", ""]
        alone.scan(folder)
        check_integrity(library.path)
        assert state(library) == state(alone)


@pytest.mark.parametrize("fault", ["ctypes.string_at(0)", "ctypes.PyDLL(None).sleep(999)"])
def test_a_decoder_that_crashes_or_hangs_costs_one_file(library, samples, tmp_path, fault):
    """The hang holds the GIL, so no Python thread could end it."""
    write(samples / "drum" / "cursed.wav", kick(), 12345, subtype="FLOAT")
    (tmp_path / "sitecustomize.py").write_text(f"""
import ctypes, soundfile
read = soundfile.SoundFile.read
soundfile.SoundFile.read = lambda self, *a, **k: (
    {fault} if self.samplerate == 12345 else read(self, *a, **k)
)""")
    code = f"""import timbrary, timbrary.descriptors.workers as workers
workers._PATIENCE_SECONDS = 4
timbrary.Library(n_jobs=1).scan({str(samples)!r})"""
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    subprocess.run([sys.executable, "-c", code], env=environment, check=True, timeout=100)
    [failure] = library.status().failures
    assert (os.path.basename(failure.path), library.status().sounds) == ("cursed.wav", 12)
    assert "crashed or hung" in failure.reason


def test_a_pipe_or_a_locked_folder_costs_only_itself(library, samples):
    os.mkfifo(samples / "pipe.wav")
    library.scan(samples)
    (samples / "pluck").chmod(0)
    # Root may read anything, unless it gives that up.
    humble = ["setpriv", "--bounding-set", "-dac_override,-dac_read_search"] * (not os.getuid())
    report = json.loads(subprocess.check_output([*humble, *TIMBRARY, "scan", samples, "--json"]))
    (samples / "pluck").chmod(0o755)
    assert (report["unchanged"], report["offline"]) == (8, 4)
    assert sorted(each["reason"] for each in report["failures"]) == [
        "It is not a regular file.",
        "You do not have permission to read it.",
    ]
    assert (library.scan(samples).unchanged, library.status().failed) == (12, 1)
