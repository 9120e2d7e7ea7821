"""Commands for a person's own classes: label, unlabel, train, suggest and classify."""

from typing import TYPE_CHECKING, Annotated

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
    Where,
    parse_selection,
    taxonomy_option,
)
from timbrary.cli.output import (
    class_cells,
    count,
    print_json,
    print_table,
    say,
    short_path,
    tell,
    tell_problem,
    tell_problems,
    traits,
)
from timbrary.cli.progress import open_library, working_library
from timbrary.library.names import BUILT_IN

if TYPE_CHECKING:
    from timbrary.library.classifying import Classification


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
    removed = open_library(library).unlabel(taxonomy, paths)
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


def suggest(
    taxonomy: TaxonomyName,
    n: Annotated[int, typer.Option("-n", min=1, help="How many.")] = 10,
    where: Where = "",
    jobs: Jobs = -1,
    library: LibraryPath = None,
    as_json: AsJson = False,
) -> None:
    """Learn from the latest labels, and name the sounds that are best labelled next."""
    with working_library(library, jobs) as opened:
        found = opened.suggest(taxonomy, n, where=where)
    if as_json:
        for suggestion in found:
            print_json(suggestion)
    elif found:
        rows = [
            (*class_cells(each.label, each.confidence), short_path(each.path)) for each in found
        ]
        print_table(["Guess", "Confidence", "Sound"], rows)
    else:
        tell("There is no unlabelled sound to suggest; `scan` adds more.")


def classify(
    paths: SoundPaths,
    taxonomy: Annotated[
        str,
        taxonomy_option("One that you have trained, or the built-in one."),
    ] = BUILT_IN,
    jobs: Jobs = -1,
    library: LibraryPath = None,
    as_json: AsJson = False,
) -> None:
    """Name the class of each sound, by its audio alone."""
    with working_library(library, jobs) as opened:
        answers = opened.classify(paths, taxonomy)
    for answer in answers:
        if answer.error:
            tell_problem(answer.path, answer.error)
    named = [answer for answer in answers if not answer.error]
    if as_json:
        for answer in answers:
            print_json(answer)
    elif named:
        print_table(["Class", "Confidence", "Character", "Sound"], map(_cells, named))
    if not named:
        raise typer.Exit(1)


def _cells(answer: "Classification") -> tuple[str, ...]:
    name, confidence = class_cells(answer.label, answer.confidence)
    confidence = "your label" if answer.source == "label" else confidence
    return name, confidence, traits(answer), short_path(answer.path)
