"""A cache of numbers that follow from each sound's descriptors, such as its class or its point.

They are kept as matrices, a chunk of sounds at a time, so that NumPy can take a million at once.
The schema's triggers drop a chunk when one of its sounds changes.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from timbrary.arrays import Floats, Integers
from timbrary.descriptors.catalogue import ANALYSIS_VERSION
from timbrary.library.store import VECTOR, Database, scalar, to_matrix, transaction

CURRENT = f"FROM sounds JOIN descriptors ON sound = id WHERE analysis = {ANALYSIS_VERSION}"
_CHUNK = 4096  # as in the schema's triggers
_ID = np.dtype("<i8")


@dataclass(frozen=True)
class Derived:
    name: str
    version: str  # changes whenever `compute` would give other numbers
    compute: Callable[[Floats], Floats]  # from rows of the set "all"

    def chunks(
        self, db: Database, numbers: Iterable[int] | None = None
    ) -> Iterator[tuple[Integers, Floats]]:
        """Sounds' ids in rising order, with their rows. What is not cached is computed."""
        for number in _every_chunk(db) if numbers is None else numbers:
            query = "SELECT sounds, matrix FROM derived WHERE (chunk, name, version) = (?, ?, ?)"
            stored = db.execute(query, (number, *self._key)).fetchone()
            ids, matrix = stored or self._packed(*_descriptors(db, number))
            if len(sounds := np.frombuffer(ids, _ID)):
                yield sounds, np.frombuffer(matrix, VECTOR).reshape(len(sounds), -1)

    def whole(self, db: Database, columns: int) -> tuple[Integers, Floats]:
        return _joined(self.chunks(db), columns)

    def rows(self, db: Database, sounds: Integers, columns: int) -> Floats:
        """A row for each of some sounds; NaN for one whose descriptors are outdated."""
        ids, matrix = _joined(self.chunks(db, chunks_of(sounds)), columns)
        places = np.where(np.isin(sounds, ids), ids.searchsorted(sounds), len(ids))
        return np.vstack([matrix, np.full((1, columns), np.nan, VECTOR)])[places]

    def is_cached(self, db: Database, number: int) -> bool:
        query = "SELECT 1 FROM derived WHERE (chunk, name, version) = (?, ?, ?)"
        return bool(scalar(db, query, number, *self._key))

    def store(self, db: Database, number: int, ids: Integers, values: Floats) -> None:
        row = (number, *self._key, *self._packed(ids, values))
        db.execute("REPLACE INTO derived VALUES (?, ?, ?, ?, ?)", row)

    @property
    def _key(self) -> tuple[str, str]:
        return self.name, f"{ANALYSIS_VERSION} {self.version}"

    def _packed(self, ids: Integers, values: Floats) -> tuple[bytes, bytes]:
        return ids.tobytes(), self.compute(values).astype(VECTOR).tobytes() if len(ids) else b""


def chunks_of(sounds: Integers) -> list[int]:
    return sorted(set((sounds // _CHUNK).tolist()))


def refresh(db: Database, wanted: list[Derived], numbers: Iterable[int] | None = None) -> None:
    """Fill the cache. Each chunk has its own transaction, so other writers never wait long."""
    for number in _every_chunk(db) if numbers is None else numbers:
        if missing := [each for each in wanted if not each.is_cached(db, number)]:
            with transaction(db):
                ids, values = _descriptors(db, number)
                for each in missing:
                    each.store(db, number, ids, values)


def _every_chunk(db: Database) -> range:
    last = scalar(db, "SELECT max(id) FROM sounds")
    return range(0 if last is None else last // _CHUNK + 1)


def _descriptors(db: Database, number: int) -> tuple[Integers, Floats]:
    span = (number * _CHUNK, (number + 1) * _CHUNK)
    query = f"SELECT id, vector {CURRENT} AND id >= ? AND id < ? ORDER BY id"
    rows = db.execute(query, span).fetchall()
    return np.array([row[0] for row in rows], _ID), to_matrix([row[1] for row in rows])


def _joined(chunks: Iterable[tuple[Integers, Floats]], columns: int) -> tuple[Integers, Floats]:
    nothing = np.empty(0, _ID), np.empty((0, columns), VECTOR)
    ids, matrices = zip(nothing, *chunks, strict=True)
    return np.concatenate(ids), np.concatenate(matrices)
