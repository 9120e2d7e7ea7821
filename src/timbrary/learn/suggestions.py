"""Choose the sounds whose labels would teach a model most."""

from collections.abc import Callable

import numpy as np

from timbrary.arrays import Floats, Integers, squared_distances

MOST_SUGGESTIONS = 200
_CANDIDATES = 5  # for each one that is chosen


def margins(log_probabilities: Floats) -> Floats:
    """The log odds of the likeliest class over the next."""
    ordered = np.partition(log_probabilities, -2, axis=1)
    return np.asarray(ordered[:, -1] - ordered[:, -2])


def suggest(margins: Floats, place: Callable[[Integers], Floats], count: int) -> Integers:
    """Among the closest calls, those that best stand for the others, so that no two are twins.

    `place` gives the points of some rows in a similarity space.
    """
    candidates = margins.argsort(kind="stable")[: _CANDIDATES * count]
    if not len(candidates):
        return candidates
    points = place(candidates)
    squares = squared_distances(points, points)
    nearest = np.full(len(points), np.inf)
    chosen: list[int] = []
    for _ in range(min(count, len(points))):
        left = np.minimum(squares, nearest).sum(axis=1)
        left[chosen] = np.inf
        chosen.append(int(left.argmin()))
        nearest = np.minimum(nearest, squares[chosen[-1]])
    return candidates[chosen]
