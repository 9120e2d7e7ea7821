"""The folders that a library knows, and what becomes of their files when they come and go."""

import os
from dataclasses import dataclass, field

from timbrary.errors import TimbraryError
from timbrary.library.files import folder_id
from timbrary.library.results import Problem
from timbrary.library.store import Database, join_path, scalar, transaction

# A folder itself, those inside it, and those reached from it through links.
_BELOW = "(root = :root OR path = :root OR substr(path, 1, length(:prefix)) = :prefix)"


def roots(db: Database) -> list[str]:
    """The folders that were given to `scan`."""
    rows = db.execute("SELECT DISTINCT root FROM folders WHERE root NOT NULL ORDER BY root")
    return [os.fsdecode(root) for (root,) in rows]


def below(db: Database, root: str) -> dict[str, int]:
    rows = db.execute(f"SELECT path, id FROM folders WHERE {_BELOW}", _bounds(root))
    return {os.fsdecode(path): folder for path, folder in rows}


def count_offline(db: Database, root: str) -> int:
    query = (
        f"SELECT count(*) FROM folders JOIN files ON folder = folders.id WHERE offline AND {_BELOW}"
    )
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


def forget(db: Database, paths: list[str]) -> int:
    """Drop folders and their files, but no label. Return how many files there were."""
    with transaction(db):
        before = scalar(db, "SELECT count(*) FROM files")
        for path in paths:
            if not db.execute(f"DELETE FROM folders WHERE {_BELOW}", _bounds(path)).rowcount:
                raise TimbraryError(f"The library has no folder {path}.")
        prune(db)
        return int(before - scalar(db, "SELECT count(*) FROM files"))


def prune(db: Database) -> None:
    """Drop the sounds that neither a file nor a label refers to."""
    db.execute(
        """DELETE FROM sounds WHERE NOT EXISTS (SELECT 1 FROM files WHERE sound = sounds.id)
           AND NOT EXISTS (SELECT 1 FROM labels WHERE sound = sounds.id)"""
    )


def _bounds(root: str) -> dict[str, bytes]:
    return {"root": os.fsencode(root), "prefix": os.fsencode(os.path.join(root, ""))}


@dataclass
class Changes:
    """What listing one root showed, apart from the files to analyse."""

    root: str
    listed: list[tuple[str, str | None]] = field(default_factory=list)  # folder and error
    vanished: list[int] = field(default_factory=list)  # folders
    away: list[int] = field(default_factory=list)  # files, as are the two below
    returned: list[int] = field(default_factory=list)
    deleted: list[int] = field(default_factory=list)

    def apply(self, db: Database) -> None:
        db.execute(
            f"UPDATE folders SET error = NULL WHERE error NOT NULL AND {_BELOW}", _bounds(self.root)
        )
        for path, error in self.listed:
            db.execute(
                "UPDATE folders SET root = coalesce(root, ?), error = ? WHERE id = ?",
                (os.fsencode(self.root), error, folder_id(db, os.fsencode(path))),
            )
        for statement, ids in (
            ("UPDATE files SET offline = 1 WHERE folder = ?", self.vanished),
            ("UPDATE files SET offline = 1 WHERE id = ?", self.away),
            ("UPDATE files SET offline = 0 WHERE id = ?", self.returned),
            ("DELETE FROM files WHERE id = ?", self.deleted),
        ):
            db.executemany(statement, zip(ids))
        db.execute("DELETE FROM files WHERE sound IS NULL AND offline")  # nothing to keep of these
