"""What the library holds for a path, and whether that is still true of the file."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Self

from timbrary.arrays import Floats
from timbrary.descriptors.catalogue import ANALYSIS_VERSION
from timbrary.descriptors.describing import Description, describe_each
from timbrary.errors import AudioError
from timbrary.library import store
from timbrary.library.store import VECTOR, Database, scalar, split_path
from timbrary.streams import Progress

INTEGERS = 2**63  # the times of a broken clock, and some inodes, would overflow SQLite's


class Stamp(NamedTuple):
    """What tells that a file has changed, without reading it."""

    size: int
    modified: int
    changed: int  # files from one archive share the other two, and may be renamed over each other

    @classmethod
    def of(cls, path: str) -> Self:
        return cls(*stamp_of(partial(os.stat, path)))


def stamp_of(stat: Callable[[], os.stat_result]) -> tuple[int, int, int]:
    """A plain tuple, for the sake of rescans. A file that cannot be looked at has size -1."""
    try:
        status = stat()
    except OSError:
        return -1, 0, 0
    return status.st_size, status.st_mtime_ns % INTEGERS, status.st_ctime_ns % INTEGERS


def current_sound(db: Database, path: str, stamp: Stamp) -> int | None:
    """The sound in a file, if the file is unchanged and its descriptors are up to date."""
    found: int | None = scalar(
        db,
        """SELECT sound FROM folders JOIN files ON folder = folders.id
           JOIN sounds ON sounds.id = sound
           WHERE (path, name, size, modified, changed, analysis) = (?, ?, ?, ?, ?, ?)""",
        *(*split_path(path), *stamp, ANALYSIS_VERSION),
    )
    return found


def outdated_files(db: Database, taxonomy: int | None = None) -> Iterator[str]:
    """Files whose descriptors must be computed again; given a taxonomy, the labelled ones."""
    rows = db.execute(
        """SELECT path, name FROM sounds CROSS JOIN files ON sound = sounds.id
           JOIN folders ON folders.id = folder WHERE analysis < :version AND (:taxonomy IS NULL
           OR sounds.id IN (SELECT sound FROM labels WHERE taxonomy = :taxonomy))""",
        {"version": ANALYSIS_VERSION, "taxonomy": taxonomy},
    )
    for row in rows:
        yield store.join_path(*row)


def recall_or_describe(
    db: Database,
    paths: list[str],
    n_jobs: int | None = None,
    progress: Progress | None = None,
    set_name: str = "all",
) -> Iterator[Description]:
    """Describe files, without adding them, and without analysing those that the library knows."""
    if set_name != "all":  # the only set that is stored
        yield from describe_each(paths, set_name, False, store.max_seconds(db), n_jobs, progress)
        return
    sounds = [current_sound(db, path, Stamp.of(path)) for path in paths]
    unknown = [path for path, sound in zip(paths, sounds, strict=True) if sound is None]
    fresh = describe_each(unknown, "all", False, store.max_seconds(db), n_jobs, progress)
    for path, sound in zip(paths, sounds, strict=True):
        if sound is not None:
            digest, vector = db.execute(
                "SELECT digest, vector FROM sounds JOIN descriptors ON sound = id WHERE id = ?",
                (sound,),
            ).fetchone()
            yield Description(path, "all", store.to_matrix([vector])[0], digest=digest)
        elif (found := next(fresh)).values is None:
            yield found
        else:  # rounded as if stored, so that scanning a file does not change its results
            yield replace(found, values=found.values.astype(VECTOR))
    next(fresh, None)  # lets the workers go


def describe_one(db: Database, path: str, set_name: str = "all") -> tuple[Floats, bytes]:
    """The values and digest of a file that a command cannot do without."""
    [found] = recall_or_describe(db, [path], set_name=set_name)
    if found.values is None:
        raise AudioError(f"{path}: {found.error}")
    return found.values, found.digest
