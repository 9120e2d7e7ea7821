"""Files as results: where each is, and what the library knows of it and its sound."""

from collections.abc import Iterator
from itertools import starmap
from typing import NamedTuple

import numpy as np

from timbrary.arrays import Integers, blocks
from timbrary.descriptors import character
from timbrary.library.derived import CHARACTER
from timbrary.library.names import BUILT_IN
from timbrary.library.results import Match
from timbrary.library.store import AMONG, Database, join_path, listed
from timbrary.library.verdicts import recall


class FileRow(NamedTuple):
    file: int
    sound: int
    path: str
    duration: float
    offline: bool
    text: str


def file_rows(db: Database, files: Integers) -> list[FileRow]:
    """In the same order, without any that another process has just removed."""
    rows = db.execute(
        f"""SELECT files.id, sound, path, name, duration, offline, text FROM files
            JOIN sounds ON sounds.id = sound JOIN folders ON folders.id = folder
            LEFT JOIN texts ON file = files.id WHERE files.id {AMONG}""",
        (listed(files),),
    )
    found = {
        file: FileRow(file, sound, join_path(folder, name), duration, bool(offline), text or "")
        for file, sound, folder, name, duration, offline, text in rows
    }
    return [found[file] for file in files.tolist() if file in found]


def in_blocks(db: Database, files: Integers) -> Iterator[list[FileRow]]:
    return filter(None, (file_rows(db, files[block]) for block in blocks(len(files))))


def present(db: Database, rows: list[FileRow], taxonomy: str = BUILT_IN) -> list[Match]:
    """Add each sound's character, and its class in a taxonomy."""
    if not rows:
        return []
    sounds = np.array([row.sound for row in rows])
    answers = recall(db, taxonomy, sounds)
    traits = starmap(character.decode, CHARACTER.rows(db, sounds, 2).tolist())
    return [
        Match(row.path, row.duration, row.offline, *answer, kind, note, words, row.text)
        for row, answer, (kind, note, words) in zip(rows, answers, traits, strict=True)
    ]
