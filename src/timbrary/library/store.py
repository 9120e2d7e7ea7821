"""Open a library's SQLite file, and the conventions that all its users share."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np

from timbrary.arrays import Floats
from timbrary.audio.limits import DEFAULT_MAX_SECONDS
from timbrary.descriptors.catalogue import ALL
from timbrary.errors import TimbraryError

SCHEMA_VERSION = 1
VECTOR = np.dtype("<f4")
_APPLICATION_ID = int.from_bytes(b"Timb")
_PAGE_BYTES = 16384  # four descriptor vectors fill a page, and matrices load in long runs
_PATIENCE_SECONDS = 60

Database = sqlite3.Connection


@contextmanager
def connect(path: Path, create: bool = False) -> Iterator[Database]:
    """Unless `create` is set, a library that does not exist reads as empty and is not made."""
    if create:
        path.parent.mkdir(parents=True, exist_ok=True)
    place = path if create or path.exists() else ":memory:"
    try:
        with closing(sqlite3.connect(place, timeout=_PATIENCE_SECONDS, isolation_level=None)) as db:
            _prepare(db, path)
            yield db
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise
    except sqlite3.DatabaseError as error:
        raise TimbraryError(f"The library {path} cannot be used: {error}.") from error


@contextmanager
def transaction(db: Database, write: bool = True) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    with db:
        yield


def _prepare(db: Database, path: Path) -> None:
    if _is_blank(db):
        db.execute(f"PRAGMA page_size = {_PAGE_BYTES}")
        with transaction(db):
            if _is_blank(db):  # another process may have been quicker
                _create(db)
    if scalar(db, "PRAGMA application_id") != _APPLICATION_ID:
        raise TimbraryError(f"{path} is not a Timbrary library.")
    if scalar(db, "PRAGMA user_version") > SCHEMA_VERSION:
        raise TimbraryError(f"A newer Timbrary wrote the library {path}; upgrade to open it.")
    # WAL lets searching go on during a scan. The switch does not wait for a lock, so in a race to
    # create the file it is left to whichever connection gets through.
    with suppress(sqlite3.OperationalError):
        db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA foreign_keys = ON")


def _is_blank(db: Database) -> bool:
    return not scalar(db, "SELECT count(*) FROM sqlite_master")


def _create(db: Database) -> None:
    # Statement by statement, because `executescript` would commit the transaction.
    statement = ""
    for line in Path(__file__).with_name("schema.sql").read_text("utf-8").splitlines(True):
        statement += line
        if sqlite3.complete_statement(statement):
            db.execute(statement)
            statement = ""
    db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")


def scalar(db: Database, query: str, *parameters: object) -> Any:
    """The first column of the first row, or None."""
    rows = db.execute(query, parameters).fetchall()
    return rows[0][0] if rows else None


def setting(db: Database, name: str) -> Any:
    return scalar(db, "SELECT value FROM settings WHERE name = ?", name)


def set_setting(db: Database, name: str, value: object) -> None:
    db.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))


def max_seconds(db: Database) -> float:
    return float(setting(db, "max_seconds") or DEFAULT_MAX_SECONDS)


def to_matrix(vectors: list[bytes]) -> Floats:
    return np.frombuffer(b"".join(vectors), VECTOR).reshape(len(vectors), len(ALL))


def split_path(path: str) -> tuple[bytes, bytes]:
    return os.path.split(os.fsencode(path))


def join_path(folder: bytes, name: bytes) -> str:
    return os.fsdecode(os.path.join(folder, name))
