"""The `taxonomy` commands: list, rename, merge, remove, undo, export and import."""

from typing import TYPE_CHECKING, Annotated

import typer

from timbrary.cli.options import AsJson, Jobs, LibraryPath, TaxonomyName, pass_on
from timbrary.cli.output import count, print_json, print_table, say, tell, tell_problems
from timbrary.cli.progress import open_library, working_library
from timbrary.errors import TimbraryError

if TYPE_CHECKING:
    from timbrary.library.results import Change

app = typer.Typer()
_AnyTaxonomy = Annotated[str | None, typer.Argument(metavar="[TAXONOMY]", show_default=False)]


@app.callback(invoke_without_command=True)
def _start(context: typer.Context, library: LibraryPath = None, as_json: AsJson = False) -> None:
    """List, change and pass on your taxonomies. A class stands for those below it too."""
    pass_on(context, library, as_json)
    if context.invoked_subcommand is None:
        list_(None, library, as_json)


@app.command("list")
def list_(
    taxonomy: _AnyTaxonomy = None, library: LibraryPath = None, as_json: AsJson = False
) -> None:
    """Show each class, with its number of labels."""
    opened = open_library(library)
    found = [opened.taxonomy(taxonomy).summary()] if taxonomy else opened.status().taxonomies
    rows = [
        (each.name, f"{labels:,}", name) for each in found for name, labels in each.classes.items()
    ]
    if as_json:
        for summary in found:
            print_json(summary)
    elif rows:
        print_table(["Taxonomy", "Labels", "Class"], rows, right=[1])
    else:
        tell("There are no labels yet; `label` and `train --from` add some.")


@app.command()
def rename(
    taxonomy: TaxonomyName,
    old: Annotated[str, typer.Argument(metavar="CLASS")],
    new: Annotated[str, typer.Argument(metavar="NEW")],
    library: LibraryPath = None,
    as_json: AsJson = False,
) -> None:
    """Give a class another name, or another parent."""
    with working_library(library) as opened:
        done = opened.taxonomy(taxonomy).rename(old, new)
    _report("Done", done, as_json)


@app.command()
def merge(
    taxonomy: TaxonomyName,
    classes: Annotated[list[str], typer.Argument(metavar="CLASS...")],
    into: Annotated[str, typer.Option(metavar="CLASS", help="One of them, another or a new one.")],
    library: LibraryPath = None,
    as_json: AsJson = False,
) -> None:
    """Join classes into one."""
    with working_library(library) as opened:
        done = opened.taxonomy(taxonomy).merge(classes, into)
    _report("Done", done, as_json)


@app.command()
def remove(
    taxonomy: TaxonomyName,
    classes: Annotated[list[str] | None, typer.Argument(metavar="[CLASS]...")] = None,
    everything: Annotated[bool, typer.Option("--all", help="The whole taxonomy.")] = False,
    library: LibraryPath = None,
    as_json: AsJson = False,
) -> None:
    """Take away the labels of some classes. `undo` brings them back."""
    if bool(classes) == everything:
        raise TimbraryError("Name the classes to remove, or else give --all.")
    with working_library(library) as opened:
        done = opened.taxonomy(taxonomy).remove(classes or None)
    _report("Done", done, as_json)


@app.command()
def undo(
    taxonomy: _AnyTaxonomy = None, library: LibraryPath = None, as_json: AsJson = False
) -> None:
    """Take back the last change to labels. Again, the one before."""
    with working_library(library) as opened:
        done = opened.undo(taxonomy)
    _report("Undone", done, as_json)


@app.command()
def export(
    taxonomy: TaxonomyName,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A new file, such as drums.timbrary.")
    ],
    library: LibraryPath = None,
    as_json: AsJson = False,
) -> None:
    """Write a taxonomy with its model and labels as one file, or only its labels to a .csv."""
    with working_library(library) as opened:
        exported = opened.taxonomy(taxonomy).export(file)
    if as_json:
        print_json({"exported": exported})
    else:
        say(f"Wrote {count(exported, 'label')} to {file}.")


@app.command("import")
def import_(
    taxonomy: TaxonomyName,
    file: Annotated[str, typer.Argument(metavar="FILE", help="As `export` writes it.")],
    jobs: Jobs = -1,
    library: LibraryPath = None,
    as_json: AsJson = False,
) -> None:
    """Make a taxonomy from an exported one, or add the labels in a .csv."""
    with working_library(library, jobs) as opened:
        done = opened.taxonomy(taxonomy).import_from(file)
    tell_problems(done.failures)
    if as_json:
        print_json(done)
    else:
        say(f"Imported {count(done.labelled, 'label')} into {done.taxonomy}.")


def _report(outcome: str, change: "Change", as_json: bool) -> None:
    if as_json:
        print_json(change)
    else:
        say(f"{outcome} in {change.taxonomy}: {change.summary} ({count(change.sounds, 'sound')}).")
