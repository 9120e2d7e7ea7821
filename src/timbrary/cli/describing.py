"""Commands about descriptors: describe and descriptors."""

import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from timbrary.cli.options import AsJson, Jobs, LibraryPath, SoundPaths, parse_selection
from timbrary.cli.output import (
    number,
    print_json,
    print_table,
    say,
    short_path,
    tell,
    tell_problems,
)
from timbrary.cli.progress import working_library
from timbrary.descriptors import export
from timbrary.descriptors.catalogue import SETS, select
from timbrary.descriptors.declarations import STATISTICS
from timbrary.descriptors.describing import Description
from timbrary.library.results import Problem

# What a table shows when there is no room for everything.
_HEADLINES = (
    "duration",
    "pitch",
    "attack_time",
    "effective_duration",
    "spectral_centroid.mean",
    "noisiness.mean",
)
_HEADLINE_TRACKS = ("time", "energy", "fundamental", "spectral_centroid", "noisiness", "sharpness")
_WIDEST = 12

_SetName = Annotated[
    str,
    typer.Option(
        "--set",
        metavar="SET",
        help="; ".join(f"{name}: {meaning}" for name, meaning in SETS.items())
        + ". Or descriptors' names, with commas between.",
    ),
]


def describe(
    paths: SoundPaths,
    set_name: _SetName = "all",
    frames: Annotated[
        bool, typer.Option("--frames", help="Give each track's value in every frame.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Write a .csv, .jsonl or .parquet file."
        ),
    ] = None,
    max_seconds: Annotated[
        float | None,
        typer.Option(help="How much of a long file to analyse. By default, as in the library."),
    ] = None,
    jobs: Jobs = -1,
    library: LibraryPath = None,
    as_json: AsJson = False,
) -> None:
    """Compute the descriptors of files or folders."""
    selection = parse_selection(set_name)
    scrolls_by = (as_json or frames) and not output and sys.stdout.isatty()
    with working_library(library, jobs, quiet=scrolls_by) as opened:
        each = _reported(opened.describe(paths, selection, frames=frames, max_seconds=max_seconds))
        if output:
            export.write(each, output, selection, frames)
        elif as_json:
            for found in each:
                print_json(export.record(found))
        else:
            _print_tables(found for found in each if not found.error)


def descriptors(set_name: _SetName = "all", as_json: AsJson = False) -> None:
    """List the descriptors, with their units and meanings."""
    rows = [
        {
            "name": name,
            "unit": "" if set_name == "timbre" else found.unit,
            "family": found.family,
            "meaning": found.meaning,
        }
        for name, found in select(parse_selection(set_name)).items()
    ]
    if as_json:
        for row in rows:
            print_json(row)
    else:
        print_table(["Name", "Unit", "Family", "Meaning"], [list(row.values()) for row in rows])


def _reported(descriptions: Iterable[Description]) -> Iterator[Description]:
    """Name each bad file as it passes, and fail at the end if there was no other kind."""
    any_good = False
    for found in descriptions:
        tell_problems(Problem(found.path, reason) for reason in found.problems)
        any_good = any_good or not found.error
        yield found
    if not any_good:
        raise typer.Exit(1)


def _print_tables(descriptions: Iterator[Description]) -> None:
    first = next(descriptions)
    if first.frames:
        names = _fitting(list(first.frames), _HEADLINE_TRACKS)
        for found in chain([first], descriptions):
            say(short_path(found.path), bold=True)
            columns = [map(number, (found.frames or {})[name]) for name in names]
            print_table(names, zip(*columns, strict=True))
        is_whole = len(names) == len(first.frames)
    elif second := next(descriptions, None):
        names = _fitting(list(first.descriptors), _HEADLINES)
        described = (
            (found.path, found.descriptors) for found in chain([first, second], descriptions)
        )
        rows = [
            [*(number(values[name]) for name in names), short_path(path)]
            for path, values in described
        ]
        print_table([*names, "sound"], rows)
        is_whole = len(names) == len(first.descriptors)
    else:
        _print_everything(first)
        is_whole = True
    if not is_whole:
        tell("This is a summary; -o FILE or --json gives every column.")


def _fitting(names: list[str], favourites: tuple[str, ...]) -> list[str]:
    if len(names) <= _WIDEST:
        return names
    chosen = [name for name in favourites if name in names]
    return chosen if len(chosen) > 1 else names[:_WIDEST]


def _print_everything(found: Description) -> None:
    """A row for each value, then a row for each track with a column for each statistic."""
    values: list[tuple[str, str, str]] = []
    tracks: dict[tuple[str, str], dict[str, str]] = {}
    is_scaled = found.selection == "timbre"
    for (name, value), declared in zip(
        found.descriptors.items(), select(found.selection).values(), strict=True
    ):
        track, _, statistic = name.partition(".")
        if statistic:
            tracks.setdefault((track, "" if is_scaled else declared.source.unit), {})[statistic] = (
                number(value)
            )
        else:
            values.append((name, number(value), "" if is_scaled else declared.unit))
    say(short_path(found.path), bold=True)
    if values:
        say()
        print_table(["descriptor", "value", "unit"], values)
    if tracks:
        used = [
            each.name for each in STATISTICS if any(each.name in row for row in tracks.values())
        ]
        say()
        print_table(
            ["track", "unit", *used],
            [[*key, *(row.get(name, "") for name in used)] for key, row in tracks.items()],
        )
