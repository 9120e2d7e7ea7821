"""What a taxonomy learns from its labels, and the built-in taxonomy, which is learned already."""

import json
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import xxhash

from timbrary.descriptors.catalogue import ANALYSIS_VERSION
from timbrary.descriptors.describing import Progress
from timbrary.descriptors.subsets import for_models, in_units, parent_set
from timbrary.errors import TimbraryError
from timbrary.learn.detector import REST
from timbrary.learn.explanation import Profile
from timbrary.learn.judge import Judge
from timbrary.learn.methods import Method
from timbrary.learn.splits import sample_rows
from timbrary.learn.storage import from_bytes, to_bytes
from timbrary.learn.territory import Territory
from timbrary.library import labels, lessons, taxonomies
from timbrary.library.names import BUILT_IN, folded
from timbrary.library.results import Training
from timbrary.library.store import Database, scalar, transaction

_BUILT_IN_FILE = Path(__file__).parents[1] / "data" / "sounds.npz"
_PROFILED = 2048


@dataclass(frozen=True)
class Trained:
    name: str
    method: Method
    judge: Judge
    version: str
    nbytes: int

    @classmethod
    def read(cls, name: str, method: Method, archive: bytes) -> "Trained":
        return cls(name, method, from_bytes(archive), _version(archive), len(archive))

    @property
    def set_name(self) -> str:
        return parent_set(self.method.descriptors)

    @property
    def is_stored(self) -> bool:
        """Whether the library holds the descriptors that it needs."""
        return self.set_name == "all"

    def own_label(self, db: Database, digest: bytes) -> str | None:
        label: str | None = scalar(
            db,
            """SELECT class FROM sounds JOIN labels ON sound = sounds.id
               JOIN taxonomies ON taxonomies.id = taxonomy WHERE digest = ? AND name = ?""",
            *(digest, self.name),
        )
        return label


def train(
    db: Database, name: str, method: Method, n_jobs: int | None, progress: Progress | None
) -> Training:
    taxonomy = taxonomies.find(db, name)
    taught = labels.revision(db, taxonomy)
    judge, training = learn(db, name, method, n_jobs, progress)
    keep(db, taxonomy, method, judge, taught)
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


def keep(
    db: Database, taxonomy: int, method: Method, judge: Judge | None, taught: int | None
) -> None:
    """`taught` is the revision of the labels. Without a judge, it is trained when next needed."""
    archive = judge and to_bytes(judge)
    model = (ANALYSIS_VERSION, _version(archive), archive) if archive else (0, None, None)
    with transaction(db):
        db.execute(
            """UPDATE taxonomies SET (method, taught, analysis, version, model) = (?, ?, ?, ?, ?)
               WHERE id = ?""",
            (json.dumps(vars(method)), taught, *model, taxonomy),
        )


def _version(archive: bytes) -> str:
    return xxhash.xxh3_128_hexdigest(archive)


@cache
def built_in() -> Trained:
    return Trained.read(BUILT_IN, Method.named("auto"), _BUILT_IN_FILE.read_bytes())


def current(db: Database, name: str) -> Trained | None:
    """None if the taxonomy has no model, or an outdated one."""
    if folded(name) == BUILT_IN:
        return built_in()
    with transaction(db, write=False):
        taxonomy = taxonomies.find(db, name)
        query = "SELECT name, version FROM taxonomies WHERE id = ? AND analysis = ?"
        if (row := db.execute(query, (taxonomy, ANALYSIS_VERSION)).fetchone()) is None:
            return None

        def read() -> Trained:
            archive = scalar(db, "SELECT model FROM taxonomies WHERE id = ?", taxonomy)
            return Trained.read(row[0], last_method(db, name), archive)

        return db.memory.get(("model", taxonomy), row, read)


def is_outdated(db: Database, name: str) -> bool:
    query = "SELECT method NOT NULL AND analysis != ? FROM taxonomies WHERE id = ?"
    return bool(scalar(db, query, ANALYSIS_VERSION, taxonomies.find(db, name)))


def last_method(db: Database, name: str) -> Method:
    stored = scalar(db, "SELECT method FROM taxonomies WHERE id = ?", taxonomies.find(db, name))
    return Method.named(**json.loads(stored)) if stored else Method.named("auto")


def is_trained(db: Database, name: str) -> bool:
    query = "SELECT method NOT NULL FROM taxonomies WHERE id = ?"
    return folded(name) == BUILT_IN or bool(scalar(db, query, taxonomies.find(db, name)))


def load(
    db: Database, name: str, n_jobs: int | None = None, progress: Progress | None = None
) -> Trained:
    """An outdated model is first trained again, by the same method."""
    if not is_trained(db, name):
        raise TimbraryError(f"The taxonomy {name} has labels but no model yet; run `train` on it.")
    while (trained := current(db, name)) is None:
        train(db, name, last_method(db, name), n_jobs, progress)
    return trained
