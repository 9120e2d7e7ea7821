"""A real Dask scheduler and real workers, on loopback."""

import json
import os
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager

import pytest
from distributed import Client

from timbrary import Library, TimbraryError

from processes import running, wait_for, with_disk
from signals import kick, noise, write

DASK = [sys.executable, "-m", "dask"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def group(*command):
    """A process whose children end with it."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with running(*command, start_new_session=True, **quiet) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)


class Cluster:
    def __init__(self, stack, file):
        self._stack = stack
        command = [*DASK, "scheduler", *LOOPBACK, "--port", 0, "--scheduler-file", file]
        self.scheduler = stack.enter_context(group(*command))
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def add_workers(self, count, *options, wrap=lambda *command: command):
        command = wrap(*DASK, "worker", self.address, *LOOPBACK, *options)
        workers = [self._stack.enter_context(group(*command)) for _ in range(count)]
        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(count, timeout=120)
        return workers


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:
        yield Cluster(stack, tmp_path / "scheduler.json")


def stored(library):
    with closing(sqlite3.connect(library.path)) as db:
        return db.execute(
            """SELECT path, name, problem, digest, vector FROM files
               JOIN folders ON folders.id = folder LEFT JOIN sounds ON sounds.id = files.sound
               LEFT JOIN descriptors ON descriptors.sound = sounds.id ORDER BY 1, 2"""
        ).fetchall()


def test_it_equals_a_local_scan_even_if_a_worker_is_killed(library, cluster, samples, tmp_path):
    (samples / "bad.wav").write_text("<html>")
    write(samples / os.fsdecode(b"caf\xe9.wav"), kick(9))
    for n in range(120):
        write(samples / "noise" / f"{n}.wav", 0.1 * noise(2, n))
    victim, _ = cluster.add_workers(2)

    def kill_one(done, total):
        if done == 1:
            os.killpg(victim.pid, signal.SIGKILL)

    remote = Library(tmp_path / "remote.db", progress=kill_one)
    assert remote.scan(samples, scheduler=cluster.address) == library.scan(samples)
    assert victim.wait() == -signal.SIGKILL
    assert stored(remote) == stored(library)
    assert len(stored(remote)) == 134

    (samples / "noise" / "0.wav").rename(samples / "renamed.wav")
    report = Library(remote.path).scan(samples, scheduler=cluster.address)
    assert (report.analysed, report.moved) == (0, 1)


@pytest.mark.parametrize(
    ("preload", "message"),
    [
        ("import timbrary\ntimbrary.__version__ = '0.0.1'", "has Timbrary 0.0.1 with analysis"),
        ("import sys\nsys.modules['timbrary'] = None", "has no Timbrary"),
    ],
)
def test_a_worker_with_another_version_is_named(library, cluster, samples, preload, message):
    cluster.add_workers(1, "--preload", preload)
    with pytest.raises(TimbraryError, match=f"The worker tcp://127.0.0.1:.* {message}"):
        library.scan(samples, scheduler=cluster.address)
    assert not stored(library)


def test_a_worker_without_the_files_is_named(library, cluster, samples):
    cluster.add_workers(1, wrap=lambda *command: with_disk(samples, "1m", *command))
    with pytest.raises(TimbraryError, match=r"The worker tcp://127.0.0.1:.* cannot read .*Hat0"):
        library.scan(samples, scheduler=cluster.address)
    assert not stored(library)


def test_a_cluster_without_workers(library, cluster, samples, monkeypatch):
    monkeypatch.setattr("timbrary.library.cluster._WORKERLESS_SECONDS", 0.2)
    with pytest.raises(TimbraryError, match="has no workers"):
        library.scan(samples, scheduler=cluster.address)


def test_a_scheduler_that_dies_costs_only_the_rest(library, cluster, samples, monkeypatch):
    monkeypatch.setattr("timbrary.library.cluster._CONNECT_SECONDS", 2)
    cluster.add_workers(1, "--nthreads", 1)
    failing = Library(progress=lambda *_: cluster.scheduler.kill())
    with pytest.raises(TimbraryError, match="scheduler has gone"):
        failing.scan(samples, scheduler=cluster.address)
    report = library.scan(samples)
    assert (report.analysed + report.unchanged, report.unchanged > 0) == (12, True)


def test_an_address_where_nothing_answers(library, samples, monkeypatch):
    monkeypatch.setattr("timbrary.library.cluster._CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(TimbraryError, match="No Dask scheduler answers"):
            library.scan(samples, scheduler=f"127.0.0.1:{deaf.getsockname()[1]}")
