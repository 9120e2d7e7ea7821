"""Commands that keep the library: scan, status and forget."""

from typing import Annotated

import typer

from timbrary.audio.limits import DEFAULT_MAX_SECONDS
from timbrary.cli.options import AsJson, Jobs, LibraryPath
from timbrary.cli.output import count, print_json, print_table, say, tell_problems
from timbrary.cli.progress import open_library, working_library
from timbrary.errors import TimbraryError


def scan(
    folders: Annotated[
        list[str] | None,
        typer.Argument(metavar="[DIR]...", help="By default, every folder scanned before."),
    ] = None,
    max_seconds: Annotated[
        float | None,
        typer.Option(
            help=f"How much of a long file this library analyses; at first {DEFAULT_MAX_SECONDS:g}."
        ),
    ] = None,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Analyse on a Dask cluster that sees the same files."),
    ] = None,
    jobs: Jobs = -1,
    library: LibraryPath = None,
    as_json: AsJson = False,
) -> None:
    """Add folders of sounds to the library, or bring them up to date."""
    with working_library(library, jobs) as opened:
        report = opened.scan(*folders or (), max_seconds=max_seconds, scheduler=scheduler)
    tell_problems(report.warnings + report.failures)
    if as_json:
        print_json(report)
    if not (report.analysed or report.unchanged or report.offline or report.removed):
        raise TimbraryError(
            "No file there could be analysed."
            if report.failed
            else "There are no sound files there."
        )
    if not as_json:
        always = ("analysed", "unchanged", "failed")
        shown = [
            *always,
            *(what for what in ("moved", "removed", "offline") if getattr(report, what)),
        ]
        say(", ".join(f"{getattr(report, what):,} {what}" for what in shown))


def status(library: LibraryPath = None, as_json: AsJson = False) -> None:
    """Show what the library holds, and what failed and why."""
    found = open_library(library).status()
    if as_json:
        print_json(found)
        return
    say(found.library, bold=True)
    say(f"{count(found.sounds, 'sound')}, {found.offline:,} offline, {found.failed:,} failed")
    if not (found.sounds or found.folders):
        say("Add some with `timbrary scan DIR`.")
    taxonomies = [
        (
            each.name,
            f"{len(each.classes):,}",
            f"{sum(each.classes.values()):,}",
            "yes" if each.trained else "no",
        )
        for each in found.taxonomies
    ]
    for headings, rows in (
        (["Folder"], [(folder,) for folder in found.folders]),
        (["Taxonomy", "Classes", "Labels", "Trained"], taxonomies),
        (["Failed"], [(f"{problem.path}: {problem.reason}",) for problem in found.failures]),
    ):
        if rows:
            say()
            print_table(headings, rows)


def forget(
    folders: Annotated[
        list[str] | None, typer.Argument(metavar="[DIR]...", help="Folders in the library.")
    ] = None,
    offline: Annotated[
        bool, typer.Option("--offline", help="Only the offline files: there, or else anywhere.")
    ] = False,
    library: LibraryPath = None,
    as_json: AsJson = False,
) -> None:
    """Take folders out of the library. Their files and labels are kept."""
    forgotten = open_library(library).forget(folders or (), offline=offline)
    if as_json:
        print_json({"forgotten": forgotten})
    else:
        say(f"Forgot {count(forgotten, 'file')}.")
