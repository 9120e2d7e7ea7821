"""A taxonomy's answers for any files, in the library or not."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from timbrary.descriptors import character
from timbrary.descriptors.describing import Description
from timbrary.descriptors.subsets import for_models
from timbrary.learn.answers import UNKNOWN
from timbrary.learn.detector import REST
from timbrary.library.files import recall_or_describe
from timbrary.library.models import Trained
from timbrary.library.store import Database
from timbrary.streams import Progress, batched

_BATCH = 256


@dataclass(frozen=True)
class Classification:
    path: str
    label: str | None  # a class, a parent of classes, or None for an unknown sound
    confidence: float | None
    probabilities: dict[str, float]
    source: str | None  # "model", or "label" where a person has labelled this audio
    kind: str | None = None
    note: str | None = None
    character: list[str] = field(default_factory=list)
    error: str | None = None


def classify(
    db: Database, trained: Trained, paths: list[str], n_jobs: int | None, progress: Progress | None
) -> Iterator[Classification]:
    each = recall_or_describe(db, paths, n_jobs, progress, trained.set_name)
    # In batches, since a call to a model costs much the same for one row as for many.
    for batch in batched(each, _BATCH):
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
        label, source = None if node == UNKNOWN else trained.judge.tree.nodes[node], "model"
        if (own := trained.own_label(db, found.digest)) is not None:
            label, confidence, source = own, 1.0, "label"
            chances = dict.fromkeys(chances, 0.0) | {own: 1.0}
        words = character.decode(*trait)
        yield Classification(found.path, label, float(confidence), chances, source, *words)
