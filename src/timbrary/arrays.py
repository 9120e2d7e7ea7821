"""Names for the array types that pass between modules, and a few plain operations on them."""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Labels = NDArray[Any]
Random: TypeAlias = "np.random.Generator"  # in quotes, or every command would import it

_BLOCK = 2048


def reuse_freed_memory() -> None:
    """Once glibc has freed a block this large, it reuses smaller ones instead of handing them back
    to the system, which would cost page faults on every sound or chunk of sounds.
    """
    np.empty(30_000_000, np.uint8)


def blocks(rows: int) -> Iterator[slice]:
    """Runs of rows, short enough that temporary arrays stay small however many rows there are."""
    return (slice(start, start + _BLOCK) for start in range(0, rows, _BLOCK))


def by_blocks(convert: Callable[[Floats], Floats], X: Floats) -> Floats:
    """`convert(X)`, for a function that treats each row alone."""
    if len(X) <= _BLOCK:
        return convert(X)
    first = convert(X[:1])
    result = np.empty((len(X), *first.shape[1:]), first.dtype)
    for rows in blocks(len(X)):
        result[rows] = convert(X[rows])
    return result


def at_most(count: int, items: NDArray[Any]) -> NDArray[Any]:
    """All of `items`, or an even sample of no more than `count`."""
    return items[:: max(1, -(-len(items) // count))]


def group_means(points: Floats, groups: Integers) -> Floats:
    """A row for each group. They are numbered from 0, and none is empty."""
    counts = np.bincount(groups)
    runs = np.split(points[groups.argsort(kind="stable")], counts.cumsum()[:-1])
    return np.array([run.sum(axis=0) / len(run) for run in runs])


def squared_distances(points: Floats, centres: Floats) -> Floats:
    """(points, centres), at the precision of the points."""
    centres = centres.astype(points.dtype, copy=False)
    squares = points @ (-2 * centres.T)
    squares += np.vecdot(points, points)[:, None]
    squares += np.vecdot(centres, centres)
    return np.maximum(squares, 0, out=squares)
