"""Rank files by one of the list's columns. Whatever has no value there comes last."""

import os
import re
from typing import TYPE_CHECKING

import numpy as np

from timbrary.arrays import Floats
from timbrary.descriptors import character
from timbrary.library import cache, derived, index
from timbrary.library.names import folded
from timbrary.library.roster import Roster
from timbrary.library.searching import look_up
from timbrary.library.store import Database
from timbrary.library.verdicts import verdicts

if TYPE_CHECKING:
    from timbrary.library.browsing.listing import Listing

_NUMBER = re.compile("0*([0-9]+)")
_KEY = "S48"  # names that agree this far go by their paths


def natural(name: str) -> bytes:
    """A key that ignores case, and puts "Kick 2" before "Kick 10"."""
    spelled = _NUMBER.sub(lambda number: f"{len(number[1]):02}{number[1]}", folded(name))
    return spelled.encode(errors="replace")


def ranks(listing: "Listing", rows: Roster, sort: str) -> Floats:
    db, direction = listing.db, -1 if sort.startswith("-") else 1
    match sort.removeprefix("-"):
        case "name":
            values = look_up(_name_ranks(db), rows.files)
        case "class":
            names = listing.membership.names
            places = np.unique(list(map(natural, names)), return_inverse=True)[1]
            by_code = np.where(listing.codes_from("unknown"), np.nan, places)
            values = by_code[look_up(listing.membership.codes, rows.sounds)]
            values -= direction * _confidences(listing, rows) / 2  # the surest of a class first
        case "confidence":
            values = _confidences(listing, rows)
        case "note":
            has_note = character.has(look_up(derived.CHARACTER.by_id(db), rows.sounds), "note")
            pitches = look_up(derived.descriptor("pitch").by_id(db), rows.sounds)
            values = np.where(has_note, pitches, np.nan)
        case _:
            values = look_up(derived.descriptor("duration").by_id(db), rows.sounds)
    return np.asarray(np.fmin(direction * values, np.inf))


def _confidences(listing: "Listing", rows: Roster) -> Floats:
    codes, trained = look_up(listing.membership.codes, rows.sounds), listing.trained
    values = np.where(listing.codes_from("labelled")[codes], 1.5, np.nan)  # surer than any model
    if trained and trained.is_stored:
        predicted = look_up(verdicts(trained).by_id(listing.db, 1), rows.sounds)
        values = np.where(listing.codes_from("predicted")[codes], predicted, values)
    return values


def _name_ranks(db: Database) -> Floats:
    revisions = cache.revisions(db, "names")

    def rank() -> Floats:
        files, keys = cache.joined(db, "name keys", revisions, ("<i8", _KEY), _keys)
        table = np.full(files.max(initial=0) + 2, np.nan, np.float32)
        table[files[keys.argsort(kind="stable")]] = np.arange(len(files))
        return table

    return db.memory.get("name ranks", revisions, rank)


def _keys(db: Database, number: int) -> cache.Arrays:
    """In order, which makes the whole library's quick to merge."""
    size = cache.IDS["names"]
    names = index.NAMES.texts(db, number * size, (number + 1) * size)
    keyed = sorted((natural(os.path.splitext(name)[0]), file) for file, name in names)
    return np.array([file for _, file in keyed], int), np.array([key for key, _ in keyed], _KEY)
