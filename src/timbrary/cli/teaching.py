"""Commands for a person's own classes: label, unlabel, train and classify."""

from typing import Annotated

import typer

from timbrary.cli.options import (
    AsJson,
    Jobs,
    LibraryPath,
    MethodName,
    MethodSet,
    SoundPaths,
    Target,
    TaxonomyName,
    parse_selection,
)
from timbrary.cli.output import (
    count,
    print_json,
    print_table,
    say,
    short_path,
    tell_problems,
)
from timbrary.cli.progress import working_library
from timbrary.library.library import Library
from timbrary.library.results import Classification, Problem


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
    with working_library(library, jobs) as opened:
        done = opened.label(taxonomy, name, paths)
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
    method: MethodName = "auto",
    set_name: MethodSet = None,
    target: Target = None,
    jobs: Jobs = -1,
    library: LibraryPath = None,
    as_json: AsJson = False,
) -> None:
    """Learn a taxonomy from its labels."""
    with working_library(library, jobs) as opened:
        done = opened.train(
            taxonomy,
            source,
            method=method,
            descriptors=set_name and parse_selection(set_name),
            target=target,
        )
    tell_problems(done.failures)
    if as_json:
        print_json(done)
        return
    print_table(
        ["Sounds", "Class"], [(f"{sounds:,}", name) for name, sounds in done.classes.items()]
    )
    sounds = count(sum(done.classes.values()), "sound")
    say(f"Trained {done.taxonomy} on {sounds}, with the method {done.method}.")


def classify(
    paths: SoundPaths,
    taxonomy: Annotated[str, typer.Option("--taxonomy", "-t", help="A trained taxonomy.")],
    jobs: Jobs = -1,
    library: LibraryPath = None,
    as_json: AsJson = False,
) -> None:
    """Name the class of each sound, by its audio alone."""
    with working_library(library, jobs) as opened:
        answers = opened.classify(paths, taxonomy)
    tell_problems(Problem(answer.path, answer.error) for answer in answers if answer.error)
    named = [answer for answer in answers if answer.label]
    if as_json:
        for answer in answers:
            print_json(answer)
    elif named:
        print_table(["Class", "Confidence", "Sound"], map(_cells, named))
    if not named:
        raise typer.Exit(1)


def _cells(answer: Classification) -> tuple[str, str, str]:
    confidence = "your label" if answer.source == "label" else f"{answer.confidence:.0%}"
    return str(answer.label), confidence, short_path(answer.path)
