"""Commands for a person's own classes: label, unlabel, train and classify."""

from typing import Annotated

import typer

from timbrary.cli.options import AsJson, Jobs, LibraryPath, SoundPaths, TaxonomyName
from timbrary.cli.output import (
    count,
    print_json,
    print_table,
    say,
    short_path,
    showing_progress,
    tell_problems,
)
from timbrary.library.library import Library
from timbrary.library.results import Problem


def label(
    taxonomy: TaxonomyName,
    name: Annotated[
        str, typer.Argument(metavar="CLASS", help="A class, such as kick or drum/kick.")
    ],
    paths: SoundPaths,
    jobs: Jobs = -1,
    library: LibraryPath = None,
    as_json: AsJson = False,
) -> None:
    """Say which class some sounds belong to."""
    with showing_progress() as progress:
        done = Library(library, n_jobs=jobs, progress=progress).label(taxonomy, name, paths)
    tell_problems(done.failures)
    if as_json:
        print_json(done)
    else:
        say(f"Labelled {count(done.labelled, 'sound')} as {name} in {done.taxonomy}.")


def unlabel(
    taxonomy: TaxonomyName, paths: SoundPaths, library: LibraryPath = None, as_json: AsJson = False
) -> None:
    """Take back the labels of some sounds."""
    removed = Library(library).unlabel(taxonomy, paths)
    if as_json:
        print_json({"unlabelled": removed})
    else:
        say(f"Removed {count(removed, 'label')}.")


def train(
    taxonomy: TaxonomyName,
    source: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="PATH",
            help="First add the sounds and labels of a folder per class, "
            "or of a CSV file with the columns path and label.",
        ),
    ] = None,
    jobs: Jobs = -1,
    library: LibraryPath = None,
    as_json: AsJson = False,
) -> None:
    """Learn a taxonomy from its labels."""
    with showing_progress() as progress:
        done = Library(library, n_jobs=jobs, progress=progress).train(taxonomy, source)
    tell_problems(done.failures)
    if as_json:
        print_json(done)
        return
    print_table(
        ["Sounds", "Class"], [(f"{sounds:,}", name) for name, sounds in done.classes.items()]
    )
    say(f"Trained {done.taxonomy} on {count(sum(done.classes.values()), 'sound')}.")


def classify(
    paths: SoundPaths,
    taxonomy: Annotated[str, typer.Option("--taxonomy", "-t", help="A trained taxonomy.")],
    jobs: Jobs = -1,
    library: LibraryPath = None,
    as_json: AsJson = False,
) -> None:
    """Name the class of each sound, by its audio alone."""
    with showing_progress() as progress:
        answers = Library(library, n_jobs=jobs, progress=progress).classify(paths, taxonomy)
    tell_problems(Problem(answer.path, answer.error) for answer in answers if answer.error)
    rows = [
        (
            each.label,
            "your label" if each.source == "label" else f"{each.confidence:.0%}",
            short_path(each.path),
        )
        for each in answers
        if each.label
    ]
    if as_json:
        for answer in answers:
            print_json(answer)
    elif rows:
        print_table(["Class", "Confidence", "Sound"], rows)
    if not rows:
        raise typer.Exit(1)
