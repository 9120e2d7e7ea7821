"""Files as results: where each is, and what the library knows of its sound."""

from typing import NamedTuple

import numpy as np

from timbrary.descriptors import character
from timbrary.library import classifying, derived, models
from timbrary.library.derived import Derived
from timbrary.library.results import Match
from timbrary.library.store import Database, join_path

CHARACTER = Derived("character", repr(character.RULES), character.encode)


class FileRow(NamedTuple):
    sound: int
    path: str
    duration: float
    offline: bool


def files_of(db: Database, sound: int) -> dict[int, FileRow]:
    """By their ids, with those that are online first."""
    rows = db.execute(
        """SELECT files.id, path, name, duration, offline FROM sounds
           JOIN files ON sound = sounds.id JOIN folders ON folders.id = folder
           WHERE sounds.id = ? ORDER BY offline, path, name""",
        (sound,),
    )
    return {
        file: FileRow(sound, join_path(folder, name), duration, bool(offline))
        for file, folder, name, duration, offline in rows
    }


def present(db: Database, rows: list[FileRow]) -> list[Match]:
    """Add what every sound is given: its class in the built-in taxonomy, and its character."""
    if not rows:
        return []
    sounds, built_in = np.array([row.sound for row in rows]), models.built_in()
    derived.refresh(db, [CHARACTER, classifying.verdicts(built_in)], derived.chunks_of(sounds))
    traits = CHARACTER.rows(db, sounds, 2).tolist()
    return [
        Match(*row[1:], *answer, **vars(character.decode(*trait)))
        for row, answer, trait in zip(
            rows, classifying.recall(db, built_in, sounds), traits, strict=True
        )
    ]
