"""Commands about descriptors: describe and descriptors."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from timbrary.cli.options import AsJson, Jobs, LibraryPath, SoundPaths, parse_selection, set_option
from timbrary.cli.output import (
    print_json,
    print_table,
    tell_problem,
)
from timbrary.cli.progress import working_library
from timbrary.descriptors.sets import SETS

if TYPE_CHECKING:
    from timbrary.descriptors.describing import Description

_SetName = Annotated[
    str,
    set_option(
        "; ".join(f"{name}: {meaning}" for name, meaning in SETS.items())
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
    from timbrary.cli.descriptions import print_descriptions
    from timbrary.descriptors import export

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
            print_descriptions(found for found in each if not found.error)


def descriptors(set_name: _SetName = "all", as_json: AsJson = False) -> None:
    """List the descriptors, with their units and meanings."""
    from timbrary.descriptors.catalogue import select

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


def _reported(descriptions: Iterable["Description"]) -> Iterator["Description"]:
    """Name each bad file as it passes, and fail at the end if there was no other kind."""
    any_good = False
    for found in descriptions:
        for reason in found.problems:
            tell_problem(found.path, reason)
        any_good = any_good or not found.error
        yield found
    if not any_good:
        raise typer.Exit(1)
