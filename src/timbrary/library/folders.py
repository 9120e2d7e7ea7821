"""The folders that a library knows, and what becomes of their files when they come and go."""

import os
from dataclasses import dataclass, field
from typing import NamedTuple

from timbrary.errors import TimbraryError
from timbrary.library.results import Problem
from timbrary.library.store import Database, join_path, scalar, transaction

# A folder itself, those inside it, and those reached from it through links.
_BELOW = "(root = :root OR path = :root OR substr(path, 1, length(:prefix)) = :prefix)"
_IDS_BELOW = f"SELECT id FROM folders WHERE {_BELOW}"


class Folder(NamedTuple):
    id: int
    has_root: bool
    error: str | None


def look_up(db: Database, path: str) -> Folder | None:
    query = "SELECT id, root NOT NULL, error FROM folders WHERE path = ?"
    row = db.execute(query, (os.fsencode(path),)).fetchone()
    return row and Folder(*row)


def folder_id(db: Database, path: bytes) -> int:
    """Adds the folder if it is new."""
    if (folder := scalar(db, "SELECT id FROM folders WHERE path = ?", path)) is None:
        folder = scalar(db, "INSERT INTO folders (path) VALUES (?) RETURNING id", path)
    return int(folder)


def roots(db: Database) -> list[str]:
    """The folders that were given to `scan`."""
    rows = db.execute("SELECT DISTINCT root FROM folders WHERE root NOT NULL ORDER BY root")
    return [os.fsdecode(root) for (root,) in rows]


def below(db: Database, root: str) -> dict[str, int]:
    rows = db.execute(f"SELECT path, id FROM folders WHERE {_BELOW}", _bounds(root))
    return {os.fsdecode(path): folder for path, folder in rows}


def count_offline(db: Database, root: str) -> int:
    query = f"SELECT count(*) FROM files WHERE offline AND folder IN ({_IDS_BELOW})"
    return int(db.execute(query, _bounds(root)).fetchone()[0])


def failures(db: Database) -> list[Problem]:
    """The files that could not be analysed, and the folders that could not be listed."""
    files = db.execute(
        """SELECT path, name, problem FROM files JOIN folders ON folders.id = folder
           WHERE sound IS NULL"""
    )
    found = [(join_path(folder, name), reason) for folder, name, reason in files]
    unlisted = db.execute("SELECT path, error FROM folders WHERE error NOT NULL")
    found += [(os.fsdecode(path), reason) for path, reason in unlisted]
    return [Problem(*failure) for failure in sorted(found)]


def forget(db: Database, paths: list[str], only_offline: bool) -> int:
    """Drop folders and their files, but no label. Return how many files there were."""
    with transaction(db):
        before = scalar(db, "SELECT count(*) FROM files")
        for path in paths:
            if not below(db, path):
                raise TimbraryError(f"The library has no folder {path}.")
        statement = (
            f"DELETE FROM files WHERE offline AND folder IN ({_IDS_BELOW})"
            if only_offline
            else f"DELETE FROM folders WHERE {_BELOW}"
        )
        db.executemany(statement, map(_bounds, paths))
        if only_offline and not paths:
            db.execute("DELETE FROM files WHERE offline")
        prune(db)
        return int(before - scalar(db, "SELECT count(*) FROM files"))


def prune(db: Database) -> None:
    """Drop the sounds that nothing refers to, and the folders that are gone and held none."""
    is_empty = "NOT EXISTS (SELECT 1 FROM files WHERE folder = folders.id)"
    doubtful = db.execute(
        f"""SELECT id, path FROM folders
            WHERE {is_empty} OR id IN (SELECT folder FROM files WHERE sound IS NULL)"""
    )
    gone = [(folder,) for folder, path in doubtful if not os.path.lexists(path)]
    with transaction(db):
        db.executemany("DELETE FROM files WHERE folder = ? AND +sound IS NULL", gone)
        db.executemany(f"DELETE FROM folders WHERE id = ? AND {is_empty}", gone)
        db.execute(
            """DELETE FROM sounds WHERE id IN (SELECT sound FROM loose)
               AND NOT EXISTS (SELECT 1 FROM files WHERE sound = sounds.id)
               AND NOT EXISTS (SELECT 1 FROM labels WHERE sound = sounds.id)
               AND NOT EXISTS (SELECT 1 FROM replaced WHERE sound = sounds.id)"""
        )
        db.execute("DELETE FROM loose WHERE 1")  # without a condition, it would always write


def _bounds(root: str) -> dict[str, bytes]:
    return {"root": os.fsencode(root), "prefix": os.fsencode(os.path.join(root, ""))}


@dataclass
class Changes:
    """What listing one root showed, apart from the files to analyse and those that were deleted."""

    root: str
    listed: list[tuple[str, str | None]] = field(default_factory=list)  # a folder and its error
    vanished: list[int] = field(default_factory=list)  # folders
    away: list[int] = field(default_factory=list)  # files
    returned: list[int] = field(default_factory=list)

    def apply(self, db: Database) -> None:
        for path, error in self.listed:
            db.execute(
                "UPDATE folders SET root = coalesce(root, ?), error = ? WHERE id = ?",
                (os.fsencode(self.root), error, folder_id(db, os.fsencode(path))),
            )
        for statement, ids in (
            ("UPDATE folders SET error = NULL WHERE id = ? AND error NOT NULL", self.vanished),
            ("UPDATE files SET offline = 1 WHERE folder = ? AND NOT offline", self.vanished),
            ("UPDATE files SET offline = 1 WHERE id = ? AND NOT offline", self.away),
            ("UPDATE files SET offline = 0 WHERE id = ?", self.returned),
        ):
            db.executemany(statement, zip(ids))
        db.execute("DELETE FROM files WHERE sound IS NULL AND +offline")  # nothing to keep of these
