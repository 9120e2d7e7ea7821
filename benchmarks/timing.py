"""Stopwatches for calls, whole commands and the page's requests, and tables of their readings."""

import os
import statistics
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import httpx

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from browsing import serving

IMPORTS = ["-c", "import numpy, typer, rich.table"]  # the least that such a command could do


class Run(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest process


def timed(work, runs=9):
    """The median, in seconds."""
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds)


def python(*arguments, runs=1, cores=None, **environment):
    """The median run of a new Python process. This needs a Unix, and `cores` needs Linux."""
    command = [sys.executable, *map(str, arguments)]
    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    if cores:
        options["preexec_fn"] = lambda: os.sched_setaffinity(0, range(cores))
    done = []
    for _ in range(runs):
        start = time.perf_counter()
        with subprocess.Popen(command, env=os.environ | environment, **options) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{command} failed")
        megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        done.append(Run(time.perf_counter() - start, megabytes))
    return sorted(done)[runs // 2]


def command(*arguments, **options):
    return python("-m", "timbrary", *arguments, **options)


def report(title, *arguments, **options):
    run = command(*arguments, **options)
    print(f"{title}: {run.seconds:.2f} s, {run.megabytes:.0f} MB", flush=True)
    return run.seconds


def aside(work, *arguments):
    """In a process of its own, because a child starts with its parent's peak memory."""
    with ProcessPoolExecutor(1) as process:
        return process.submit(work, *arguments).result()


@contextmanager
def page_client(library):
    """Sends requests to `timbrary serve` as its page does, once it has warmed up."""
    with serving(library) as (_, address):
        origin, token = address.split("/?token=")
        with httpx.Client(
            base_url=f"{origin}/api",
            headers={"Authorization": f"Bearer {token}"},
            event_hooks={"response": [httpx.Response.raise_for_status]},
            timeout=600,
            trust_env=False,
        ) as client:
            time.sleep(5)
            yield client


def figure(value):
    """Two significant digits, or all that come before the point."""
    if value is None or isinstance(value, str):
        return value or ""
    return (
        f"{value:,.0f}" if value >= 9.95 else f"{value:.1f}" if value >= 0.995 else f"{value:.2f}"
    )


def print_table(headings, rows):
    for cells in (headings, ["---"] * len(headings), *rows):
        print(f"| {' | '.join(map(figure, cells))} |", flush=True)
