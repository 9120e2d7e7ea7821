"""The library's analysed files as columns of numbers, in the order of their paths."""

from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from timbrary.arrays import Flags, Integers
from timbrary.library import cache
from timbrary.library.cache import Chunk
from timbrary.library.store import Database, integers

_FOLDERS = 256  # in a chunk, as in the schema's triggers


class Roster(NamedTuple):
    files: Integers
    folders: Integers
    sounds: Integers
    offline: Flags

    @property
    def nbytes(self) -> int:
        return sum(column.nbytes for column in self)

    def take(self, places: Integers) -> "Roster":
        return Roster._make(column.take(places) for column in self)


def roster(db: Database) -> Roster:
    revisions = cache.revisions(db, "files")
    return db.memory.get("roster", revisions, partial(_assemble, db, revisions))


def _assemble(db: Database, revisions: cache.Revisions) -> Roster:
    chunks = [_read(db, -1)] + [
        cache.fetch(db, "files", number, str(revision), "<i4", partial(_read, db, number))
        for number, revision in revisions
    ]
    files = np.concatenate([chunk.ids for chunk in chunks])
    columns = np.concatenate([chunk.matrix.reshape(-1, 3) for chunk in chunks])
    by_path = integers(db, "id", "(SELECT id FROM folders ORDER BY path)")
    ranks = np.zeros(by_path.max(initial=0) + 1, np.int32)
    ranks[by_path] = np.arange(len(by_path))
    order = ranks.take(columns[:, 0], mode="clip").argsort(kind="stable")
    folders, sounds, offline = columns.take(order, axis=0).T
    return Roster(files.take(order), folders.astype(int), sounds.astype(int), offline > 0)


def _read(db: Database, number: int) -> Chunk:
    rows = db.execute(
        """SELECT id, folder, sound, offline FROM files
           WHERE folder >= ? AND folder < ? AND +sound NOT NULL ORDER BY folder, name""",
        (number * _FOLDERS, (number + 1) * _FOLDERS),
    )
    table = np.fromiter(chain.from_iterable(rows), int).reshape(-1, 4)
    return Chunk(table[:, 0], table[:, 1:].astype(np.int32))
