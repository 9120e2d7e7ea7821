"""What is gathered, and how a few sounds are chosen from many."""

import random
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Recording(NamedTuple):
    path: Path
    label: str
    library: str  # one set of recordings, whichever sources reuse it
    source: str  # a key of SOURCES


def spread(items: Sequence[T], limit: int) -> list[T]:
    """Take one item from each of `limit` equal stretches of `items`, the same on every run."""
    if len(items) <= limit:
        return list(items)
    # A fixed stride would fall in step with the dynamics that repeat at every pitch.
    chance = random.Random(0)
    edges = [len(items) * i // limit for i in range(limit + 1)]
    return [items[low + int(chance.random() * (high - low))] for low, high in pairwise(edges)]
