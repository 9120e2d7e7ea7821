"""Arrays that follow from the library's rows, kept a chunk at a time in its file and in memory.

NumPy can then take a million sounds at once. Each copy carries the revision that its chunk had
before it was read, so no reader needs a lock, and a copy that is stale is never taken for fresh.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from timbrary.library.store import Database, scalar, transaction, write_if_possible

IDS = {"sounds": 4096, "names": 16384, "files": 256}  # in a chunk, as in the schema's triggers
Revisions = tuple[tuple[int, int], ...]  # each chunk's number and revision
Arrays = Sequence[NDArray[Any]]


def revisions(db: Database, source: str) -> Revisions:
    """Together, they are the version of the whole source."""
    query = "SELECT chunk, revision FROM revisions WHERE source = ? ORDER BY chunk"
    return tuple(map(tuple, db.pinned.get(source) or db.execute(query, (source,))))


def fetch(
    db: Database,
    name: str,
    number: int,
    version: str,
    types: Sequence[str],
    compute: Callable[[], Arrays],
) -> Arrays:
    """Flat arrays of these types: from the file, or else computed and left there."""
    with transaction(db, write=False):
        if row := find(db, name, number, version):
            with db.blobopen("cache", "data", row, readonly=True) as blob:
                return _unpacked(blob.read(), types)
    arrays = [array.astype(kind).ravel() for array, kind in zip(compute(), types, strict=True)]
    lengths = np.array([len(array) for array in arrays], "<i8")
    data = b"".join(array.tobytes() for array in (lengths, *arrays))
    write_if_possible(db, "REPLACE INTO cache VALUES (?, ?, ?, ?)", [(name, number, version, data)])
    return arrays


def joined(
    db: Database,
    name: str,
    revisions: Revisions,
    types: Sequence[str],
    compute: Callable[[Database, int], Arrays],
) -> Arrays:
    """`fetch` for every chunk, with each array's parts end to end."""
    chunks = [
        fetch(db, name, number, str(revision), types, partial(compute, db, number))
        for number, revision in revisions
    ]
    nothing = [np.empty(0, kind) for kind in types]
    return list(map(np.concatenate, zip(nothing, *chunks, strict=True)))


def find(db: Database, name: str, number: int, version: str) -> int | None:
    query = "SELECT rowid FROM cache WHERE (name, chunk, version) = (?, ?, ?)"
    row: int | None = scalar(db, query, name, number, version)
    return row


def _unpacked(data: bytes, types: Sequence[str]) -> Arrays:
    lengths, arrays = np.frombuffer(data, "<i8", len(types)), []
    offset = lengths.nbytes
    for length, kind in zip(lengths.tolist(), types, strict=True):
        arrays.append(np.frombuffer(data, kind, length, offset))
        offset += arrays[-1].nbytes
    return arrays
