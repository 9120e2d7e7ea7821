"""Scan on a Dask cluster on loopback: `python benchmarks/cluster.py FOLDER`.

The time that this process spends on each sound limits how many cores one scan can keep busy.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from distributed import Client

from timbrary import Library

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def scan(title, library, folder, scheduler=None):
    wall, cpu = time.perf_counter(), time.process_time()
    sounds = Library(library).scan(folder, scheduler=scheduler).analysed
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(f"{title}: {sounds / wall:,.0f} sounds a second; {1e6 * cpu / sounds:.0f} µs each here")


with tempfile.TemporaryDirectory() as work:
    file = Path(work, "scheduler.json")
    processes = [
        subprocess.Popen(
            [sys.executable, "-m", "dask", *role, *LOOPBACK, "--scheduler-file", file],
            stderr=subprocess.DEVNULL,
        )
        for role in (["scheduler", "--port", "0"], ["worker"])
    ]
    try:
        with Client(scheduler_file=file) as client:
            client.wait_for_workers(1)
            address = client.scheduler.address
        scan("cluster", Path(work, "cluster.db"), sys.argv[1], address)
    finally:
        for process in reversed(processes):
            process.terminate()
            process.wait()
    scan("local", Path(work, "local.db"), sys.argv[1])
