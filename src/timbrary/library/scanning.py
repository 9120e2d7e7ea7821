"""Bring the library up to date with folders and files on disk.

A scan first lists what has changed, then analyses it and commits twice a second. Whatever was
committed counts as unchanged next time, so an interrupted scan resumes by being run again.
"""

import os
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain

from timbrary.audio.files import Listing, is_within, walk
from timbrary.audio.limits import check_max_seconds
from timbrary.descriptors.catalogue import ANALYSIS_VERSION
from timbrary.descriptors.describing import Description, Progress, describe_each
from timbrary.errors import TimbraryError
from timbrary.library import folders, store
from timbrary.library.files import Recorder, Stamp, current_sound, outdated_files
from timbrary.library.results import Problem, ScanReport
from timbrary.library.store import Database, transaction

_COMMIT_SECONDS = 0.5


def scan(
    db: Database, paths: list[str], n_jobs: int | None, progress: Progress | None
) -> ScanReport:
    """`paths` are folders, which the library remembers, and single files."""
    roots, files = set(), []
    for path in paths:
        real = os.path.realpath(path)
        if os.path.isdir(real) or (not os.path.exists(real) and folders.below(db, real)):
            roots.add(real)
        else:
            files.append(path)
    if not roots and not any(map(os.path.lexists, files)):
        raise TimbraryError(f"There is no folder {files[0]}.")
    run = _Scan(db)
    outermost = [
        root
        for root in sorted(roots)
        if not any(is_within(root, other) for other in roots - {root})
    ]
    for root in outermost:
        run.list_root(root)
    # Outdated sounds are left out of `similar`, so any scan renews all that it can reach.
    named = dict.fromkeys(files)
    outdated = (file for file in outdated_files(db) if file not in named and os.path.isfile(file))
    run.list_files(
        file for file in chain(named, outdated) if os.path.dirname(file) not in run.listed
    )
    run.analyse(n_jobs, progress)
    with transaction(db):
        folders.prune(db)
    return ScanReport(
        analysed=run.counts["analysed"],
        unchanged=run.counts["unchanged"],
        failed=len(run.failures),
        removed=run.counts["removed"],
        offline=sum(folders.count_offline(db, root) for root in outermost),
        failures=run.failures,
        warnings=run.warnings,
    )


def add_files(
    db: Database, files: Iterable[str], n_jobs: int | None, progress: Progress | None
) -> list[Problem]:
    """Analyse and store those of `files` that are new or changed. Return the failures."""
    run = _Scan(db)
    run.list_files(files)
    run.analyse(n_jobs, progress)
    return run.failures


def set_max_seconds(db: Database, seconds: float) -> None:
    """Change the span analysed, which outdates the longer sounds and every model."""
    check_max_seconds(seconds)
    with transaction(db):
        if (before := store.max_seconds(db)) != seconds:
            store.set_setting(db, "max_seconds", seconds)
            db.execute("UPDATE sounds SET analysis = 0 WHERE duration > ?", (min(before, seconds),))
            db.execute("UPDATE taxonomies SET analysis = 0")
            db.execute("DELETE FROM derived")


class _Backlog:
    """The files to analyse, in a temporary table so that a million of them take no memory."""

    def __init__(self, db: Database) -> None:
        self._db, self._count = db, 0
        db.execute("DROP TABLE IF EXISTS temp.backlog")
        db.execute("CREATE TEMP TABLE backlog (path, size, modified, changed)")

    def add(self, path: str, stamp: Stamp) -> None:
        self._db.execute("INSERT INTO backlog VALUES (?, ?, ?, ?)", (os.fsencode(path), *stamp))
        self._count += 1

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[str]:
        return (path for path, _ in self.entries())

    def entries(self) -> Iterator[tuple[str, Stamp]]:
        for start in range(0, self._count, 1000):
            page = self._db.execute("SELECT * FROM backlog WHERE rowid > ? LIMIT 1000", (start,))
            yield from [(os.fsdecode(path), Stamp(*stamp)) for path, *stamp in page]


class _Scan:
    def __init__(self, db: Database) -> None:
        self.counts: Counter[str] = Counter()
        self.failures: list[Problem] = []
        self.warnings: list[Problem] = []
        self.listed: set[str] = set()
        self._db, self._backlog, self._recorder = db, _Backlog(db), Recorder(db)

    def list_root(self, root: str) -> None:
        known, changes = folders.below(self._db, root), folders.Changes(root)
        with transaction(self._db, write=False):
            for listing in walk(root) if os.path.isdir(root) else ():
                known.pop(listing.folder, None)
                if listing.folder not in self.listed:
                    self.listed.add(listing.folder)
                    self._compare(listing, changes)
        changes.vanished = [folder for path, folder in known.items() if path not in self.listed]
        with transaction(self._db):
            changes.apply(self._db)
        self.counts["removed"] += len(changes.deleted)

    def _compare(self, listing: Listing, changes: folders.Changes) -> None:
        rows = self._db.execute(
            """SELECT name, files.id, analysis, offline, size, modified, changed
               FROM folders JOIN files ON folder = folders.id
               LEFT JOIN sounds ON sounds.id = sound WHERE path = ?""",
            (os.fsencode(listing.folder),),
        )
        stored = {os.fsdecode(row[0]): row[1:] for row in rows}
        present = {entry.name: Stamp.of(entry) for entry in listing.sounds}
        for name in stored.keys() - present.keys():  # labelled under a name that scans pass over
            if os.path.isfile(path := os.path.join(listing.folder, name)):
                present[name] = Stamp.of(path)

        for name, stamp in present.items():
            file, analysis, offline, *before = stored.pop(name, (None, None, None))
            if tuple(before) == stamp and analysis == ANALYSIS_VERSION:
                self.counts["unchanged"] += 1
                if offline:
                    changes.returned.append(file)
            elif stamp.size < 0 and analysis is not None:  # such as a link to an unplugged drive
                changes.away.append(file)
            else:
                self._backlog.add(os.path.join(listing.folder, name), stamp)
        # A folder that has lost every sound may be an empty mount point.
        (changes.deleted if present else changes.away).extend(row[0] for row in stored.values())
        if listing.error:
            self.failures.append(Problem(listing.folder, listing.error))
        if present or listing.error or not listing.route:
            changes.listed.append((listing.folder, listing.error))

    def list_files(self, files: Iterable[str]) -> None:
        with transaction(self._db, write=False):
            for path in files:
                if current_sound(self._db, path, stamp := Stamp.of(path)) is None:
                    self._backlog.add(path, stamp)
                else:
                    self.counts["unchanged"] += 1

    def analyse(self, n_jobs: int | None, progress: Progress | None) -> None:
        seconds, due = store.max_seconds(self._db), time.monotonic() + _COMMIT_SECONDS
        batch: list[tuple[Description, Stamp]] = []
        try:
            with closing(
                describe_each(self._backlog, "all", False, seconds, n_jobs, progress)
            ) as each:
                for found, (_, stamp) in zip(each, self._backlog.entries(), strict=True):
                    batch.append((found, stamp))
                    if time.monotonic() > due:
                        self._commit(batch)
                        due = time.monotonic() + _COMMIT_SECONDS
        finally:
            self._commit(batch)
        self.counts["removed"] += self._recorder.moved

    def _commit(self, batch: list[tuple[Description, Stamp]]) -> None:
        taken, batch[:] = batch[:], []
        if not taken:
            return
        with transaction(self._db):
            for found, stamp in taken:
                if found.error:
                    self.failures.append(Problem(found.path, found.error))
                else:
                    self.counts["analysed"] += 1
                    self.warnings += [Problem(found.path, text) for text in found.warnings]
                # A mistyped path is reported, but it is no part of the library.
                if stamp.size >= 0 or os.path.dirname(found.path) in self.listed:
                    self._recorder.record(found, stamp)
