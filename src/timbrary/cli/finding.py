"""Commands that find sounds: search and similar."""

from typing import Annotated

import typer

from timbrary.cli.options import AsJson, LibraryPath
from timbrary.cli.output import print_json, print_table, short_path, tell
from timbrary.library.library import Library
from timbrary.library.results import Match

_SHOWN = 50


def search(
    query: Annotated[
        list[str] | None,
        typer.Argument(metavar="[QUERY]", help='Beginnings of words, as in "kick dus -808".'),
    ] = None,
    n: Annotated[
        int | None,
        typer.Option("-n", min=1, help=f"How many. By default {_SHOWN}, or all with --json."),
    ] = None,
    library: LibraryPath = None,
    as_json: AsJson = False,
) -> None:
    """Find sounds by the words in their paths."""
    matches = Library(library).search(" ".join(query or ()), n if n or as_json else _SHOWN + 1)
    shown = matches[: n or _SHOWN]
    if as_json:
        for match in matches:
            print_json(match)
    elif not matches:
        tell("Nothing matches.")
    else:
        print_table(["Length", "Sound"], map(_cells, shown))
        if len(matches) > len(shown):
            tell(f"These are the first {_SHOWN}; -n shows more.")


def similar(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Any sound, in the library or not.")],
    n: Annotated[int, typer.Option("-n", min=1, help="How many.")] = 10,
    library: LibraryPath = None,
    as_json: AsJson = False,
) -> None:
    """Find the sounds in the library that are most like a file."""
    neighbours = Library(library).similar(file, n)
    if as_json:
        for neighbour in neighbours:
            print_json(neighbour)
    else:
        print_table(
            ["Distance", "Length", "Sound"],
            [(f"{each.distance:.1f}", *_cells(each)) for each in neighbours],
        )


def _cells(match: Match) -> tuple[str, str]:
    return f"{match.duration:.2f} s", short_path(match.path) + (
        " (offline)" if match.offline else ""
    )
