"""The rows of a list."""

import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from timbrary.arrays import Integers
from timbrary.audio.outline import Outline
from timbrary.errors import NotFoundError
from timbrary.library import labels
from timbrary.library.browsing.listing import Listing
from timbrary.library.matches import FileRow, file_rows, present
from timbrary.library.results import Match
from timbrary.library.store import AMONG, Database, listed


@dataclass(frozen=True)
class Row(Match):
    """Its class is that in the view's taxonomy."""

    id: int
    name: str
    folder: str  # the name of the one that holds it
    uri: str
    is_labelled: bool  # by a person, and not predicted
    onset: float
    waveform: bytes
    distance: float | None  # from the view's example


@dataclass(frozen=True)
class Page:
    total: int
    among: int  # files that pass the filters, of which a search by likeness shows the nearest
    offset: int
    rows: list[Row]
    place: int | None  # of the file to follow, if the view holds it


def page(listing: Listing, offset: int, limit: int, follow: int | None = None) -> Page:
    found = listing.ordered
    shown = _rows(listing, files_between(listing, offset, limit))
    place = None
    if follow is not None:
        for at in np.flatnonzero(found.unordered().files == follow):
            rank = found.ranks[at]
            place = int((found.ranks < rank).sum() + (found.ranks[:at] == rank).sum())
    return Page(len(found.places), len(listing.pool.places), offset, shown, place)


def files_between(listing: Listing, offset: int, limit: int) -> Integers:
    return listing.ordered.best(offset + limit).files[offset:]


def _rows(listing: Listing, files: Integers) -> list[Row]:
    db, taxonomy = listing.db, listing.view.taxonomy
    found = file_rows(db, files)
    sounds = np.array([row.sound for row in found], int)
    own, drawn = labels.of_sounds(db, taxonomy, sounds), outlines(db, sounds)
    return [
        Row(
            **vars(match),
            id=row.file,
            name=os.path.basename(row.path),
            folder=os.path.basename(os.path.dirname(row.path)),
            uri=Path(row.path).as_uri(),
            is_labelled=row.sound in own,
            onset=outline.onset,
            waveform=outline.heights,
            distance=listing.distances.get(row.file),
        )
        for row, match, outline in zip(found, present(db, found, taxonomy), drawn, strict=True)
    ]


def outlines(db: Database, sounds: Integers) -> list[Outline]:
    stored = db.execute(f"SELECT * FROM outlines WHERE sound {AMONG}", (listed(sounds),))
    found = {sound: Outline(*outline) for sound, *outline in stored}
    return [found.get(sound, Outline()) for sound in sounds.tolist()]


def one_file(db: Database, file: int) -> FileRow:
    if not (found := file_rows(db, np.array([file]))):
        raise NotFoundError("That file is no longer in the library.")
    return found[0]
