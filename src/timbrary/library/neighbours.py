"""Exact nearest neighbours, over a cache of every sound's point in the similarity space.

The space is fitted on the sounds with the lowest digests. That sample is as good as random, does
not depend on the order of scanning, and seldom changes when a large library gains a few sounds.
"""

import numpy as np
import xxhash

from timbrary.arrays import Floats
from timbrary.descriptors.catalogue import ANALYSIS_VERSION
from timbrary.descriptors.timbre import to_timbre
from timbrary.errors import TimbraryError
from timbrary.learn.similarity import fit_space
from timbrary.learn.storage import from_bytes, to_bytes
from timbrary.library import store
from timbrary.library.results import Neighbour
from timbrary.library.store import VECTOR, Database, scalar, transaction

_SAMPLE = 2048
_CHUNK = 4096  # as in the schema's triggers
_ID = np.dtype("<i8")
_CURRENT = f"FROM sounds JOIN descriptors ON sound = id WHERE analysis = {ANALYSIS_VERSION}"


def nearest(db: Database, values: Floats, leave_out: str, n: int) -> list[Neighbour]:
    """The `n` files nearest to a sound with these descriptors, other than the file `leave_out`."""
    with transaction(db, write=False):
        if store.setting(db, "space_key") == _space_key(db) and not _missing_chunks(db):
            return _nearest(db, values, leave_out, n)
    with transaction(db):
        refresh(db)
        return _nearest(db, values, leave_out, n)


def refresh(db: Database) -> None:
    """Bring the cache up to date, within the caller's transaction."""
    key = _space_key(db)
    if key != store.setting(db, "space_key"):
        db.execute("DELETE FROM points")
        sample = [
            row[0]
            for row in db.execute(f"SELECT vector {_CURRENT} ORDER BY digest LIMIT {_SAMPLE}")
        ]
        space = to_bytes(fit_space(to_timbre(store.to_matrix(sample)))) if sample else b""
        store.set_setting(db, "space", space)
        store.set_setting(db, "space_key", key)
    for chunk in _missing_chunks(db):
        span = (chunk * _CHUNK, (chunk + 1) * _CHUNK)
        rows = db.execute(f"SELECT id, vector {_CURRENT} AND id >= ? AND id < ?", span).fetchall()
        sounds = np.array([row[0] for row in rows], _ID)
        points = _place(db, store.to_matrix([row[1] for row in rows])).tobytes() if rows else b""
        db.execute("INSERT INTO points VALUES (?, ?, ?)", (chunk, sounds.tobytes(), points))


def _space_key(db: Database) -> bytes:
    digests = db.execute(
        f"SELECT digest FROM sounds WHERE analysis = ? ORDER BY digest LIMIT {_SAMPLE}",
        (ANALYSIS_VERSION,),
    )
    settings = f"{ANALYSIS_VERSION} {store.max_seconds(db)}".encode()
    return xxhash.xxh3_128_digest(settings + b"".join(row[0] for row in digests))


def _missing_chunks(db: Database) -> list[int]:
    present = {row[0] for row in db.execute("SELECT chunk FROM points")}
    last = scalar(db, "SELECT max(id) FROM sounds") or 0
    return [chunk for chunk in range(last // _CHUNK + 1) if chunk not in present]


def _place(db: Database, values: Floats) -> Floats:
    points: Floats = from_bytes(store.setting(db, "space")).apply(to_timbre(values))
    return points.astype(VECTOR)


def _nearest(db: Database, values: Floats, leave_out: str, n: int) -> list[Neighbour]:
    if not store.setting(db, "space"):
        raise TimbraryError("The library has no analysed sounds to compare with; run `scan` first.")
    query, ids, squares = _place(db, values), [], []
    for sounds, points in db.execute("SELECT sounds, matrix FROM points"):
        offsets = np.frombuffer(points, VECTOR).reshape(-1, len(query)) - query
        ids.append(np.frombuffer(sounds, _ID))
        squares.append(np.einsum("ij,ij->i", offsets, offsets))
    sounds, distances = np.concatenate(ids), np.sqrt(np.concatenate(squares))

    found: list[Neighbour] = []
    for place in distances.argsort():
        rows = db.execute(
            """SELECT path, name, duration, offline FROM sounds JOIN files ON sound = sounds.id
               JOIN folders ON folders.id = folder
               WHERE sounds.id = ? ORDER BY offline, path, name""",
            (int(sounds[place]),),
        )
        for folder, name, duration, offline in rows:
            if (path := store.join_path(folder, name)) != leave_out:
                found.append(Neighbour(path, duration, bool(offline), float(distances[place])))
        if len(found) >= n:
            break
    return found[:n]
