"""Arguments and options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

LibraryPath = Annotated[
    Path | None,
    typer.Option(
        "--library",
        help="The library's file. By default TIMBRARY_LIBRARY, or else one in your data folder.",
        show_default=False,
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON Lines, and nothing else.")]
Jobs = Annotated[
    int, typer.Option("--jobs", "-j", help="Processes to use; -1 is one for each core.")
]
# Plain strings, because Typer would refuse the whole run over one unreadable `Path`.
SoundPaths = Annotated[list[str], typer.Argument(metavar="PATH...", help="Sound files or folders.")]
TaxonomyName = Annotated[str, typer.Argument(metavar="TAXONOMY", help="A name, such as drums.")]
