"""Commands for getting things out: export and duplicates."""

from typing import Annotated

import typer

from timbrary.cli.options import (
    AsJson,
    LibraryPath,
    Query,
    parse_selection,
    set_option,
    taxonomy_option,
)
from timbrary.cli.output import count, print_json, say, short_path, tell, tell_problems
from timbrary.cli.progress import open_library, working_library
from timbrary.library.names import BUILT_IN


def export(
    to: Annotated[
        str,
        typer.Option(
            "--to", "-o", metavar="PATH", help="A folder, or a new .csv, .parquet, .m3u or .m3u8."
        ),
    ],
    query: Query = None,
    n: Annotated[int | None, typer.Option("-n", min=1, help="Only the first so many.")] = None,
    taxonomy: Annotated[str, taxonomy_option("Whose classes name the folders.")] = BUILT_IN,
    link: Annotated[bool, typer.Option("--link", help="Make symbolic links, not copies.")] = False,
    set_name: Annotated[
        str | None,
        set_option("Descriptors for a table, as for `describe`."),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what it would do.")] = False,
    library: LibraryPath = None,
    as_json: AsJson = False,
) -> None:
    """Copy or link matches into a folder per class, or list them in a file. Replaces nothing."""
    with working_library(library) as opened:
        done = opened.export(
            " ".join(query or ()),
            to,
            n=n,
            taxonomy=taxonomy,
            link=link,
            descriptors=set_name and parse_selection(set_name),
            dry_run=dry_run,
        )
    tell_problems(done.failures)
    if as_json:
        print_json(done)
    else:
        for each in done.placements if dry_run else ():
            say(f"{short_path(each.path)} -> {short_path(each.target)}")
        verb = "Would export" if dry_run else "Exported"
        present = f"; {done.present:,} there already" if done.present else ""
        say(f"{verb} {count(done.exported, 'sound')} to {short_path(done.destination)}{present}.")
    if not (done.exported or done.present):
        raise typer.Exit(1)


def duplicates(
    query: Query = None,
    identical: Annotated[bool, typer.Option("--identical", help="Leave out near copies.")] = False,
    library: LibraryPath = None,
    as_json: AsJson = False,
) -> None:
    """Group identical audio, and near copies such as an MP3 of a WAV. Deletes nothing."""
    groups = open_library(library).duplicates(" ".join(query or ()), near=not identical)
    for group in groups:
        if as_json:
            print_json(group)
            continue
        say("Identical audio" if group.identical else "Near copies", bold=True)
        offline = set(group.offline)
        for path in group.paths:
            say(f"  {short_path(path)}{' (offline)' * (path in offline)}")
    if not as_json:
        tell(f"{count(len(groups), 'group')}." if groups else "There are no duplicates.")
