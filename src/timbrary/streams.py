"""Work through many items: in batches, and telling how far it has got."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from itertools import islice
from typing import TypeVar

_Item = TypeVar("_Item")

# Told how many files are done, and how many there are.
Progress = Callable[[int, int], None]


def batched(items: Iterable[_Item], size: int) -> Iterator[list[_Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def reporting(
    results: Generator[_Item, None, None], total: int, progress: Progress | None
) -> Generator[_Item, None, None]:
    with closing(results):
        for done, found in enumerate(results, 1):
            if progress:
                progress(done, total)
            yield found
