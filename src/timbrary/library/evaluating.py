"""Evaluate a method on files, using whatever descriptors the library already has for them."""

import os
from dataclasses import dataclass, replace

import numpy as np

from timbrary.arrays import Labels
from timbrary.atomic import replacing
from timbrary.descriptors.catalogue import select
from timbrary.descriptors.sets import Selection
from timbrary.descriptors.subsets import for_models, parent_set
from timbrary.errors import TimbraryError
from timbrary.evaluation.dataset import Dataset
from timbrary.evaluation.protocols import RandomSplits, plan
from timbrary.evaluation.scores import Scores, score
from timbrary.evaluation.trials import run_trials
from timbrary.learn.methods import Method
from timbrary.library.examples import Example, read_examples, respelled, settle
from timbrary.library.files import recall_or_describe
from timbrary.library.labels import check_classes
from timbrary.library.results import Problem
from timbrary.library.store import VECTOR, Database
from timbrary.streams import Progress


@dataclass(frozen=True)
class Evaluation(Scores):
    method: str
    descriptors: Selection
    sounds: int  # copies of the same audio count once
    failures: list[Problem]


@dataclass(frozen=True)
class Request:
    """Checked at once, so that a slip does not come to light only after a long analysis."""

    source: str
    target: str | None
    method: Method
    splits: RandomSplits | None
    seed: int
    report: str | None

    def __post_init__(self) -> None:
        if self.seed < 0:
            raise TimbraryError(f"The seed must be 0 or more, not {self.seed}.")
        if self.report is None:
            return
        if not self.report.lower().endswith((".html", ".htm")):
            raise TimbraryError(f"The report's name must end in .html, unlike {self.report}.")
        if not os.path.isdir(folder := os.path.dirname(self.report)):
            raise TimbraryError(f"There is no folder {folder} to write the report in.")


def evaluate(
    db: Database, request: Request, n_jobs: int | None, progress: Progress | None
) -> Evaluation:
    data, copies, failures = _load(db, request, n_jobs, progress)
    method, protocol = request.method, plan(data, request.splits, request.seed)
    answers = run_trials(data, method, protocol)
    scores = score(answers, protocol)
    if copies:
        note = f"Identical audio counts once, which leaves out {copies:,} of the files listed."
        scores = replace(scores, notes=[*scores.notes, note])
    if request.report:
        from timbrary.evaluation.report import render  # Matplotlib takes half a second to import

        page = render(data, method, answers, scores)
        with replacing(request.report) as draft:
            draft.write_text(page, "utf-8", errors="backslashreplace")
    return Evaluation(
        **vars(scores),
        method=method.name,
        descriptors=method.descriptors,
        sounds=len(data.y),
        failures=failures,
    )


def _load(
    db: Database, request: Request, n_jobs: int | None, progress: Progress | None
) -> tuple[Dataset, int, list[Problem]]:
    """The dataset, how many files were copies of others, and those that could not be used."""
    examples, failures = read_examples(request.source, request.target)
    examples = respelled(examples)
    _check_classes(examples, request.source, failures)
    unfolded = [example.path for example in examples if not example.fold]
    if not request.splits and 0 < len(unfolded) < len(examples):
        raise TimbraryError(f"{unfolded[0]} has no fold; give one to every row, or to none.")

    set_name = parent_set(request.method.descriptors)
    values = np.empty((len(examples), len(select(set_name))), VECTOR)
    rows: dict[bytes, int] = {}
    claims: dict[bytes, list[Example]] = {}
    each = recall_or_describe(db, [each.path for each in examples], n_jobs, progress, set_name)
    for example, found in zip(examples, each, strict=True):
        if found.values is None:
            failures.append(Problem(found.path, found.error or ""))
        else:
            values[rows.setdefault(found.digest, len(rows))] = found.values
            claims.setdefault(found.digest, []).append(example)
    agreed, disputed = settle(claims)
    failures += disputed
    kept = [copies[0] for copies in agreed.values()]
    _check_classes(kept, request.source, failures)

    # Names in a report are relative, since it may be passed on.
    root = os.path.join(
        request.source if os.path.isdir(request.source) else os.path.dirname(request.source), ""
    )
    data = Dataset(
        os.path.basename(request.source),
        [
            path.removeprefix(root) if path.startswith(root) else os.path.basename(path)
            for path, *_ in kept
        ],
        for_models(values[: len(rows)], request.method.descriptors)[[rows[key] for key in agreed]],
        np.array([example.label for example in kept]),
        _numbered([example.fold for example in kept]),
        _numbered([example.group for example in kept]),
    )
    return data, sum(map(len, agreed.values())) - len(kept), failures


def _check_classes(examples: list[Example], source: str, failures: list[Problem]) -> None:
    classes = {example.label for example in examples}
    check_classes(len(classes))
    if len(classes) < 2:
        found = f"only the class {classes.pop()}" if classes else "no sound that can be used"
        cause = f" {failures[0].path}: {failures[0].reason}" if failures else ""
        raise TimbraryError(f"{source} has {found}; give it sounds of two classes or more.{cause}")


def _numbered(names: list[str]) -> Labels | None:
    """None if no row has a name. A row without one gets a number of its own."""
    numbers: dict[str | int, int] = {}
    found = [numbers.setdefault(name or row, len(numbers)) for row, name in enumerate(names)]
    return np.array(found) if any(names) else None
