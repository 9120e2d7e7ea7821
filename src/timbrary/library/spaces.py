"""The spaces that `similar` searches in. A sound's row is its point, then its squared length.

They are fitted on the sounds with the lowest digests. That sample is as good as random, does not
depend on the order of scanning, and seldom changes when a large library gains a few sounds.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import xxhash

from timbrary.arrays import Floats, Integers
from timbrary.descriptors.catalogue import ANALYSIS_VERSION, select
from timbrary.descriptors.declarations import ASPECTS
from timbrary.descriptors.subsets import for_models, in_units
from timbrary.errors import TimbraryError
from timbrary.learn.similarity import Space
from timbrary.learn.storage import from_bytes, to_bytes
from timbrary.library import cache, store
from timbrary.library.derived import CURRENT, Derived
from timbrary.library.models import Trained
from timbrary.library.store import Database, scalar, transaction

_SAMPLE = 2048
_ASPECT_DIMENSIONS, _OTHER_DIMENSIONS = 64, 32
_OTHER_WEIGHT = 0.3  # the rest of a sound still decides between close matches
_SEMITONE = 0.5  # so that a sound on the same note nearly always comes first
_UNPITCHED = 6.0  # as far from any note as an octave is


def similarity(db: Database, by: str | None = None, is_growing: bool = False) -> Derived | None:
    """Each sound's point, weighted towards one aspect or none. None in an empty library.

    While the library `is_growing`, a space is fitted again only when that has doubled.
    """
    if by is not None and by not in ASPECTS:
        raise TimbraryError(f"There is no aspect {by!r}; choose from {', '.join(ASPECTS)}.")
    name = f"space {by}" if by else "space"
    version = (cache.revisions(db, "sounds"), is_growing)
    fitted = db.memory.get(name, version, partial(_load, db, name, by, is_growing))
    if not fitted.spaces:
        return None
    return _space(name, fitted.version, partial(_place, fitted.spaces, by))


def discriminant(trained: Trained) -> Derived:
    """Each sound's point on the axes that tell a taxonomy's classes apart."""

    def place(values: Floats) -> Floats:
        return trained.judge.model.points(for_models(values, trained.method.descriptors))

    return _space(f"points {trained.name}", trained.version, place)


def _space(name: str, version: str, place: Callable[[Floats], Floats]) -> Derived:
    def rows(values: Floats) -> Floats:
        points = place(values).astype(store.VECTOR)
        return np.column_stack([points, np.vecdot(points, points)])

    return Derived(name, version, rows)


class _Fitted(NamedTuple):
    version: str
    spaces: list[Space]


def _load(db: Database, name: str, by: str | None, is_growing: bool) -> _Fitted:
    version_key, size_key = f"{name} version", f"{name} size in analysis {ANALYSIS_VERSION}"
    with transaction(db, write=False):
        stored, size = store.setting(db, version_key), scalar(db, "SELECT max(id) FROM sounds")
        will_do = is_growing and (size or 0) < 2 * (store.setting(db, size_key) or 0)
        version = stored if will_do else _version(db)
        archive = store.setting(db, name) if version == stored else b""
        query = f"SELECT vector {CURRENT} ORDER BY digest LIMIT {_SAMPLE}"
        sample = [] if archive else [row[0] for row in db.execute(query)]
    if sample:
        archive = to_bytes(_fit(for_models(store.to_matrix(sample), "timbre"), by))
        rows = [(name, archive), (version_key, version), (size_key, size)]
        store.write_if_possible(db, "REPLACE INTO settings VALUES (?, ?)", rows)
    return _Fitted(version, from_bytes(archive) if archive else [])


def _version(db: Database) -> str:
    digests = scalar(
        db,
        f"""SELECT group_concat(hex(digest)) FROM
            (SELECT digest FROM sounds WHERE +analysis = ? ORDER BY digest LIMIT {_SAMPLE})""",
        ANALYSIS_VERSION,
    )
    return xxhash.xxh3_128_hexdigest(
        f"{ANALYSIS_VERSION} {store.max_seconds(db)} {digests}".encode()
    )


def _columns(by: str) -> Integers:
    return np.flatnonzero([each.measure.aspect.value == by for each in select("timbre").values()])


def _fit(X: Floats, by: str | None) -> list[Space]:
    if by is None:
        return [Space.fit(X)]
    others = Space.fit(X, _OTHER_DIMENSIONS)
    return (
        [others] if by == "pitch" else [others, Space.fit(X[:, _columns(by)], _ASPECT_DIMENSIONS)]
    )


def _place(spaces: list[Space], by: str | None, values: Floats) -> Floats:
    X = for_models(values, "timbre")
    if by is None:
        return spaces[0].apply(X)
    own = _tuning(values) if by == "pitch" else spaces[1].apply(X[:, _columns(by)])
    return np.hstack([own, _OTHER_WEIGHT * spaces[0].apply(X)])


def _tuning(values: Floats) -> Floats:
    """A sound without a pitch, such as a drum, is tuned to its strongest frequency."""
    pitch, dominant = in_units(values, ["pitch", "dominant_frequency"]).T
    semitones = 12 * np.log2(np.where(np.isnan(pitch), np.fmax(dominant, 20), pitch))
    return np.column_stack([_SEMITONE * semitones, _UNPITCHED * np.isnan(pitch)])
