"""The library's analysed files as columns of numbers, in the order of their paths."""

from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from timbrary.arrays import Flags, Integers
from timbrary.library import cache
from timbrary.library.store import Database, integers

_FOLDERS = cache.IDS["files"]
_TYPES = ("<i4", "<i4", "<i4", "?")


class Roster(NamedTuple):
    files: Integers
    folders: Integers
    sounds: Integers
    offline: Flags

    def take(self, places: Integers) -> "Roster":
        return Roster._make(column.take(places) for column in self)


def roster(db: Database) -> Roster:
    revisions = cache.revisions(db, "files")
    return db.memory.get("roster", revisions, partial(_assemble, db, revisions))


def _assemble(db: Database, revisions: cache.Revisions) -> Roster:
    unordered = Roster._make(cache.joined(db, "files", revisions, _TYPES, _read))
    by_path = integers(db, "id", "(SELECT id FROM folders ORDER BY path)")
    ranks = np.zeros(by_path.max(initial=0) + 1, np.int32)
    ranks[by_path] = np.arange(len(by_path))
    *ids, offline = unordered.take(
        ranks.take(unordered.folders, mode="clip").argsort(kind="stable")
    )
    return Roster._make([*(column.astype(np.intp) for column in ids), offline])


def _read(db: Database, number: int) -> cache.Arrays:
    rows = db.execute(
        """SELECT id, folder, sound, offline FROM files
           WHERE folder >= ? AND folder < ? AND +sound NOT NULL ORDER BY folder, name""",
        (number * _FOLDERS, (number + 1) * _FOLDERS),
    )
    return list(np.fromiter(chain.from_iterable(rows), int).reshape(-1, len(_TYPES)).T)
