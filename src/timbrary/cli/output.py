"""Results go to standard output; progress and problems go to standard error."""

import json
import math
import os
import sys
from collections.abc import Container, Iterable, Sequence
from typing import TYPE_CHECKING, TextIO

import typer

if TYPE_CHECKING:
    from timbrary.library.classifying import Classification
    from timbrary.library.results import Match, Problem


def print_json(record: object) -> None:
    """One line for a dictionary or a result."""
    print(json.dumps(record, default=vars, allow_nan=False))


def say(text: str = "", bold: bool = False) -> None:
    text = _printable(text, sys.stdout)
    if bold and sys.stdout.isatty():
        typer.secho(text, bold=True)  # unlike `print`, it knows Windows' console
    else:
        print(text)


def tell(text: str) -> None:
    print(_printable(text, sys.stderr), file=sys.stderr)


def tell_problems(problems: Iterable["Problem"]) -> None:
    for problem in problems:
        tell_problem(problem.path, problem.reason)


def tell_problem(path: str, reason: str) -> None:
    tell(f"{path}: {reason}")


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence[str]], right: Container[int] = ()
) -> None:
    """Aligned columns. Nothing is cut or wrapped, so a path in the last one can be copied."""
    table = [headings, *rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for place, row in enumerate(table):
        cells = (
            cell.rjust(width) if column in right else cell.ljust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        say("  ".join(cells).rstrip(), bold=place == 0)


def number(value: float | None) -> str:
    if value is None or math.isnan(value):
        return "-"
    return f"{value:.0f}" if 1e3 <= abs(value) < 1e7 else f"{value:.4g}"


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}" + ("" if amount == 1 else "s")


def class_cells(label: str | None, confidence: float | None) -> tuple[str, str]:
    return ("unknown", "") if label is None else (label, f"{confidence:.0%}")


def traits(sound: "Match | Classification") -> str:
    """Most sounds are one-shots, so only a loop is named."""
    words = ["loop" if sound.kind == "loop" else None, sound.note, *sound.character]
    return " ".join(filter(None, words))


def short_path(path: str) -> str:
    """Relative to the working folder if it is inside it."""
    here = os.path.join(os.getcwd(), "")
    return path if here == os.sep else path.removeprefix(here)


def _printable(text: str, stream: TextIO) -> str:
    """Escape what a file's name could otherwise do to a terminal, and what it cannot show."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
    encoding = stream.encoding or "utf-8"  # none while the progress bar has taken the stream over
    return text.encode(encoding, "backslashreplace").decode(encoding)
