"""Results go to standard output; progress and problems go to standard error."""

import json
import math
import os
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

import typer

from timbrary.audio.files import is_within
from timbrary.descriptors.describing import Progress
from timbrary.library.results import Problem

_LOG_SECONDS = 10


def print_json(record: object) -> None:
    """One line for a dictionary or a result."""
    print(json.dumps(record, default=vars, allow_nan=False))


def say(text: str = "", bold: bool = False) -> None:
    text = _printable(text, sys.stdout)
    print(typer.style(text, bold=True) if bold and sys.stdout.isatty() else text)


def tell(text: str) -> None:
    print(_printable(text, sys.stderr), file=sys.stderr)


def tell_problems(problems: Iterable[Problem]) -> None:
    for problem in problems:
        tell(f"{problem.path}: {problem.reason}")


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Aligned columns. Nothing is cut or wrapped, so a path in the last one can be copied."""
    table = [headings, *rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for place, row in enumerate(table):
        say("  ".join(map(str.ljust, row, widths)).rstrip(), bold=place == 0)


def number(value: float) -> str:
    if math.isnan(value):
        return "-"
    return f"{value:.0f}" if 1e3 <= abs(value) < 1e7 else f"{value:.4g}"


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}" + ("" if amount == 1 else "es" if noun.endswith("s") else "s")


def short_path(path: str) -> str:
    """Relative to the working folder if it is inside it."""
    here = os.path.join(os.getcwd(), "")
    return path.removeprefix(here) if is_within(path, here) and here != os.sep else path


def _printable(text: str, stream: TextIO) -> str:
    """Escape what a file's name could otherwise do to a terminal, and what it cannot show."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
    encoding = stream.encoding or "utf-8"  # none while the progress bar has taken the stream over
    return text.encode(encoding, "backslashreplace").decode(encoding)


@contextmanager
def showing_progress(wanted: bool = True) -> Iterator[Progress | None]:
    """A bar with the time left on a terminal. In a log, a line now and then."""
    if not (wanted and sys.stderr.isatty()):
        yield _progress_log() if wanted else None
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
