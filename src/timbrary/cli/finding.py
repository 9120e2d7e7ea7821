"""Commands that find sounds: search and similar."""

from typing import TYPE_CHECKING, Annotated

import typer

from timbrary.cli.options import AsJson, LibraryPath, Query, Where, taxonomy_option
from timbrary.cli.output import class_cells, print_json, print_table, short_path, tell, traits
from timbrary.cli.progress import open_library
from timbrary.descriptors.declarations import ASPECTS

if TYPE_CHECKING:
    from timbrary.library.results import Match

_HEADINGS = ["Length", "Class", "Character", "Sound"]
_SHOWN = 50


def search(
    query: Query = None,
    n: Annotated[
        int | None,
        typer.Option("-n", min=1, help=f"How many. By default {_SHOWN}, or all with --json."),
    ] = None,
    library: LibraryPath = None,
    as_json: AsJson = False,
) -> None:
    """Find sounds by the words in their paths and tags, by class, character or any descriptor."""
    matches = open_library(library).search(" ".join(query or ()), n if n or as_json else _SHOWN + 1)
    shown = matches[: n or _SHOWN]
    if as_json:
        for match in matches:
            print_json(match)
    elif not matches:
        tell("Nothing matches.")
    else:
        print_table(_HEADINGS, map(_cells, shown))
        if len(matches) > len(shown):
            tell(f"These are the first {_SHOWN}; -n shows more.")


def similar(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Any sound, in the library or not.")],
    n: Annotated[int, typer.Option("-n", min=1, help="How many.")] = 10,
    by: Annotated[
        str | None,
        typer.Option(
            metavar="ASPECT",
            help=f"Stress one of {', '.join(ASPECTS)}.",
            autocompletion=lambda: ASPECTS,
        ),
    ] = None,
    taxonomy: Annotated[str | None, taxonomy_option("Go by what tells its classes apart.")] = None,
    where: Where = "",
    library: LibraryPath = None,
    as_json: AsJson = False,
) -> None:
    """Find the sounds in the library that are most like a file."""
    neighbours = open_library(library).similar(file, n, by=by, taxonomy=taxonomy, where=where)
    if as_json:
        for neighbour in neighbours:
            print_json(neighbour)
    elif not neighbours:
        tell("No other sound matches.")
    else:
        print_table(
            ["Distance", *_HEADINGS],
            [(f"{each.distance:.2f}", *_cells(each)) for each in neighbours],
        )


def _cells(match: "Match") -> tuple[str, ...]:
    path = short_path(match.path) + (" (offline)" if match.offline else "")
    name = " ".join(class_cells(match.label, match.confidence))
    return f"{match.duration:.2f} s", name, traits(match), path
