"""The files that a scan has to read, in a temporary table so that a million take no memory."""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from timbrary.library.files import INTEGERS, Stamp
from timbrary.library.store import Database, join_path, split_path

_PAGE = 1000


class Entry(NamedTuple):
    folder: bytes
    name: bytes
    size: int
    modified: int
    changed: int
    device: int = 0
    inode: int = 0  # 0 where the file system has none

    @classmethod
    def of(cls, path: str, stamp: Stamp) -> "Entry":
        with suppress(OSError):
            status = os.stat(path)  # on Windows, a folder's listing lacks these two
            return cls(
                *split_path(path), *stamp, status.st_dev % INTEGERS, status.st_ino % INTEGERS
            )
        return cls(*split_path(path), *stamp)

    @property
    def path(self) -> str:
        return join_path(self.folder, self.name)

    @property
    def stamp(self) -> Stamp:
        return Stamp(self.size, self.modified, self.changed)


class Backlog:
    """Iterating gives paths, as workers take them."""

    def __init__(self, db: Database, table: str) -> None:
        self._db, self._count, self.table = db, 0, table
        db.execute(f"DROP TABLE IF EXISTS temp.{table}")
        db.execute(f"CREATE TEMP TABLE {table} ({', '.join(Entry._fields)})")

    def add(self, entry: Entry) -> None:
        self._db.execute(f"INSERT INTO {self.table} VALUES (?, ?, ?, ?, ?, ?, ?)", entry)
        self._count += 1

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[str]:
        return (entry.path for entry in self.entries())

    def entries(self) -> Iterator[Entry]:
        query = f"SELECT * FROM {self.table} WHERE rowid > ? LIMIT {_PAGE}"
        for start in range(0, self._count, _PAGE):
            yield from map(Entry._make, self._db.execute(query, (start,)).fetchall())
