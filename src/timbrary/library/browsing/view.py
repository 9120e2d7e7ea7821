"""A `View` says which files to show, and in what order."""

from dataclasses import dataclass, field
from typing import NamedTuple

from timbrary.arrays import Floats
from timbrary.library.names import BUILT_IN

ORDERS = ("name", "class", "confidence", "note", "length")
SOURCES = ("labelled", "predicted", "unknown")
MOST_SIMILAR = 200


class Example(NamedTuple):
    """A sound to compare with."""

    values: Floats  # the set "all"
    path: str = ""  # of the file to leave out


@dataclass(frozen=True)
class View:
    query: str = ""
    taxonomy: str = BUILT_IN  # whose classes are shown, and meant below
    label: str | None = None  # a class, with those below it
    source: str | None = None  # one of SOURCES
    folder: str | None = None  # with those below it
    traits: list[str] = field(default_factory=list)  # kinds and character words
    only: list[int] | None = None  # these files and no others, in this order
    like: Example | None = None  # only the MOST_SIMILAR to this, nearest first
    by: str | None = None  # an aspect of that likeness, or "taxonomy"
    sort: str | None = None  # one of ORDERS, with a minus if it falls; it beats every other order
