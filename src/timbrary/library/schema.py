"""Make a library's tables, bring an older library up to date, and refuse any other file."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from timbrary.atomic import replacing
from timbrary.descriptors.catalogue import ANALYSIS_VERSION
from timbrary.errors import TimbraryError
from timbrary.library.store import Database, allow_readers, scalar, transaction

# The first takes version 1 to 2, and so on. schema.sql is always the newest version.
MIGRATIONS: list[Callable[[Database], object]] = []
_APPLICATION_ID = int.from_bytes(b"Timb")
_PAGE_BYTES = 16384  # four descriptor vectors fill a page, and matrices load in long runs


def prepare(db: Database, path: Path) -> None:
    newest = 1 + len(MIGRATIONS)
    if _is_blank(db):
        db.execute(f"PRAGMA page_size = {_PAGE_BYTES}")
        with transaction(db):
            if _is_blank(db):  # another process may have been quicker
                _create(db, newest)
    if scalar(db, "PRAGMA application_id") != _APPLICATION_ID:
        raise TimbraryError(f"{path} is not a Timbrary library.")
    if _version(db) > newest or _analysis(db) > ANALYSIS_VERSION:
        raise TimbraryError(f"A newer Timbrary wrote the library {path}; upgrade to open it.")
    allow_readers(db)
    if _version(db) < newest:
        _migrate(db, path, newest)
    db.execute("PRAGMA foreign_keys = ON")


def _is_blank(db: Database) -> bool:
    return not scalar(db, "SELECT count(*) FROM sqlite_master")


def _version(db: Database) -> int:
    return int(scalar(db, "PRAGMA user_version"))


def _analysis(db: Database) -> int:
    return int(scalar(db, "SELECT max(analysis) FROM sounds") or 0)


def _create(db: Database, version: int) -> None:
    # Statement by statement, because `executescript` would commit the transaction.
    statement = ""
    for line in Path(__file__).with_name("schema.sql").read_text("utf-8").splitlines(True):
        statement += line
        if sqlite3.complete_statement(statement):
            db.execute(statement)
            statement = ""
    db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {version}")


def _migrate(db: Database, path: Path, newest: int) -> None:
    """All steps or none. Foreign keys are off meanwhile, so that a step can rebuild a table."""
    with transaction(db):
        if (version := _version(db)) >= newest:  # another process was quicker
            return
        # Through a second connection, as SQLite copies from none that is writing.
        with (
            replacing(f"{path}.v{version}.backup") as draft,
            closing(sqlite3.connect(path)) as source,
            closing(sqlite3.connect(draft)) as backup,
        ):
            source.backup(backup)
        for step in MIGRATIONS[version - 1 :]:
            step(db)
        if db.execute("PRAGMA foreign_key_check").fetchone():
            raise TimbraryError(f"The library {path} could not be upgraded, and is as it was.")
        db.execute(f"PRAGMA user_version = {newest}")
