"""Every command in one application, and what becomes of errors."""

import sys
from typing import Annotated

import typer

import timbrary
from timbrary.cli import (
    demo,
    describing,
    finding,
    judging,
    keeping,
    serving,
    taking,
    taxonomy,
    teaching,
)
from timbrary.cli.options import AsJson, LibraryPath, QueryCommand, pass_on
from timbrary.cli.output import tell
from timbrary.errors import QueryError, TimbraryError

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_TAKE_QUERIES = (finding.search, taking.duplicates, taking.export)
for _command in (
    *(demo.demo, serving.serve, keeping.scan, keeping.status, finding.search, finding.similar),
    *(teaching.label, teaching.unlabel, teaching.train, teaching.suggest, teaching.classify),
    *(judging.explain, judging.evaluate, taking.duplicates, taking.export),
    *(describing.describe, describing.descriptors, keeping.forget),
):
    app.command(cls=QueryCommand if _command in _TAKE_QUERIES else None)(_command)
app.add_typer(taxonomy.app, name="taxonomy")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"timbrary {timbrary.__version__}")
        raise typer.Exit


@app.callback()
def _start(
    context: typer.Context,
    library: LibraryPath = None,
    as_json: AsJson = False,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Describe, classify and search libraries of sound samples. Try `timbrary demo`."""
    pass_on(context, library, as_json)


def run() -> None:
    try:
        app(prog_name="timbrary")
    except TimbraryError as error:
        tell(str(error))
        if isinstance(error, QueryError) and sys.stderr.isatty():
            tell(f"  {error.query}")
            tell("  " + " " * error.start + "^" * (error.stop - error.start))
        sys.exit(1)
    except OSError as error:
        tell(f"{error.filename}: {error.strerror}." if error.filename else f"{error}.")
        sys.exit(1)
