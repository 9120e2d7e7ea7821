"""A view's files as points on the plane along which they spread most."""

from dataclasses import dataclass

import numpy as np

from timbrary.arrays import Floats, Integers, at_most
from timbrary.learn.inertia import signed
from timbrary.library.browsing.listing import Listing
from timbrary.library.derived import Derived
from timbrary.library.searching import look_up
from timbrary.library.store import Database

MOST_POINTS = 250_000
_SAMPLE = 4096


@dataclass(frozen=True)
class Chart:
    """The arrays are little-endian."""

    total: int  # files in the view; beyond MOST_POINTS, an even sample is drawn
    files: bytes  # int32
    places: bytes  # two float32, the first with a standard deviation of about 1
    codes: bytes  # int32, places in `classes`
    classes: list[str]  # empty for a sound without one
    first_label: int  # the codes from here on stand for a person's labels


def chart(listing: Listing, by: str | None) -> Chart:
    rows = listing.shown.unordered()
    total, rows = len(rows.files), rows.take(at_most(MOST_POINTS, np.arange(len(rows.files))))
    points = _plane(listing.db, listing.space(by), rows.sounds)
    if by and not np.nan_to_num(points[:, 1]).any():  # two classes have only one axis
        points[:, 1] = _plane(listing.db, listing.space(None), rows.sounds)[:, 0] / 2
    is_placed = ~np.isnan(points).any(axis=1)
    names, first_label, codes = listing.membership
    return Chart(
        total,
        rows.files[is_placed].astype("<i4").tobytes(),
        points[is_placed].astype("<f4").tobytes(),
        look_up(codes, rows.sounds[is_placed]).astype("<i4").tobytes(),
        names,
        first_label,
    )


def _plane(db: Database, space: Derived | None, sounds: Integers) -> Floats:
    """NaN for a sound whose descriptors are outdated."""
    table = np.full((sounds.max(initial=0) + 2, 2), np.nan, np.float32)
    is_sampled = np.zeros(len(table), bool)
    is_sampled[at_most(_SAMPLE, sounds)] = True
    chunks = list(space.chunks(db, sounds)) if space else []
    samples = [rows[look_up(is_sampled, ids), :-1] for ids, rows in chunks]
    if not sum(map(len, samples)):
        return table[sounds]
    sample = np.concatenate(samples, dtype=float)
    middle = sample.mean(axis=0)
    variances, axes = np.linalg.eigh((sample - middle).T @ (sample - middle) / len(sample))
    plane = np.zeros((len(middle), 2), np.float32)
    plane[:, : len(middle)] = signed(axes[:, ::-1][:, :2]) / (np.sqrt(variances[-1]) or 1)
    for ids, rows in chunks:
        table[ids.clip(max=len(table) - 1)] = rows[:, :-1] @ plane - middle @ plane
    return table[sounds]
