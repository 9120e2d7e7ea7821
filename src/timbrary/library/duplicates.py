"""Group files that hold the same audio, and sounds that are conversions of each other."""

import os
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from timbrary.arrays import Flags, Floats, Integers, blocks
from timbrary.descriptors.subsets import for_models, in_units
from timbrary.learn.pairs import NEIGHBOURS, close_pairs
from timbrary.library import derived, models, spaces
from timbrary.library.derived import Derived
from timbrary.library.matches import in_blocks
from timbrary.library.roster import Roster
from timbrary.library.store import VECTOR, Database

# A conversion moves a few descriptors far and most of them hardly at all. Another take moves all.
_STEPS_IN_A_DEVIATION, _MOST_STEPS, _LEAST_AGREEING = 100, 4, 0.45
_OTHER_NOTE = (20, 500)  # cents; pitches further apart are two guesses at one drum's
_MOST_STRETCH, _CODEC_SECONDS = 0.1, 0.03
_ROUNDS = 3


@dataclass(frozen=True)
class Duplicates:
    identical: bool  # or else near copies
    paths: list[str]
    offline: list[str]  # those of the paths


def groups(db: Database, among: Roster, near: bool) -> list[Duplicates]:
    """A sound that has both kinds of copy is in a group of each kind."""
    sounds, members = np.unique(among.sounds, return_inverse=True)
    found = _grouped(db, among, members, True)
    if near and len(sounds) > 1 and (space := spaces.similarity(db)):
        found += _grouped(db, among, _near_groups(db, space, sounds)[members], False)
    return found


def _grouped(db: Database, among: Roster, keys: Integers, identical: bool) -> list[Duplicates]:
    places = np.flatnonzero(np.bincount(keys)[keys] > 1)
    places = places[keys[places].argsort(kind="stable")]
    key_of = dict(zip(among.files[places].tolist(), keys[places].tolist(), strict=True))
    rows = (row for block in in_blocks(db, among.files[places]) for row in block)
    found = []
    # A link is no copy: a person who kept it and deleted the rest would have nothing left.
    files = (row for row in rows if not os.path.islink(row.path))
    for _, each in groupby(files, lambda row: key_of[row.file]):
        group = list(each)
        if len(group if identical else {row.sound for row in group}) > 1:
            offline = [row.path for row in group if row.offline]
            found.append(Duplicates(identical, [row.path for row in group], offline))
    return sorted(found, key=lambda group: group.paths)


def _near_groups(db: Database, space: Derived, sounds: Integers) -> Integers:
    """The number of each sound's group."""
    from scipy.sparse import coo_array, csgraph

    pairs, places = np.empty((0, 2), int), np.arange(len(sounds))
    for _ in range(_ROUNDS):
        pairs = np.vstack([pairs, places[_near_copies(db, space, sounds[places])]])
        graph = coo_array((np.ones(len(pairs), bool), tuple(pairs.T)), (len(sounds),) * 2)
        numbers = csgraph.connected_components(graph)[1]
        # A crowd of copies can be all of each other's nearest, so one of each is tried again.
        _, firsts, sizes = np.unique(numbers, return_index=True, return_counts=True)
        if len(places := firsts[sizes > NEIGHBOURS]) < 2:
            break
    return np.asarray(numbers)


def _near_copies(db: Database, space: Derived, sounds: Integers) -> Integers:
    """Pairs of places in `sounds`."""
    pairs = _candidates(db, space, sounds)
    marks, measures = _marks(db, sounds)
    each = (pairs[rows].T for rows in blocks(len(pairs)))
    is_copy = [_agree(*marks[some], *measures[some]) for some in each]
    return pairs.compress(np.concatenate([np.zeros(0, bool), *is_copy]), axis=0)


def _candidates(db: Database, space: Derived, sounds: Integers) -> Integers:
    columns = space.compute(derived.vectors(db, sounds[:1])).shape[1]
    rows = space.rows(db, sounds, columns)
    return close_pairs(rows[:, :-1], np.flatnonzero(~np.isnan(rows[:, -1])))


def _marks(db: Database, sounds: Integers) -> tuple[Integers, Floats]:
    """Each descriptor of timbre as a byte, and each sound's pitch and length.

    The scale is the built-in taxonomy's, so that what else is in the library does not matter. The
    bytes wrap around, which keeps small differences exact at any size.
    """
    territory = models.built_in().judge.territory
    assert territory
    gains = (_STEPS_IN_A_DEVIATION * territory.scaler.gains).astype(VECTOR)
    marks, measures = np.zeros((len(sounds), len(gains)), np.uint8), np.zeros((len(sounds), 2))
    for places in blocks(len(sounds)):
        values = derived.vectors(db, sounds[places])
        steps = for_models(values, "timbre") * gains
        marks[places] = np.fmin(np.fmax(np.rint(steps), -(2**30)), 2**30).astype(np.int32)
        measures[places] = in_units(values, ["pitch", "effective_duration"])
    return marks, measures


def _agree(first: Integers, second: Integers, these: Floats, those: Floats) -> Flags:
    agreeing = np.count_nonzero(first - second + _MOST_STEPS <= 2 * _MOST_STEPS, axis=1)
    cents = 1200 * np.abs(np.log2(these[:, 0] / those[:, 0]))
    stretch = np.abs(these[:, 1] - those[:, 1]) - _CODEC_SECONDS
    return np.asarray(
        (agreeing >= _LEAST_AGREEING * first.shape[1])
        & ~((cents > _OTHER_NOTE[0]) & (cents < _OTHER_NOTE[1]))
        & (stretch <= _MOST_STRETCH * these[:, 1])
    )
