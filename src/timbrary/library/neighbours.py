"""Exact nearest neighbours, over every sound's point in some space."""

import numpy as np

from timbrary.arrays import Floats
from timbrary.library import derived
from timbrary.library.derived import Derived
from timbrary.library.matches import FileRow, files_of, present
from timbrary.library.results import Neighbour
from timbrary.library.searching import Query
from timbrary.library.store import VECTOR, Database, transaction


def nearest(
    db: Database, space: Derived, values: Floats, leave_out: str, n: int, where: Query | None
) -> list[Neighbour]:
    """The `n` files nearest to a sound with these descriptors, other than the file `leave_out`."""
    derived.refresh(db, [space])
    point = space.compute(values[None])[0].astype(VECTOR)
    found: list[tuple[FileRow, float]] = []
    with transaction(db, write=False):
        files, allowed = where.ids(db) if where else (None, None)
        ids, squares = [np.empty(0, int)], [np.empty(0)]
        for sounds, points in space.chunks(db):
            rows = slice(None) if allowed is None else np.isin(sounds, allowed)
            offsets = points[rows] - point
            ids.append(sounds[rows])
            squares.append(np.vecdot(offsets, offsets))
        sounds, distances = np.concatenate(ids), np.sqrt(np.concatenate(squares))
        for place in distances.argsort():
            for file, row in files_of(db, int(sounds[place])).items():
                if row.path != leave_out and (files is None or file in files):
                    found.append((row, float(distances[place])))
            if len(found) >= n:
                break
    matches = present(db, [row for row, _ in found[:n]])
    return [
        Neighbour(**vars(match), distance=distance)
        for match, (_, distance) in zip(matches, found[:n], strict=True)
    ]
