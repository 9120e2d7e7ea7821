"""Open the library for a command, and show on standard error how its analysis is getting on."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import timbrary
from timbrary.cli.output import tell
from timbrary.streams import Progress

if TYPE_CHECKING:
    from timbrary.library.library import Library

_LOG_SECONDS = 10
_MEMORY_MB = 40


def open_library(path: Path | None, jobs: int = -1, progress: Progress | None = None) -> "Library":
    """A command asks once, so a large library's points are better streamed than kept."""
    return timbrary.Library(path, n_jobs=jobs, progress=progress, memory_mb=_MEMORY_MB)


@contextmanager
def working_library(path: Path | None, jobs: int = -1, quiet: bool = False) -> Iterator["Library"]:
    """The library for a command that analyses files, showing its progress unless `quiet`."""
    with nullcontext() if quiet else _showing_progress() as progress:
        yield open_library(path, jobs, progress)


@contextmanager
def _showing_progress() -> Iterator[Progress]:
    """A bar with the time left on a terminal. In a log, a line now and then."""
    if not sys.stderr.isatty():
        yield _progress_log()
        return
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        *("{task.description}", progress.BarColumn(), "{task.fields[count]}"),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    )
    task = bar.add_task("Looking for sounds", total=None, count="")

    def advance(done: int, total: int) -> None:
        count = f"{done:,} of {total:,}; time left"
        bar.update(task, description="Analysing", completed=done, total=total, count=count)
        if done == total:  # make way for results
            bar.stop()

    with bar:
        yield advance


def _progress_log() -> Progress:
    started = logged = 0.0

    def log(done: int, total: int) -> None:
        nonlocal started, logged
        now = time.monotonic()
        if done == 1:
            started = logged = now
        elif now - logged > _LOG_SECONDS:
            logged, left = now, (now - started) / done * (total - done)
            tell(f"Analysed {done:,} of {total:,}; about {left:.0f} s left.")

    return log
