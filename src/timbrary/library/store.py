"""Connections to a library's SQLite file, and the conventions that all its users share."""

import json
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from types import MappingProxyType
from typing import Any

import numpy as np

from timbrary.arrays import Floats, Integers
from timbrary.audio.limits import DEFAULT_MAX_SECONDS
from timbrary.descriptors.catalogue import ALL
from timbrary.errors import TimbraryError
from timbrary.library.memory import Memory

VECTOR = np.dtype("<f4")
AMONG = "IN (SELECT value FROM json_each(?))"  # takes `listed(ids)`
_PATIENCE_SECONDS = 60
_TURN_SECONDS = 0.2  # Ctrl-C cannot reach SQLite while it waits for a lock
_STEPS_BETWEEN_SIGNALS = 100_000


class Database(sqlite3.Connection):
    memory: Memory
    pinned: Mapping[str, Any] = MappingProxyType({})  # revisions to go by, in place of the latest


@contextmanager
def connect(path: Path, memory: Memory, create: bool = False) -> Iterator[Database]:
    """Unless `create` is set, a library that does not exist reads as empty and is not made."""
    if create:
        path.parent.mkdir(parents=True, exist_ok=True)
    place = path if create or path.exists() else ":memory:"
    try:
        with closing(Database(place, timeout=_PATIENCE_SECONDS, isolation_level=None)) as db:
            db.memory = memory
            # Python acts on Ctrl-C only when its own code runs, so some must in a long statement.
            db.set_progress_handler(lambda: None, _STEPS_BETWEEN_SIGNALS)
            yield db
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise
    except sqlite3.DatabaseError as error:
        if _code(error) == sqlite3.SQLITE_INTERRUPT:
            raise KeyboardInterrupt from None
        raise TimbraryError(_explain(error, path)) from error


def _explain(error: sqlite3.DatabaseError, path: Path) -> str:
    match _code(error):
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:  # a full disk can give either
            return (
                f"The library {path} cannot be written, as when its disk is full ({error}); "
                "what it held is intact, so free some space and try again."
            )
        case sqlite3.SQLITE_BUSY:
            return f"Another program has kept the library {path} locked for a minute; try again."
    return f"The library {path} cannot be used: {error}."


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def transaction(
    db: Database, write: bool = True, patience: float = _PATIENCE_SECONDS
) -> Iterator[None]:
    """Within another transaction, it is part of that one."""
    if db.in_transaction:
        yield
        return
    if write:
        _take_lock(db, time.monotonic() + patience)
    else:
        db.execute("BEGIN")
    with db:
        yield


def _take_lock(db: Database, deadline: float) -> None:
    db.execute(f"PRAGMA busy_timeout = {1000 * _TURN_SECONDS:.0f}")
    try:
        while not db.in_transaction:
            try:
                db.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
    finally:
        db.execute(f"PRAGMA busy_timeout = {1000 * _PATIENCE_SECONDS}")


def write_if_possible(db: Database, statement: str, rows: Iterable[tuple[object, ...]]) -> None:
    """For what can be computed again: a search must not fail on a full, busy or read-only file."""
    try:
        with transaction(db, patience=0):
            db.executemany(statement, rows)
    except sqlite3.OperationalError as error:
        if _code(error) == sqlite3.SQLITE_INTERRUPT:
            raise


def allow_readers(db: Database) -> None:
    """WAL lets searching go on during a scan.

    The switch does not wait for a lock, so in a race to create the file it is left to whichever
    connection gets through.
    """
    with suppress(sqlite3.OperationalError):
        db.execute("PRAGMA journal_mode = WAL")


def scalar(db: Database, query: str, *parameters: object) -> Any:
    """The first column of the first row, or None."""
    rows = db.execute(query, parameters).fetchall()
    return rows[0][0] if rows else None


def integers(db: Database, column: str, source: str, *parameters: object) -> Integers:
    """A column of many rows. Through text, it comes several times as fast as row by row."""
    text = scalar(db, f"SELECT group_concat({column}) FROM {source}", *parameters)
    return np.fromstring(text or "", np.int64, sep=",")


def listed(ids: Integers) -> str:
    return json.dumps(ids.tolist())


def setting(db: Database, name: str) -> Any:
    return scalar(db, "SELECT value FROM settings WHERE name = ?", name)


def max_seconds(db: Database) -> float:
    return float(setting(db, "max_seconds") or DEFAULT_MAX_SECONDS)


def to_matrix(vectors: list[bytes]) -> Floats:
    return np.frombuffer(b"".join(vectors), VECTOR).reshape(len(vectors), len(ALL))


def split_path(path: str) -> tuple[bytes, bytes]:
    return os.path.split(os.fsencode(path))


def join_path(folder: bytes, name: bytes) -> str:
    return _prefix(folder) + os.fsdecode(name)


@lru_cache(maxsize=1024)
def _prefix(folder: bytes) -> str:
    return os.path.join(os.fsdecode(folder), "")
