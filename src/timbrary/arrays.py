"""Names for the array types that pass between modules, and a way to bound their memory."""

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
