"""What the library holds, and a cheap way to tell that it has changed."""

from dataclasses import dataclass

import xxhash

from timbrary.library import cache, folders, models, taxonomies
from timbrary.library.browsing.teaching import is_behind
from timbrary.library.names import BUILT_IN
from timbrary.library.results import Problem
from timbrary.library.roster import roster
from timbrary.library.store import Database, scalar, transaction

MOST_FAILURES = 1000


@dataclass(frozen=True)
class Class:
    name: str
    labels: int


@dataclass(frozen=True)
class Scheme:
    """A taxonomy."""

    name: str
    classes: list[Class]  # in the order of their number keys
    learned: list[str]  # the classes that its model knows
    has_model: bool  # one that can classify the whole library
    is_behind: bool
    last_change: str | None  # what `undo` would take back


@dataclass(frozen=True)
class Overview:
    files: int
    offline: int
    failed: int
    folders: list[str]
    taxonomies: list[Scheme]  # the built-in one first
    failures: list[Problem]  # up to MOST_FAILURES


def version(db: Database) -> str:
    """Changes with any file, sound, label, class or model."""
    revisions = [cache.revisions(db, source) for source in (*cache.IDS, "labels")]
    schemes = db.execute("SELECT name, palette, analysis, version, taught FROM taxonomies")
    return xxhash.xxh3_64_hexdigest(ascii([*revisions, *schemes]).encode())


def overview(db: Database) -> Overview:
    offline = roster(db).offline
    with transaction(db, write=False):
        failures, names = folders.failures(db), dict.fromkeys([BUILT_IN, *taxonomies.names(db)])
        return Overview(
            *(len(offline), int(offline.sum()), len(failures), folders.roots(db)),
            *([_scheme(db, name) for name in names], failures[:MOST_FAILURES]),
        )


def _scheme(db: Database, name: str) -> Scheme:
    taxonomy, trained = taxonomies.look_up(db, name), models.current(db, name)
    query = "SELECT summary FROM changes WHERE taxonomy = ? ORDER BY id DESC LIMIT 1"
    return Scheme(
        name,
        [Class(*each) for each in taxonomies.palette(db, taxonomy).items()],
        [*filter(None, trained.judge.model.classes.tolist())] if trained else [],
        bool(trained and trained.is_stored),
        is_behind(db, name),
        scalar(db, query, taxonomy),
    )
