"""The model that a taxonomy learns from its labels, and its answers."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from timbrary.arrays import Floats
from timbrary.descriptors.catalogue import ANALYSIS_VERSION
from timbrary.descriptors.describing import Progress
from timbrary.descriptors.subsets import for_models, in_units, parent_set
from timbrary.errors import TimbraryError
from timbrary.learn.explanation import Profile, sample_rows
from timbrary.learn.methods import Method
from timbrary.learn.model import Model
from timbrary.learn.storage import from_bytes, to_bytes
from timbrary.library import lessons, taxonomies
from timbrary.library.files import recall_or_describe
from timbrary.library.results import Classification, Training
from timbrary.library.store import Database, scalar

_BATCH = 256


@dataclass(frozen=True)
class Trained:
    taxonomy: int
    name: str
    method: Method
    model: Model
    profile: Profile

    @property
    def set_name(self) -> str:
        return parent_set(self.method.descriptors)

    def own_label(self, db: Database, digest: bytes) -> str | None:
        label: str | None = scalar(
            db,
            "SELECT class FROM sounds JOIN labels ON sound = id WHERE digest = ? AND taxonomy = ?",
            *(digest, self.taxonomy),
        )
        return label


def train(
    db: Database, name: str, method: Method, n_jobs: int | None, progress: Progress | None
) -> Training:
    taxonomy, set_name = taxonomies.find(db, name), parent_set(method.descriptors)
    labels, values, failures = lessons.gather(db, taxonomy, set_name, n_jobs, progress)
    if len(set(labels)) < 2:
        if failures:
            raise TimbraryError(
                f"Fewer than two classes of {name} have sounds that can be read; bring their files "
                f"back and scan them. {failures[0].path}: {failures[0].reason}"
            )
        found = f"only the class {labels[0]}" if labels else "no sounds to learn from"
        raise TimbraryError(
            f"The taxonomy {name} has {found}; label sounds of two classes or more."
        )
    X, y = for_models(values, method.descriptors), np.array(labels)
    rows = sample_rows(y)
    values = in_units(values[rows], method.descriptors)
    model = method.fit(X, y)
    archive = to_bytes((model, Profile.of(model, X[rows], values, y[rows])))
    db.execute(
        "UPDATE taxonomies SET method = ?, model = ?, analysis = ? WHERE id = ?",
        (json.dumps(vars(method)), archive, ANALYSIS_VERSION, taxonomy),
    )
    return Training(name, method.name, method.descriptors, dict(Counter(labels)), failures)


def load(db: Database, name: str, n_jobs: int | None, progress: Progress | None) -> Trained:
    """An outdated model is first trained again, by the same method."""
    taxonomy = taxonomies.find(db, name)
    query = "SELECT method, model, analysis FROM taxonomies WHERE id = ?"
    stored, archive, analysis = db.execute(query, (taxonomy,)).fetchone()
    if archive is None:
        raise TimbraryError(f"The taxonomy {name} has labels but no model yet; run `train` on it.")
    method = Method.named(**json.loads(stored))
    if analysis != ANALYSIS_VERSION:
        train(db, name, method, n_jobs, progress)
        return load(db, name, n_jobs, progress)
    return Trained(taxonomy, name, method, *from_bytes(archive))


def classify(
    db: Database, name: str, paths: list[str], n_jobs: int | None, progress: Progress | None
) -> Iterator[Classification]:
    trained = load(db, name, n_jobs, progress)
    each = recall_or_describe(db, paths, n_jobs, progress, trained.set_name)
    # In batches, since a call to a model costs much the same for one row as for many.
    while batch := list(islice(each, _BATCH)):
        rows = [found.values for found in batch if found.values is not None]
        chances = iter(_probabilities(trained, np.array(rows)) if rows else ())
        for found in batch:
            if found.values is None:
                yield Classification(found.path, None, None, {}, None, found.error)
            else:
                yield _answer(found.path, next(chances), trained.own_label(db, found.digest))


def _probabilities(trained: Trained, values: Floats) -> Iterator[dict[str, float]]:
    classes = trained.model.classes.tolist()
    logs = trained.model.log_probabilities(for_models(values, trained.method.descriptors))
    return (dict(zip(classes, row, strict=True)) for row in np.exp(logs).tolist())


def _answer(path: str, probabilities: dict[str, float], label: str | None) -> Classification:
    if label is not None:
        certain = dict.fromkeys(probabilities, 0.0) | {label: 1.0}
        return Classification(path, label, 1.0, certain, "label")
    likeliest = max(probabilities, key=probabilities.__getitem__)
    # Where a class has classes below it, its probability includes theirs.
    confidence = sum(
        p for name, p in probabilities.items() if f"{name}/".startswith(f"{likeliest}/")
    )
    return Classification(path, likeliest, min(confidence, 1.0), probabilities, "model")
