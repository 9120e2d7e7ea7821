"""Arguments and options that several commands take."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

import timbrary
from timbrary.descriptors.sets import SETS, Selection
from timbrary.errors import TimbraryError
from timbrary.learn.methods import METHODS
from timbrary.library.names import BUILT_IN


def _taxonomy_names(context: typer.Context) -> list[str]:
    with suppress(TimbraryError):
        found = timbrary.Library(context.params.get("library")).status().taxonomies
        return sorted({BUILT_IN, *(each.name for each in found)})
    return []


def taxonomy_option(meaning: str) -> Any:
    return typer.Option("--taxonomy", "-t", help=meaning, autocompletion=_taxonomy_names)


def set_option(meaning: str) -> Any:
    return typer.Option("--set", metavar="SET", help=meaning, autocompletion=lambda: list(SETS))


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
TaxonomyName = Annotated[
    str,
    typer.Argument(
        metavar="TAXONOMY", help="A name, such as drums.", autocompletion=_taxonomy_names
    ),
]
Query = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[QUERY]",
        help='Words and filters: "kick dark -808 duration:<0.5 pitch:C2..C3 sounds:drum". '
        "Also is:loop, in:FOLDER and sort:-pitch. Empty, it matches everything.",
        show_default=False,
    ),
]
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
        + ", ".join(f"{name} ({usual})" for name, usual in METHODS.items())
        + ".",
        autocompletion=lambda: list(METHODS),
    ),
]
MethodSet = Annotated[
    str | None,
    set_option(
        f"In place of the method's usual set: {', '.join(SETS)}, "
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


class QueryCommand(TyperCommand):
    """Takes `-snare` for a term of the query, where it would be the options -s, -n and so on."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        options = {name for each in self.get_params(ctx) for name in each.opts}

        def is_term(word: str) -> bool:
            is_option = word in options or word.startswith("--") or re.fullmatch(r"-n\d+", word)
            return word.startswith("-") and not is_option

        return super().parse_args(ctx, [f" {word}" if is_term(word) else word for word in args])


def pass_on(context: typer.Context, library: Path | None, as_json: bool) -> None:
    """These two options work before a command as well as after it."""
    context.default_map = {
        context.invoked_subcommand or "": {"library": library, "as_json": as_json}
    }


def parse_selection(text: str) -> Selection:
    from timbrary.descriptors.catalogue import ALL

    is_names = "," in text or "." in text or text in ALL
    return [name.strip() for name in text.split(",")] if is_names else text
