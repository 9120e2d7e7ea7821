"""Learn a taxonomy's model from its labels."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from timbrary.descriptors.sets import Selection
from timbrary.descriptors.subsets import for_models, in_units, parent_set
from timbrary.errors import TimbraryError
from timbrary.learn.detector import REST
from timbrary.learn.explanation import Profile
from timbrary.learn.judge import Judge
from timbrary.learn.methods import Method
from timbrary.learn.splits import sample_rows
from timbrary.learn.territory import Territory
from timbrary.library import labels, lessons, models, taxonomies
from timbrary.library.results import Problem
from timbrary.library.store import Database
from timbrary.streams import Progress

_PROFILED = 2048


@dataclass(frozen=True)
class Training:
    taxonomy: str
    method: str
    descriptors: Selection
    classes: dict[str, int]  # how many sounds it learned each class from
    failures: list[Problem]


def train(
    db: Database, name: str, method: Method, n_jobs: int | None, progress: Progress | None
) -> Training:
    taxonomy = taxonomies.find(db, name)
    taught = labels.revision(db, taxonomy)
    judge, training = learn(db, name, method, n_jobs, progress)
    models.keep(db, taxonomy, method, judge, taught)
    return training


def learn(
    db: Database, name: str, method: Method, n_jobs: int | None, progress: Progress | None
) -> tuple[Judge, Training]:
    taxonomy, set_name = taxonomies.find(db, name), parent_set(method.descriptors)
    _, classes, values, failures = lessons.gather(db, taxonomy, set_name, n_jobs, progress)
    counts = dict(Counter(classes))
    if len(counts) < min(2, len(taxonomies.classes(db, taxonomy))):
        cause = f" {failures[0].path}: {failures[0].reason}" if failures else ""
        raise TimbraryError(
            f"Fewer than two classes of {name} have sounds that can be read; bring their files "
            f"back and scan them.{cause}"
        )
    if not counts:
        raise TimbraryError(f"The taxonomy {name} has no sounds to learn from; label some.")
    if len(counts) == 1:
        rest = lessons.rest(db, taxonomy) if set_name == "all" else values[:0]
        if not len(rest):
            remedy = (
                "scan more sounds to set it against" if set_name == "all" else "use another set"
            )
            raise TimbraryError(
                f"The taxonomy {name} has only the class {classes[0]}; label a second class, "
                f"or {remedy}."
            )
        classes, values = classes + [REST] * len(rest), np.vstack([values, rest])
    X, y = for_models(values, method.descriptors), np.array(classes)
    rows = sample_rows(y, _PROFILED)
    values = in_units(values[rows], method.descriptors)
    model = method.fit(X, y)
    territory = Territory.fit(X, y, method.descriptors != "timbre") if len(counts) > 1 else None
    profile = Profile.of(model, X[rows], values, y[rows])
    training = Training(name, method.name, method.descriptors, counts, failures)
    return Judge(model, profile, territory), training
