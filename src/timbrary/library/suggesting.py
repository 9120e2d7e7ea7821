"""Which of the library's sounds a person should label next."""

from dataclasses import dataclass

import numpy as np

from timbrary.arrays import Floats, Integers
from timbrary.learn.suggestions import suggest
from timbrary.library import derived, spaces
from timbrary.library.matches import file_rows
from timbrary.library.membership import membership
from timbrary.library.models import Trained
from timbrary.library.roster import Roster
from timbrary.library.store import Database
from timbrary.library.verdicts import VERDICT_COLUMNS, recall, verdicts


@dataclass(frozen=True)
class Suggestion:
    path: str
    label: str | None  # the model's guess
    confidence: float


def suggestions(db: Database, trained: Trained, n: int, among: Roster) -> list[Suggestion]:
    rows = file_rows(db, suggested_files(db, trained, spaces.similarity(db), n, among))
    answers = recall(db, trained.name, np.array([row.sound for row in rows], int))
    return [Suggestion(row.path, *answer) for row, answer in zip(rows, answers, strict=True)]


def suggested_files(
    db: Database, trained: Trained, space: derived.Derived | None, n: int, among: Roster
) -> Integers:
    """Only sounds that have no label, and that are online to be heard."""
    if space is None:
        return among.files[:0]
    online = among.take(np.flatnonzero(~among.offline))
    sounds, firsts = np.unique(online.sounds, return_index=True)
    margins = verdicts(trained).rows(db, sounds, VERDICT_COLUMNS)[:, 2]
    _, first_label, codes = membership(db, trained.name, None)
    is_open = ~np.isnan(margins) & (codes.take(sounds, mode="clip") < first_label)
    sounds, files = sounds[is_open], online.files[firsts[is_open]]

    def place(candidates: Integers) -> Floats:
        return space.compute(derived.vectors(db, sounds[candidates]))[:, :-1]

    return files[suggest(margins[is_open], place, n)]
