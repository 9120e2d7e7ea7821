"""Recognise files that were moved or renamed, so that they need no analysis.

Size, date and name only raise a suspicion, since a pack's files can share all three. Proof is the
same inode with the same change time, or else the digest of the audio.
"""

import os
from functools import lru_cache

from timbrary.library.backlog import Backlog, Entry
from timbrary.library.files import INTEGERS, Stamp
from timbrary.library.reading import Reading
from timbrary.library.store import Database, join_path, scalar, transaction

_SAME_FILE = "name, size, modified, changed, inode"


class Departures:
    """The known files that resemble one in a backlog, and are no longer where or as they were."""

    def __init__(self, db: Database, backlog: Backlog) -> None:
        self._db = db
        db.execute("DROP TABLE IF EXISTS temp.departed")
        # A file `is_gone` if it is missing from a drive that is present; null once it is dropped.
        db.execute(
            f"""CREATE TEMP TABLE departed (file INTEGER PRIMARY KEY, digest, text, problem,
                {_SAME_FILE}, is_missing, is_gone)"""
        )
        device_above = lru_cache(maxsize=1024)(_device_above)
        with transaction(db, write=False):
            for folder, device, *row in db.execute(
                f"""SELECT path, device, files.id, digest, text, problem, {_SAME_FILE}
                    FROM files CROSS JOIN sounds ON sounds.id = sound
                    CROSS JOIN folders ON folders.id = folder LEFT JOIN texts ON file = files.id
                    WHERE (size, modified) IN (SELECT size, modified FROM {backlog.table})
                    OR (size, name) IN (SELECT size, name FROM {backlog.table})"""
            ):
                path = join_path(folder, row[4])
                if Stamp.of(path) != tuple(row[5:8]):
                    is_missing = not os.path.lexists(path)
                    is_gone = is_missing and device_above(folder) == device
                    marks = ", ".join("?" * (len(row) + 2))
                    db.execute(
                        f"INSERT INTO departed VALUES ({marks})", (*row, is_missing, is_gone)
                    )
        for n, key in enumerate(("size, modified, inode", "size, name", "digest, is_gone, inode")):
            db.execute(f"CREATE INDEX departed_{n} ON departed ({key})")

    def __bool__(self) -> bool:
        return bool(scalar(self._db, "SELECT 1 FROM departed LIMIT 1"))

    def resemble(self, entry: Entry) -> bool:
        query = """SELECT EXISTS (SELECT 1 FROM departed WHERE size = ?1 AND modified = ?2)
                   OR EXISTS (SELECT 1 FROM departed WHERE size = ?1 AND name = ?3)"""
        return bool(scalar(self._db, query, entry.size, entry.modified, entry.name))

    def recall(self, entry: Entry) -> Reading | None:
        """What was read before, if it is the very same file, as after a folder was renamed."""
        row = self._db.execute(
            f"""SELECT digest, text, problem FROM departed INDEXED BY departed_0
                WHERE ({_SAME_FILE}) = (?, ?, ?, ?, ?) AND inode LIMIT 1""",
            (entry.name, *entry.stamp, entry.inode),
        ).fetchone()
        return row and Reading(row[0], b"", row[1] or "", tuple((row[2] or "").splitlines()))

    def vacate(self, entry: Entry, digest: bytes) -> bool:
        """Drop the old places of audio that has turned up again, and say whether it had any.

        A place on a drive that is away is kept, since the new file may be a mere copy, unless it
        is that very drive under another name.
        """
        files = self._db.execute(
            """SELECT file FROM departed WHERE digest = ?1 AND is_gone = 1 UNION SELECT file
               FROM departed WHERE digest = ?1 AND is_gone = 0 AND inode = ?2 AND modified = ?3
               AND inode AND is_missing""",
            (digest, entry.inode, entry.modified),
        ).fetchall()
        self._db.executemany("DELETE FROM files WHERE id = ?", files)
        self._db.executemany("UPDATE departed SET is_gone = NULL WHERE file = ?", files)
        query = "SELECT 1 FROM departed WHERE digest = ? AND is_gone IS NULL LIMIT 1"
        return bool(scalar(self._db, query, digest))


def _device_above(folder: bytes) -> int | None:
    """Of the nearest folder that still exists. None if that is empty, as a mount point would be."""
    while not os.path.isdir(folder) and folder != os.path.dirname(folder):
        folder = os.path.dirname(folder)
    try:
        with os.scandir(folder) as entries:
            return os.stat(folder).st_dev % INTEGERS if any(entries) else None
    except OSError:
        return None
