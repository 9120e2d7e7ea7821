"""The descriptors of a taxonomy's labelled sounds, in an order that scanning cannot change."""

import os
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from timbrary.arrays import Floats
from timbrary.descriptors.catalogue import ANALYSIS_VERSION
from timbrary.library import store
from timbrary.library.derived import CURRENT, vectors
from timbrary.library.files import outdated_files, recall_or_describe
from timbrary.library.results import Problem
from timbrary.library.scanning import add_files
from timbrary.library.store import Database, transaction
from timbrary.streams import Progress

_REST = 2048


class Lessons(NamedTuple):
    sounds: list[int]
    labels: list[str]
    values: Floats
    failures: list[Problem]


def gather(
    db: Database, taxonomy: int, set_name: str, n_jobs: int | None, progress: Progress | None
) -> Lessons:
    if set_name == "all":
        return _stored(db, taxonomy, n_jobs, progress)
    return _analysed(db, taxonomy, set_name, n_jobs, progress)


def rest(db: Database, taxonomy: int) -> Floats:
    """A sample of the sounds that have no label in a taxonomy."""
    rows = db.execute(
        f"""SELECT vector {CURRENT} AND id NOT IN (SELECT sound FROM labels WHERE taxonomy = ?)
            ORDER BY digest LIMIT {_REST}""",
        (taxonomy,),
    )
    return store.to_matrix([row[0] for row in rows])


def _stored(db: Database, taxonomy: int, n_jobs: int | None, progress: Progress | None) -> Lessons:
    failures = add_files(db, outdated_files(db, taxonomy), n_jobs, progress)
    with transaction(db, write=False):
        rows = db.execute(
            """SELECT class, id FROM labels JOIN sounds ON id = sound
               WHERE taxonomy = ? AND +analysis = ? ORDER BY class, digest""",
            (taxonomy, ANALYSIS_VERSION),
        ).fetchall()
        sounds = [sound for _, sound in rows]
        values = vectors(db, np.array(sounds, int))
        orphans = db.execute(
            """SELECT class FROM labels JOIN sounds ON id = sound WHERE taxonomy = ?
               AND +analysis != ? AND NOT EXISTS (SELECT 1 FROM files WHERE sound = sounds.id)""",
            (taxonomy, ANALYSIS_VERSION),
        )
        failures += _unscanned((label for (label,) in orphans), "They count once they are scanned.")
    return Lessons(sounds, [label for label, _ in rows], values, failures)


def _unscanned(labels: Iterable[str], advice: str) -> list[Problem]:
    return [
        Problem(label, f"{count:,} of this class's sounds are in no scanned file. {advice}")
        for label, count in Counter(labels).items()
    ]


def _analysed(
    db: Database, taxonomy: int, set_name: str, n_jobs: int | None, progress: Progress | None
) -> Lessons:
    """For a set that is not stored. Each sound needs a file that still holds its audio."""
    sounds: dict[tuple[int, str, bytes], list[str]] = {}
    for sound, label, digest, folder, name in db.execute(
        """SELECT sounds.id, class, digest, path, name
           FROM labels JOIN sounds ON sounds.id = labels.sound
           LEFT JOIN files ON files.sound = sounds.id LEFT JOIN folders ON folders.id = folder
           WHERE taxonomy = ? ORDER BY class, digest, offline""",
        (taxonomy,),
    ):
        files = sounds.setdefault((sound, label, digest), [])
        if name:
            files.append(store.join_path(folder, name))
    need = f"The set {set_name} needs its audio."
    failures = _unscanned((label for (_, label, _), files in sounds.items() if not files), need)
    paths = {
        key: next(filter(os.path.isfile, files), files[0]) for key, files in sounds.items() if files
    }
    each = recall_or_describe(db, list(paths.values()), n_jobs, progress, set_name)
    ids, labels, rows = [], [], []
    for (sound, label, digest), found in zip(paths, each, strict=True):
        if found.digest == digest:
            ids.append(sound)
            labels.append(label)
            rows.append(found.values)
        else:
            reason = found.error or "It has changed since it was labelled."
            failures.append(Problem(found.path, f"{reason} {need}"))
    return Lessons(ids, labels, np.array(rows), failures)
