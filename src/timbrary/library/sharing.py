"""Take a taxonomy out of a library and into another: its labels as a table, or all of it."""

import json
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from timbrary import sheets
from timbrary.arrays import Floats, Integers, at_most
from timbrary.atomic import creating
from timbrary.descriptors.catalogue import ALL, ANALYSIS_VERSION, select
from timbrary.descriptors.subsets import for_models, parent_set
from timbrary.errors import TimbraryError
from timbrary.learn import storage
from timbrary.learn.judge import Judge
from timbrary.learn.methods import Method
from timbrary.library import labels, models, store, taxonomies
from timbrary.library.derived import vectors
from timbrary.library.examples import AUDIO_PREFIX
from timbrary.library.names import BUILT_IN, class_path, folded, spellings
from timbrary.library.recording import DURATION, add_sound
from timbrary.library.store import VECTOR, Database, join_path, transaction
from timbrary.streams import Progress

_SIGNATURE = "Timbrary taxonomy"
_DIGEST_BYTES = 16
_PROBES = 1000


def write_labels(db: Database, name: str, path: str) -> int:
    """A row for each labelled sound, with one of its files if it has any."""
    rows = db.execute(
        """SELECT class, digest, path, name FROM labels JOIN sounds ON sounds.id = labels.sound
           LEFT JOIN files ON files.id =
               (SELECT id FROM files WHERE sound = sounds.id ORDER BY offline, id LIMIT 1)
           LEFT JOIN folders ON folders.id = folder
           WHERE taxonomy = ? ORDER BY class, path, name""",
        (taxonomies.find(db, name),),
    ).fetchall()
    columns: sheets.Batch = {
        "path": [join_path(folder, file) if file else None for _, _, folder, file in rows],
        "label": [row[0] for row in rows],
        "audio": [AUDIO_PREFIX + row[1].hex() for row in rows],
    }
    with creating(path) as draft:
        sheets.write_csv(draft, list(columns), [columns], for_spreadsheets=True)
    return len(rows)


def write_taxonomy(
    db: Database, name: str, path: str, n_jobs: int | None, progress: Progress | None
) -> int:
    """With the labelled sounds' descriptors, so that it can learn on. No path goes with it."""
    taxonomy = taxonomies.find(db, name)
    with creating(path) as draft:
        has_model = folded(name) != BUILT_IN and models.is_trained(db, name)
        trained = models.load(db, name, n_jobs, progress) if has_model else None
        with transaction(db, write=False):
            query = (
                "SELECT id, digest, class FROM labels JOIN sounds ON id = sound WHERE taxonomy = ?"
            )
            rows = db.execute(f"{query} ORDER BY digest", (taxonomy,)).fetchall()
            if len(rows) * len(ALL) * VECTOR.itemsize > 0.9 * storage.LARGEST_FILE:
                raise TimbraryError(f"{name} has too many labels for one file; export a .csv.")
            values = vectors(db, np.array([row[0] for row in rows], int))
        classes = {label: n for n, label in enumerate(sorted({row[2] for row in rows}))}
        contents = [
            *(_SIGNATURE, store.max_seconds(db), list(classes)),
            np.frombuffer(b"".join(row[1] for row in rows), np.uint8).reshape(-1, _DIGEST_BYTES),
            np.array([classes[row[2]] for row in rows], np.int32),
            values,
            trained and json.dumps(vars(trained.method)),
            trained and trained.judge,
        ]
        draft.write_bytes(storage.to_bytes(contents))
    return len(rows)


@dataclass(frozen=True)
class Package:
    """A taxonomy's file, checked: it may come from anyone."""

    max_seconds: float
    classes: list[str]
    digests: Integers  # a row of bytes for each labelled sound
    members: Integers  # its place in `classes`
    values: Floats  # its descriptors, or NaN if they are of no use here
    method: Method | None
    judge: Judge | None  # None if it must be trained again

    @classmethod
    def read(cls, path: str) -> Self:
        contents, analysis = storage.unpack(storage.read_file(path))
        try:
            return cls._checked(analysis == ANALYSIS_VERSION, *contents)
        except TimbraryError:
            raise
        except Exception as error:  # a model that is put together wrongly can fail in any way
            raise TimbraryError(f"{path} is not a taxonomy's file, or it is damaged.") from error

    @classmethod
    def _checked(cls, is_current: bool, signature: str, seconds: float, *rest: Any) -> Self:
        classes, digests, members, values, method, judge = rest
        labels.check_classes(len(classes))
        _require(signature == _SIGNATURE and seconds > 0)
        _require(digests.dtype == np.uint8 and digests.shape == (len(members), _DIGEST_BYTES))
        _require(members.dtype.kind == "i" and members.ndim == 1)
        _require(((members >= 0) & (members < len(classes))).all())
        method = None if method is None else Method.named(**json.loads(method))
        if not is_current:
            values, judge = np.empty((0, len(ALL)), VECTOR), None
        else:
            _require(values.dtype == VECTOR and values.shape == (len(members), len(ALL)))
            _require(not (np.abs(values) > 1e30).any())
        if method and judge is not None:
            _try_out(judge, method, values)
        spelling = spellings(classes := [class_path(name) for name in classes])
        return cls(
            seconds, [spelling[name] for name in classes], digests, members, values, method, judge
        )

    def install(self, db: Database, name: str, summary: str) -> int:
        with transaction(db):
            if folded(name) in map(folded, taxonomies.names(db)):
                raise TimbraryError(f"This library has a taxonomy {name}; choose another name.")
            own_seconds = store.max_seconds(db)
            longest = (
                np.inf if own_seconds == self.max_seconds else min(own_seconds, self.max_seconds)
            )
            is_usable = dict(enumerate(self.values[:, DURATION] <= longest))
            new = {}
            for row, (digest, member) in enumerate(zip(self.digests, self.members, strict=True)):
                vector = self.values[row].tobytes() if is_usable.get(row) else b""
                new[add_sound(db, digest.tobytes(), vector)] = self.classes[member]
            labels.change(db, name, summary, new)
            if self.method and folded(name) != BUILT_IN:
                judge = self.judge if longest == np.inf else None
                taxonomy = taxonomies.find_or_add(db, name)
                models.keep(db, taxonomy, self.method, judge, labels.revision(db, taxonomy))
        return len(new)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _try_out(judge: Judge, method: Method, values: Floats) -> None:
    """Use every part, so that a fault shows now and not in every later scan and search."""
    _require(isinstance(judge, Judge))
    labels.check_classes(len(classes := judge.model.classes))
    _require(classes.ndim == 1 and len(classes) > 1 and all(isinstance(c, str) for c in classes))
    columns, profile = len(select(method.descriptors)), judge.profile
    probes = [np.zeros((1, columns)), np.full((2, columns), np.nan)]
    if parent_set(method.descriptors) == "all":
        probes.append(for_models(at_most(_PROBES, values), method.descriptors))
    for probe in probes:
        with np.errstate(all="ignore"):
            chances, points = judge.verdicts(probe).probabilities, judge.model.points(probe)
        _require(chances.shape == (len(probe), len(classes)))
        _require(chances.dtype.kind == points.dtype.kind == "f" and points.ndim == 2)
        _require(np.allclose(chances.sum(axis=1), 1, atol=1e-3) and (np.abs(points) < 1e15).all())
    for typical in (profile.typical, profile.typical_in_units):
        _require(typical.dtype.kind == "f" and typical.shape == (len(classes), columns))
        _require(not (np.abs(typical) > 1e30).any())
    _require(profile.typical[:, profile.separating].shape[1:] == profile.separations.shape)
    _require(profile.separations.dtype.kind == "f" and np.isfinite(profile.separations).all())
