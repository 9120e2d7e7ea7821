"""Numbers that follow from each sound's descriptors, such as its class or its point in a space."""

import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from timbrary.arrays import Floats, Integers
from timbrary.descriptors import character
from timbrary.descriptors.catalogue import ALL, ANALYSIS_VERSION, select
from timbrary.descriptors.subsets import for_models
from timbrary.library import cache
from timbrary.library.store import VECTOR, Database, listed, to_matrix

# The plus keeps SQLite from going by the index on `analysis`, which nearly every sound shares.
CURRENT = f"FROM sounds JOIN descriptors ON sound = id WHERE +analysis = {ANALYSIS_VERSION}"
_CHUNK = cache.IDS["sounds"]


class Chunk(NamedTuple):
    ids: Integers
    matrix: Floats  # a row for each


@dataclass(frozen=True)
class Derived:
    name: str
    version: str  # changes whenever `compute` would give other numbers
    compute: Callable[[Floats], Floats]  # from rows of the set "all"
    from_timbre: Callable[[Floats], Floats] | None = None  # the same, from rows of that set

    def chunks(self, db: Database, among: Integers | None = None) -> Iterator[Chunk]:
        """Sounds' ids in rising order, with their rows; if given, only the chunks of `among`."""
        wanted = (
            None if among is None else set(np.flatnonzero(np.bincount(among // _CHUNK)).tolist())
        )
        for number, revision in cache.revisions(db, "sounds"):
            if wanted is None or number in wanted:
                read = functools.partial(_descriptors, db, number)
                fetch = functools.partial(self.fetch, db, number, revision, read)
                chunk = db.memory.get((self.name, number), (self.version, revision), fetch)
                if len(chunk.ids):
                    yield chunk

    def rows(self, db: Database, sounds: Integers, columns: int) -> Floats:
        """A row for each of some sounds; NaN for one whose descriptors are outdated."""
        found = np.full((len(sounds), columns), np.nan, VECTOR)
        order = sounds.argsort(kind="stable")
        ordered = sounds[order]
        for ids, matrix in self.chunks(db, sounds):
            span = slice(*ordered.searchsorted([ids[0], ids[-1] + 1]))
            rows = ids.searchsorted(ordered[span])
            is_held = ids[rows] == ordered[span]
            found[order[span][is_held]] = matrix[rows[is_held]]
        return found

    def by_id(self, db: Database, column: int = 0) -> Floats:
        """One column, by sounds' ids. It is NaN for the rest, and in its last place."""
        revisions = cache.revisions(db, "sounds")

        def spread() -> Floats:
            chunks = list(self.chunks(db))
            values = np.full(chunks[-1].ids[-1] + 2 if chunks else 1, np.nan, VECTOR)
            for ids, matrix in chunks:
                values[ids] = matrix[:, column]
            return values

        return db.memory.get((self.name, "by id", column), (self.version, revisions), spread)

    def fetch(self, db: Database, number: int, revision: int, read: Callable[[], Chunk]) -> Chunk:
        def compute() -> cache.Arrays:
            if self.from_timbre:
                (ids, values), convert = _timbre(db, number, revision, read), self.from_timbre
            else:
                (ids, values), convert = read(), self.compute
            # Column by column, which BLAS multiplies by a vector in two thirds of the time.
            return ids, (convert(values) if len(ids) else values).T

        version, types = self.version_at(revision), ("<i8", VECTOR.str)
        ids, flat = cache.fetch(db, self.name, number, version, types, compute)
        return Chunk(ids, flat.reshape(len(flat) // max(1, len(ids)), len(ids)).T)

    def version_at(self, revision: int) -> str:
        return f"{ANALYSIS_VERSION} {self.version} {revision}"


CHARACTER = Derived("character", repr(character.RULES), character.encode)


def descriptor(name: str) -> Derived:
    place = list(ALL).index(name)
    return Derived(f"descriptor {name}", "", lambda values: values[:, [place]])


def refresh(db: Database, wanted: list[Derived]) -> None:
    """Fill the cache ahead of need, reading each chunk's descriptors once for all."""
    for number, revision in cache.revisions(db, "sounds"):
        read = functools.cache(functools.partial(_descriptors, db, number))
        for each in wanted:
            if not cache.find(db, each.name, number, each.version_at(revision)):
                each.fetch(db, number, revision, read)


def vectors(db: Database, sounds: Integers) -> Floats:
    """The set "all" for each of some sounds; NaN for one whose descriptors are outdated."""
    values = np.full((len(sounds), len(ALL)), np.nan, VECTOR)
    query = f"""SELECT key, vector FROM json_each(?) CROSS JOIN sounds ON sounds.id = value
                JOIN descriptors ON sound = value WHERE analysis = {ANALYSIS_VERSION}"""
    for place, vector in db.execute(query, (listed(sounds),)):
        values[place] = np.frombuffer(vector, VECTOR)
    return values


def keep_timbre(db: Database) -> None:
    """Load ahead of need what a new model is run over."""
    if _has_room_for_timbre(db):
        for number, revision in cache.revisions(db, "sounds"):
            _timbre(db, number, revision, functools.partial(_descriptors, db, number))


def _timbre(db: Database, number: int, revision: int, read: Callable[[], Chunk]) -> Chunk:
    """Reading and converting is half the work of classifying, and the same for every model."""

    def convert() -> Chunk:
        ids, values = read()
        return Chunk(ids, for_models(values, "timbre"))

    if not _has_room_for_timbre(db):
        return convert()
    return db.memory.get(("timbre", number), revision, convert)


def _has_room_for_timbre(db: Database) -> bool:
    sounds = len(cache.revisions(db, "sounds")) * _CHUNK
    return sounds * len(select("timbre")) * VECTOR.itemsize < db.memory.budget / 2


def _descriptors(db: Database, number: int) -> Chunk:
    span = (number * _CHUNK, (number + 1) * _CHUNK)
    query = f"SELECT id, vector {CURRENT} AND id >= ? AND id < ? ORDER BY id"
    rows = db.execute(query, span).fetchall()
    return Chunk(np.array([row[0] for row in rows], int), to_matrix([row[1] for row in rows]))
