"""Pairs of points that are each other's close neighbours, without comparing all with all."""

from collections.abc import Iterator

import numpy as np

from timbrary.arrays import Floats, Integers, Random, blocks, squared_distances

NEIGHBOURS = 3
_CELL = 1024
_PARTITIONS = 6


def close_pairs(points: Floats, rows: Integers) -> Integers:
    """Each of `rows` with its few nearest, as distinct pairs.

    Many points are cut into cells at random, several times over, and compared within cells. Two
    that are very close will hardly be parted every time.
    """
    random, codes = np.random.default_rng(0), np.empty(0, int)
    for _ in range(_PARTITIONS if len(rows) > _CELL else 1):
        found = [codes]
        for cell in _cells(points, rows, random):
            found += [
                np.minimum(cell, other) * len(points) + np.maximum(cell, other)
                for other in _nearest(points[cell], cell)
            ]
        codes = np.sort(np.concatenate(found))
        codes = codes[np.diff(codes, prepend=-1) > 0]
    return np.column_stack(np.divmod(codes, max(1, len(points))))


def _cells(points: Floats, rows: Integers, random: Random) -> Iterator[Integers]:
    if len(rows) <= _CELL:
        yield rows
        return
    # Across the line between two of the points, which tends to be a way in which they spread.
    axis = np.subtract(*points[random.choice(rows, 2, replace=False)])
    places = np.concatenate([points[rows[some]] @ axis for some in blocks(len(rows))])
    order, half = places.argpartition(len(rows) // 2), len(rows) // 2
    for part in (order[:half], order[half:]):
        yield from _cells(points, np.sort(rows[part]), random)


def _nearest(points: Floats, rows: Integers) -> Iterator[Integers]:
    squares, each = squared_distances(points, points), np.arange(len(rows))
    nearest = each
    for _ in range(min(NEIGHBOURS, len(rows) - 1)):
        squares[each, nearest] = np.inf
        nearest = squares.argmin(axis=1)
        yield rows[nearest]
