"""A view's files as points on a plane."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import xxhash

from timbrary.arrays import Floats, Integers, at_most
from timbrary.learn.layout import Axes, Layout
from timbrary.library import cache
from timbrary.library.browsing.listing import Listing
from timbrary.library.derived import Derived
from timbrary.library.searching import look_up

MOST_POINTS = 250_000
_SAMPLE = 4000
_SCATTER = 0.012  # of the map's size; near twins would hide each other
_TURNS, _RINGS = 0.7548776662, 0.5698402910  # steps that fill a square evenly


@dataclass(frozen=True)
class Chart:
    """The arrays are little-endian."""

    total: int  # files in the view; beyond MOST_POINTS, an even sample is drawn
    files: bytes  # int32
    places: bytes  # two float32 for each
    codes: bytes  # int32, places in `classes`
    classes: list[str]  # empty for a sound without one
    first_label: int  # the codes from here on stand for a person's labels


def chart(listing: Listing, on_taxonomy_axes: bool) -> Chart:
    rows = listing.shown.unordered()
    total, rows = len(rows.files), rows.take(at_most(MOST_POINTS, np.arange(len(rows.files))))
    if on_taxonomy_axes:
        points = _places(listing, "taxonomy", Axes, rows.sounds).copy()
        if not np.nan_to_num(points[:, 1]).any():  # two classes have only one axis
            points[:, 1] = _places(listing, None, Axes, rows.sounds)[:, 0]
    else:
        points = _places(listing, None, Layout, rows.sounds)
    is_placed = ~np.isnan(points).any(axis=1)
    files, points = rows.files[is_placed], points[is_placed]
    sizes = np.ptp(points, axis=0) if len(points) else np.zeros(2)
    angles, radii = 2 * np.pi * (files * _TURNS % 1), _SCATTER * np.sqrt(files * _RINGS % 1)
    points = points + np.c_[radii * np.cos(angles), radii * np.sin(angles)] * sizes
    names, first_label, codes = listing.membership
    return Chart(
        total,
        files.astype("<i4").tobytes(),
        points.astype("<f4").tobytes(),
        look_up(codes, rows.sounds[is_placed]).astype("<i4").tobytes(),
        names,
        first_label,
    )


def _places(
    listing: Listing, by: str | None, kind: type[Axes | Layout], sounds: Integers
) -> Floats:
    """NaN for a sound whose descriptors are outdated."""
    db, nowhere = listing.db, np.full((len(sounds), 2), np.nan, np.float32)
    if (space := listing.space(by)) is None or not len(sounds):
        return nowhere
    # The map holds still while labels or a scan change the view, until it has doubled or halved.
    version = (space.version, repr(replace(listing.view, sort=None)), len(sounds).bit_length())

    def fit() -> Axes | Layout | None:
        sample = [points for _, points in _points(listing, space, at_most(_SAMPLE, sounds))]
        return kind.fit(np.concatenate(sample)) if sum(map(len, sample)) else None

    def place() -> Floats:
        if (plane := db.memory.get(("plane", by, kind.__name__), version, fit)) is None:
            return nowhere
        table = np.full((sounds.max() + 1, 2), np.nan, np.float32)
        for ids, points in _points(listing, space, sounds):
            table[ids] = plane.apply(points)
        return table[sounds]

    contents = (cache.revisions(db, "sounds"), xxhash.xxh3_64_intdigest(sounds.tobytes()))
    return db.memory.get(("places", by, kind.__name__), (version, contents), place)


def _points(
    listing: Listing, space: Derived, sounds: Integers
) -> Iterator[tuple[Integers, Floats]]:
    is_wanted = np.zeros(sounds.max() + 2, bool)
    is_wanted[sounds] = True
    for ids, rows in space.chunks(listing.db, sounds):
        if (kept := look_up(is_wanted, ids)).any():
            yield ids[kept], rows[slice(None) if kept.all() else kept, :-1]
