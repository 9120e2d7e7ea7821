"""Write the measured part of docs/sounds.md: everything from its heading "Scores" on."""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from fitting import ORCHESTRA
from sources import SOURCES
from trials import Trial

from timbrary.evaluation.scores import calibration_error
from timbrary.learn.answers import Tree

_HEADING = "## Scores"


def rewrite_page(page: Path, trial: Trial, corpora: Path) -> None:
    with (corpora / "drums.csv").open(newline="", encoding="utf-8") as text:
        hits = [str(corpora.resolve() / row["path"]) for row in csv.DictReader(text)]
    head = page.read_text("utf-8").partition(_HEADING)[0]
    page.write_text(head + "\n\n".join(_sections(trial.calibrated(), hits)) + "\n", "utf-8")


def _sections(trial: Trial, hits: list[str]) -> Iterator[str]:
    examples = trial.examples
    everything = np.ones(len(trial.truth), bool)
    yield _HEADING
    yield (
        f"Each of {len(set(examples.libraries))} libraries was left out of training in turn, along "
        "with others that share no class\nwith it. Scores are per cent, and are mean recall per "
        "class unless they say otherwise."
    )
    yield _table(["Left out", "Sounds", "Choosing among", "Right"], _tasks(trial, hits))
    yield _table([f"What `classify` says of all {len(trial.truth):,}", "Share"], _answers(trial))
    error = calibration_error(trial.scores.max(axis=1), trial.scores.argmax(axis=1) == trial.truth)
    yield f"The expected calibration error of the likeliest class is {error:.2f}."
    yield f"### Each class, among all {len(trial.classes)}"
    rows = [_class_row(trial, place) for place in range(len(trial.classes))]
    mean = ["Mean", "", "", _percent(trial.recall(everything)), ""]
    yield _table(["Class", "Sounds", "Libraries", "Right", "Most often taken for"], [*rows, mean])
    yield "### Each library"
    yield _table(
        ["Library", "Sounds", "Classes", "Right among its own classes", "Among all"],
        (_library_row(trial, name) for name in sorted(set(examples.libraries), key=str.lower)),
    )
    yield "## Sources"
    yield _table(
        ["Source", "From", "Credit", "Licence"],
        ([each.name, each.origin, each.credit, each.licence] for each in SOURCES.values()),
    )


def _tasks(trial: Trial, hits: list[str]) -> Iterator[list[object]]:
    orchestra = np.array([name.startswith(ORCHESTRA) for name in trial.classes])
    for library in ("iowa", "philharmonia"):
        rows = (trial.examples.libraries == library) & orchestra[trial.truth]
        yield [library, rows.sum(), "13 instruments", _percent(trial.recall(rows, orchestra))]
        families = trial.recall(rows, orchestra, by_family=True)
        yield [library, rows.sum(), "Their 3 families", _percent(families)]
    in_task = np.isin(trial.examples.paths, hits)
    drums = np.isin(np.arange(len(trial.classes)), trial.truth[in_task])
    for title, rows in (
        ("Each kit of the task `drums`", in_task),
        ("Each other kit", drums[trial.truth] & ~in_task),
    ):
        yield [title, rows.sum(), "10 drums", _percent(trial.recall(rows, drums))]


def _answers(trial: Trial) -> Iterator[list[object]]:
    tree, labels, is_known = Tree(trial.classes), trial.examples.labels, trial.is_known
    answers = np.array(tree.nodes)[tree.choose(trial.scores)[0]]
    is_right = np.strings.startswith(np.strings.add(labels, "/"), np.strings.add(answers, "/"))
    is_parent = ~np.isin(answers, trial.classes)
    for title, rows in {
        "The right class": is_known & is_right & ~is_parent,
        "The right parent": is_known & is_right & is_parent,
        "A wrong class": is_known & ~is_right & ~is_parent,
        "A wrong parent": is_known & ~is_right & is_parent,
        "Unknown": ~is_known,
    }.items():
        yield [title, _percent(rows.mean())]


def _class_row(trial: Trial, place: int) -> list[object]:
    rows = trial.truth == place
    answers = np.bincount(trial.scores[rows].argmax(axis=1), minlength=len(trial.classes))
    answers[place] = 0
    rival = trial.classes[answers.argmax()] if answers.any() else ""
    libraries = len(set(trial.examples.libraries[rows]))
    return [f"`{trial.classes[place]}`", rows.sum(), libraries, _percent(trial.recall(rows)), rival]


def _library_row(trial: Trial, name: str) -> list[object]:
    rows = trial.examples.libraries == name
    own = np.isin(np.arange(len(trial.classes)), trial.truth[rows])
    among_own = _percent(trial.recall(rows, own)) if own.sum() > 1 else ""
    return [name, rows.sum(), own.sum(), among_own, _percent(trial.recall(rows))]


def _percent(share: float) -> str:
    return f"{100 * share:.1f}"


def _table(headings: list[str], rows: Iterable[list[object]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in lines)
