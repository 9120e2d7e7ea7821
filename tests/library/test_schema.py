"""Migrations. No version has needed one yet, so these bring their own."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from timbrary import Library, TimbraryError
from timbrary.library import schema


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        tables = db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'").fetchall()
        rows = [db.execute(f"SELECT * FROM {name}").fetchall() for name, _ in tables]
        return db.execute("PRAGMA user_version").fetchone()[0], tables, rows


def shout(db):
    db.execute("UPDATE labels SET class = upper(class)")


@pytest.fixture
def before(library, samples):
    library.label("mine", "dusty", samples)
    return dump(library.path)


def test_steps_run_once_and_in_order_after_a_backup(library, before, monkeypatch):
    steps = [shout, lambda db: db.execute("UPDATE labels SET class = class || 'x'")]
    monkeypatch.setattr(schema, "MIGRATIONS", steps)
    for _ in range(2):
        assert Library().taxonomy("mine").summary().classes == {"DUSTYx": 12}
    assert dump(library.path)[0] == 3
    assert dump(f"{library.path}.v1.backup") == before


@pytest.mark.parametrize("fault", ["SELECT nothing", "DELETE FROM sounds"])
def test_a_step_that_fails_changes_nothing(library, before, monkeypatch, fault):
    monkeypatch.setattr(schema, "MIGRATIONS", [shout, lambda db: db.execute(fault)])
    with pytest.raises(TimbraryError):
        library.status()
    assert dump(library.path) == before


def test_a_kill_between_steps_changes_nothing(library, before):
    code = """import os, timbrary
from timbrary.library.schema import MIGRATIONS
MIGRATIONS += [lambda db: db.execute("DROP TABLE labels"), lambda db: os.kill(os.getpid(), 9)]
timbrary.Library().status()"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == -signal.SIGKILL
    assert dump(library.path) == dump(f"{library.path}.v1.backup") == before


def test_there_is_no_migration_without_a_backup(library, before, monkeypatch):
    library.path.with_name("library.db.v1.backup").mkdir()
    monkeypatch.setattr(schema, "MIGRATIONS", [shout])
    with pytest.raises(IsADirectoryError):
        library.status()
    assert dump(library.path) == before
