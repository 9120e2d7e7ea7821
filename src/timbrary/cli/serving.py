"""The serve command."""

import sys
from typing import Annotated

import typer

import timbrary
from timbrary.cli.options import AsJson, Jobs, LibraryPath
from timbrary.cli.output import print_json, say, tell


def serve(
    port: Annotated[
        int | None,
        typer.Option(help="By default 8462, or any other if that is in use.", show_default=False),
    ] = None,
    open_page: Annotated[
        bool, typer.Option("--open/--no-open", help="Open the page in your browser.")
    ] = True,
    jobs: Jobs = -1,
    library: LibraryPath = None,
    as_json: AsJson = False,
) -> None:
    """Listen to, search and teach your library in a browser. Only this computer can reach it."""

    def announce(address: str) -> None:
        if as_json:
            print_json({"address": address})
        else:
            say(address)
        sys.stdout.flush()
        tell("Timbrary is running there. Press Ctrl-C to stop it.")

    timbrary.Library(library, n_jobs=jobs).serve(port, open_page=open_page, announce=announce)
