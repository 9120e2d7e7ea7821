"""Arguments and options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

from timbrary.descriptors.catalogue import ALL, SETS, Selection
from timbrary.learn.methods import METHODS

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
Where = Annotated[
    str, typer.Option(metavar="QUERY", help="Only among the sounds that match this search.")
]
MethodName = Annotated[
    str,
    typer.Option(
        "--method",
        "-m",
        metavar="METHOD",
        help="Each with its usual set: "
        + ", ".join(f"{name} ({usual})" for name, (usual, _) in METHODS.items())
        + ".",
    ),
]
MethodSet = Annotated[
    str | None,
    typer.Option(
        "--set",
        metavar="SET",
        help=f"In place of the method's usual set: {', '.join(SETS)}, "
        "or descriptors' names with commas between.",
    ),
]
Target = Annotated[
    str | None,
    typer.Option(
        metavar="COLUMN",
        help="The CSV's column of classes, by default label. family,label makes a path of two.",
    ),
]


def parse_selection(text: str) -> Selection:
    is_names = "," in text or "." in text or text in ALL
    return [name.strip() for name in text.split(",")] if is_names else text
