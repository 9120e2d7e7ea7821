"""A taxonomy's answers: for any files, and for all of the library's sounds at once."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from timbrary.arrays import Floats, Integers
from timbrary.descriptors import character
from timbrary.descriptors.describing import Description, Progress
from timbrary.descriptors.subsets import for_models
from timbrary.learn.detector import REST
from timbrary.learn.judge import UNKNOWN
from timbrary.library import labels, models
from timbrary.library.derived import Derived
from timbrary.library.files import recall_or_describe
from timbrary.library.models import Trained
from timbrary.library.results import Classification
from timbrary.library.store import Database

VERDICT_COLUMNS = 3  # node, confidence and margin
_BATCH = 256


def classify(
    db: Database, trained: Trained, paths: list[str], n_jobs: int | None, progress: Progress | None
) -> Iterator[Classification]:
    each = recall_or_describe(db, paths, n_jobs, progress, trained.set_name)
    # In batches, since a call to a model costs much the same for one row as for many.
    while batch := list(islice(each, _BATCH)):
        answers = _answers(db, trained, [found for found in batch if found.values is not None])
        for found in batch:
            if found.values is None:
                yield Classification(found.path, None, None, {}, None, error=found.error)
            else:
                yield next(answers)


def _answers(db: Database, trained: Trained, batch: list[Description]) -> Iterator[Classification]:
    values, classes = np.array([found.values for found in batch]), trained.judge.model.classes
    judged = trained.judge.verdicts(for_models(values, trained.method.descriptors).astype(float))
    traits = character.encode(values) if trained.is_stored else np.full((len(batch), 2), np.nan)
    for found, node, confidence, _, row, trait in zip(batch, *judged, traits.tolist(), strict=True):
        chances = dict(zip(classes.tolist(), row.tolist(), strict=True))
        chances.pop(REST, None)
        label, source = _name(trained, node), "model"
        if (own := trained.own_label(db, found.digest)) is not None:
            label, confidence, source = own, 1.0, "label"
            chances = dict.fromkeys(chances, 0.0) | {own: 1.0}
        words = vars(character.decode(*trait))
        yield Classification(found.path, label, float(confidence), chances, source, **words)


def verdicts(trained: Trained) -> Derived:
    """For each sound in the library: its node, that node's probability, and its margin."""

    def judge(X: Floats) -> Floats:
        return np.column_stack(trained.judge.verdicts(X)[:VERDICT_COLUMNS])

    descriptors = trained.method.descriptors
    return Derived(
        f"verdicts {trained.name}",
        trained.version,
        lambda values: judge(for_models(values, descriptors)),
        judge if descriptors == "timbre" else None,
    )


def recall(db: Database, taxonomy: str, sounds: Integers) -> list[tuple[str | None, float]]:
    """The label and confidence of some of the library's sounds. A person's label comes first."""
    answers: list[tuple[str | None, float]] = [(None, 0.0)] * len(sounds)
    if (trained := models.current(db, taxonomy)) and trained.is_stored:
        rows = verdicts(trained).rows(db, sounds, VERDICT_COLUMNS)
        nodes, confidences = np.nan_to_num(rows[:, 0], nan=UNKNOWN), np.nan_to_num(rows[:, 1])
        names = [_name(trained, node) for node in nodes.astype(int).tolist()]
        answers = list(zip(names, confidences.tolist(), strict=True))
    own = labels.of_sounds(db, taxonomy, sounds)
    return [
        (own[sound], 1.0) if sound in own else answer
        for sound, answer in zip(sounds.tolist(), answers, strict=True)
    ]


def _name(trained: Trained, node: int) -> str | None:
    return None if node == UNKNOWN else trained.judge.tree.nodes[node]
