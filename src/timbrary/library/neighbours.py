"""Exact nearest neighbours, over every sound's point in some space."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from timbrary.arrays import Flags, Floats, Integers
from timbrary.library.derived import Chunk, Derived
from timbrary.library.matches import FileRow, file_rows, present
from timbrary.library.results import Match
from timbrary.library.roster import Roster
from timbrary.library.store import AMONG, VECTOR, Database, integers, listed

_ROUNDING = 1e-4  # of a squared length; well above what float32 loses in a product of two points


@dataclass(frozen=True)
class Neighbour(Match):
    distance: float


def nearest(
    db: Database, space: Derived, values: Floats, leave_out: str, n: int, among: Roster | None
) -> list[Neighbour]:
    rows, distances = nearest_files(db, space, values, leave_out, n, among)
    return [
        Neighbour(**vars(match), distance=distance)
        for match, distance in zip(present(db, rows), distances, strict=True)
    ]


def nearest_files(
    db: Database, space: Derived, values: Floats, leave_out: str, n: int, among: Roster | None
) -> tuple[list[FileRow], list[float]]:
    """The `n` files nearest to a sound with these descriptors, other than the file `leave_out`."""
    point, allowed = space.compute(values[None])[0, :-1].astype(VECTOR), None
    if among is not None:
        allowed = np.zeros(among.sounds.max(initial=0) + 2, bool)
        allowed[among.sounds] = True
    wanted = 2 * n + 16  # a sound may be the one left out, or have outlived its files
    while True:
        sounds, distances = closest(space.chunks(db), point, wanted, allowed)
        files = _files_of(db, sounds)
        files = files if among is None else files[np.isin(files, among.files, kind="table")]
        if len(files) > n or len(sounds) < wanted:
            break
        wanted *= 16
    by_sound = dict(zip(sounds.tolist(), distances.tolist(), strict=True))
    rows = [row for row in file_rows(db, files) if row.path != leave_out and row.sound in by_sound]
    rows = sorted(rows, key=lambda row: (by_sound[row.sound], row.offline, row.path))[:n]
    return rows, [by_sound[row.sound] for row in rows]


def closest(
    chunks: Iterable[Chunk], point: Floats, n: int, allowed: Flags | None = None
) -> tuple[Integers, Floats]:
    """The ids and distances of the `n` nearest. Each row is a point, then its squared length.

    One product finds the few that may be nearer than the best so far, and those are measured.
    """
    weights, length = np.append(-2 * point, 1).astype(VECTOR), float(np.linalg.norm(point))
    ids, distances, count, bound = [np.empty(0, int)], [np.empty(0, VECTOR)], 0, np.inf
    for sounds, rows in chunks:
        near = np.flatnonzero(rows @ weights <= bound)
        if allowed is not None:
            near = near[allowed.take(sounds[near], mode="clip")]
        if not len(near):
            continue
        offsets = rows[near, :-1] - point
        ids.append(sounds[near])
        distances.append(np.sqrt(np.vecdot(offsets, offsets)))
        if (count := count + len(near)) > 2 * n:
            best = _best(ids, distances, n)
            ids, distances, count, reach = [best[0]], [best[1]], n, float(best[1][-1])
            bound = reach**2 - length**2 + _ROUNDING * (reach + length) ** 2
    return _best(ids, distances, n)


def _best(ids: list[Integers], distances: list[Floats], n: int) -> tuple[Integers, Floats]:
    joined = np.concatenate(distances)
    order = joined.argsort(kind="stable")[:n]
    return np.concatenate(ids)[order], joined[order]


def _files_of(db: Database, sounds: Integers) -> Integers:
    return integers(db, "id", f"files WHERE sound {AMONG}", listed(sounds))
