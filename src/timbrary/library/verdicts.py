"""A taxonomy's answers for all of the library's sounds at once."""

import numpy as np

from timbrary.arrays import Floats, Integers
from timbrary.descriptors.subsets import for_models
from timbrary.learn.answers import UNKNOWN
from timbrary.library import labels, models
from timbrary.library.derived import Derived
from timbrary.library.models import Trained
from timbrary.library.store import Database

VERDICT_COLUMNS = 3  # node, confidence and margin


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
        known = trained.nodes(db)
        names = [None if node == UNKNOWN else known[node] for node in nodes.astype(int).tolist()]
        answers = list(zip(names, confidences.tolist(), strict=True))
    own = labels.of_sounds(db, taxonomy, sounds)
    return [
        (own[sound], 1.0) if sound in own else answer
        for sound, answer in zip(sounds.tolist(), answers, strict=True)
    ]
