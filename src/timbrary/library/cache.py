"""Arrays that follow from the library's rows, kept a chunk at a time in its file and in memory.

NumPy can then take a million sounds at once. Each copy carries the revision that its chunk had
before it was read, so no reader needs a lock, and a copy that is stale is never taken for fresh.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from timbrary.arrays import Integers
from timbrary.library.store import Database, scalar, transaction, write_if_possible

Revisions = tuple[tuple[int, int], ...]  # each chunk's number and revision


class Chunk(NamedTuple):
    ids: Integers
    matrix: NDArray[Any]  # a row for each id, of items of four bytes

    @property
    def nbytes(self) -> int:
        return self.ids.nbytes + self.matrix.nbytes


def revisions(db: Database, source: str) -> Revisions:
    """Of "sounds", "files" or "labels". Together, they are the version of the whole source."""
    query = "SELECT chunk, revision FROM revisions WHERE source = ? ORDER BY chunk"
    return tuple(db.execute(query, (source,)))


def fetch(
    db: Database, name: str, number: int, version: str, dtype: str, compute: Callable[[], Chunk]
) -> Chunk:
    """From the file, or else computed and left there. Not for use within a transaction."""
    with transaction(db, write=False):
        if row := find(db, name, number, version):
            with db.blobopen("cache", "data", row, readonly=True) as blob:
                return _unpacked(blob.read(), dtype)
    ids, matrix = compute()
    data = matrix.astype(dtype).tobytes() + np.append(ids, len(ids)).astype("<i8").tobytes()
    write_if_possible(db, "REPLACE INTO cache VALUES (?, ?, ?, ?)", [(name, number, version, data)])
    return _unpacked(data, dtype)


def find(db: Database, name: str, number: int, version: str) -> int | None:
    query = "SELECT rowid FROM cache WHERE (name, chunk, version) = (?, ?, ?)"
    row: int | None = scalar(db, query, name, number, version)
    return row


def _unpacked(data: bytes, dtype: str) -> Chunk:
    count = int.from_bytes(data[-8:], "little")
    end = len(data) - 8 * (count + 1)
    matrix = np.frombuffer(data, dtype, end // 4).reshape(count, end // 4 // max(1, count))
    return Chunk(np.frombuffer(data, "<i8", count, end), matrix)
