"""Commands that show how good a model is, and why it answers as it does: evaluate and explain."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from timbrary.cli.options import (
    AsJson,
    Jobs,
    LibraryPath,
    MethodName,
    MethodSet,
    Target,
    TaxonomyName,
    parse_selection,
)
from timbrary.cli.output import (
    count,
    number,
    print_json,
    print_table,
    say,
    short_path,
    tell,
    tell_problems,
)
from timbrary.cli.progress import working_library

if TYPE_CHECKING:
    from timbrary.library.evaluating import Evaluation
    from timbrary.library.explaining import Decision, Explanation


def evaluate(
    source: Annotated[
        str,
        typer.Argument(
            metavar="SOURCE",
            help="A folder per class, or a CSV file with the columns path and label, "
            "and perhaps fold or group.",
        ),
    ],
    method: MethodName = "auto",
    set_name: MethodSet = None,
    target: Target = None,
    splits: Annotated[
        int | None,
        typer.Option(metavar="N", help="Use this many random splits, in place of folds."),
    ] = None,
    test_size: Annotated[
        float | None,
        typer.Option(metavar="SHARE", help="What a random split holds out; by default 0.2."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Another seed gives other splits.")] = 0,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Also write a page with figures.")
    ] = None,
    jobs: Jobs = -1,
    library: LibraryPath = None,
    as_json: AsJson = False,
) -> None:
    """Measure how often a method is right on sounds that it has not learned from."""
    with working_library(library, jobs) as opened:
        done = opened.evaluate(
            source,
            method=method,
            descriptors=set_name and parse_selection(set_name),
            target=target,
            splits=splits,
            test_size=test_size,
            seed=seed,
            report=report,
        )
    tell_problems(done.failures)
    if as_json:
        print_json(done)
    else:
        _print_classes(done)
        say()
        _print_scores(done)
    if report:
        tell(f"Wrote {report}.")


def explain(
    taxonomy: TaxonomyName,
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="A sound whose class to explain.")
    ] = None,
    jobs: Jobs = -1,
    library: LibraryPath = None,
    as_json: AsJson = False,
) -> None:
    """Name the descriptors that separate a taxonomy's classes, or that decided one file."""
    with working_library(library, jobs) as opened:
        done = opened.explain(taxonomy, file)
    if as_json:
        print_json(done)
    elif done.decision:
        _print_decision(done.decision)
    else:
        _print_separators(done)


def _print_classes(done: "Evaluation") -> None:
    from timbrary.evaluation.scores import MOST_CLASSES_IN_A_MATRIX

    answers = list(done.recall) if len(done.recall) <= MOST_CLASSES_IN_A_MATRIX else []
    rows = [
        [
            *(str(place), name, "-" if recall is None else f"{recall:.0%}"),
            *(str(done.confusion[name].get(answer, ".")) for answer in answers),
        ]
        for place, (name, recall) in enumerate(done.recall.items(), 1)
    ]
    if answers:
        say("Confusion matrix: a row for each true class, and a column for each answer.")
    headings = ["", "Class", "Recall", *(str(place + 1) for place in range(len(answers)))]
    print_table(headings, rows, right={0, *range(2, len(headings))})
    if not answers:
        say()
        mistakes = [(str(times), *pair) for *pair, times in done.confusions(20)]
        print_table(["Times", "Class", "Taken for"], mistakes, right={0})


def _print_scores(done: "Evaluation") -> None:
    chosen = done.descriptors
    on = f"the set {chosen}" if isinstance(chosen, str) else count(len(chosen), "descriptor")
    say(f"The method {done.method} on {on}; {count(done.sounds, 'sound')}; {done.protocol}.")
    low, high = done.interval
    say(f"Accuracy           {done.accuracy:.1%}  (95% interval: {low:.1%} to {high:.1%})", True)
    say(f"Balanced accuracy  {done.balanced_accuracy:.1%}", True)
    say(f"Calibration error  {done.calibration_error:.1%}")
    for note in done.notes:
        say(note)


def _print_separators(done: "Explanation") -> None:
    say(f"What separates the classes of {done.taxonomy}. Each adds most to those above it.")
    print_table(
        ["", "Descriptor", "Separation", "Meaning"],
        [
            (str(place), each.name, f"{each.separation:.0%}", each.meaning)
            for place, each in enumerate(done.separators, 1)
        ],
        right={2},
    )
    say()
    say("Typical values")
    headings = [
        f"{place} ({each.unit})" if each.unit else str(place)
        for place, each in enumerate(done.separators, 1)
    ]
    rows = [
        [name, *(number(each.typical[name]) for each in done.separators)]
        for name in done.separators[0].typical
    ]
    print_table(["Class", *headings], rows, right=range(1, len(headings) + 1))


def _print_decision(decision: "Decision") -> None:
    label, rival = decision.label, decision.runner_up
    say(
        f"{short_path(decision.path)}: {label} ({decision.probability:.0%}), ahead of {rival}.",
        True,
    )
    if decision.your_label:
        say(f"You labelled it {decision.your_label}, and that is what `classify` answers.")
    say(f"Evidence above 0 speaks for {label}. Beside this sound's values are the typical ones.")
    rows = [
        [
            *(f"{reason.evidence:+.2f}", reason.name, number(reason.value)),
            *(number(reason.typical[label]), number(reason.typical[rival])),
            *(reason.unit, reason.meaning),
        ]
        for reason in decision.reasons
    ]
    headings = ["Evidence", "Descriptor", "This sound", label, rival, "Unit", "Meaning"]
    print_table(headings, rows, right={0, 2, 3, 4})
