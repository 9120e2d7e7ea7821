"""Bring the library up to date with folders and files on disk.

A scan first surveys what has changed, then reads it and commits twice a second. Whatever was
committed counts as unchanged next time, so an interrupted scan resumes by being run again.
"""

import os
import time
from collections import Counter
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import chain

from timbrary.audio.files import is_within, real_path
from timbrary.audio.limits import check_max_seconds
from timbrary.descriptors.workers import Files
from timbrary.errors import TimbraryError
from timbrary.library import folders, store
from timbrary.library.backlog import Backlog, Entry
from timbrary.library.files import outdated_files
from timbrary.library.moves import Departures
from timbrary.library.reading import Reading, read_here
from timbrary.library.recording import is_analysed, record
from timbrary.library.results import Problem
from timbrary.library.store import Database, transaction
from timbrary.library.surveying import Survey
from timbrary.streams import Progress, reporting

# Takes paths, the span to analyse, and whether to analyse them or only identify them.
Reader = Callable[[Files, float, bool], Generator[Reading, None, None]]
_COMMIT_SECONDS = 0.5
_MOST_AT_ONCE = 2000  # files, so that a label never waits long for the lock


@dataclass(frozen=True)
class ScanReport:
    analysed: int
    unchanged: int
    failed: int
    moved: int  # of the unchanged files
    removed: int  # deleted from disk
    offline: int
    failures: list[Problem]
    warnings: list[Problem]  # of the files analysed in this scan


def scan(db: Database, paths: list[str], reader: Reader, progress: Progress | None) -> ScanReport:
    """`paths` are folders, which the library remembers, and single files."""
    roots, files = set(), []
    for path in paths:
        real = real_path(path)
        if os.path.isdir(real) or (not os.path.exists(real) and folders.below(db, real)):
            roots.add(real)
        else:
            files.append(path)
    if not roots and not any(map(os.path.lexists, files)):
        raise TimbraryError(f"There is no folder {files[0]}.")
    outermost = [
        root
        for root in sorted(roots)
        if not any(is_within(root, other) for other in roots - {root})
    ]
    survey = Survey(db)
    for root in outermost:
        survey.add_root(root)
    # Outdated sounds are left out of `similar`, so any scan renews all that it can reach.
    named = dict.fromkeys(files)
    outdated = (file for file in outdated_files(db) if file not in named and os.path.isfile(file))
    survey.add_files(
        file for file in chain(named, outdated) if os.path.dirname(file) not in survey.listed
    )
    intake = _Intake(db, survey, reader, progress)
    intake.run()
    with transaction(db):
        removed = db.executemany("DELETE FROM files WHERE id = ?", zip(survey.deleted)).rowcount
    folders.prune(db)
    return ScanReport(
        analysed=intake.counts["analysed"],
        unchanged=survey.unchanged + intake.counts["recognised"],
        failed=len(intake.failures),
        moved=intake.counts["moved"],
        removed=removed,
        offline=sum(folders.count_offline(db, root) for root in outermost),
        failures=intake.failures,
        warnings=intake.warnings,
    )


def add_files(
    db: Database, files: Iterable[str], n_jobs: int | None, progress: Progress | None
) -> list[Problem]:
    """Analyse and store those of `files` that are new or changed. Return the failures."""
    survey = Survey(db)
    survey.add_files(files)
    intake = _Intake(db, survey, partial(read_here, n_jobs=n_jobs), progress)
    intake.run()
    return intake.failures


def set_max_seconds(db: Database, seconds: float) -> None:
    """Change the span analysed, which outdates the longer sounds and every model."""
    check_max_seconds(seconds)
    with transaction(db):
        if (before := store.max_seconds(db)) != seconds:
            db.execute("REPLACE INTO settings VALUES ('max_seconds', ?)", (seconds,))
            db.execute("UPDATE sounds SET analysis = 0 WHERE duration > ?", (min(before, seconds),))
            db.execute("UPDATE taxonomies SET analysis = 0")


class _Intake:
    """Works through a survey's backlog, doing for each file no more than it needs."""

    def __init__(
        self, db: Database, survey: Survey, reader: Reader, progress: Progress | None
    ) -> None:
        self.counts: Counter[str] = Counter()
        self.failures, self.warnings = survey.failures, list[Problem]()
        self._db, self._survey, self._reader, self._progress = db, survey, reader, progress

    def run(self) -> None:
        backlog = self._survey.backlog
        if backlog and (departures := Departures(self._db, backlog)):
            backlog = self._recognise(backlog, departures)
        self._in_commits(self._read(backlog, analyse=True), self._store)

    def _recognise(self, backlog: Backlog, departures: Departures) -> Backlog:
        """Store the files whose audio the library knows, and return the rest."""
        suspects, rest = Backlog(self._db, "suspects"), Backlog(self._db, "rest")

        def settle(entry: Entry, reading: Reading) -> None:
            has_moved = departures.vacate(entry, reading.digest)
            if is_analysed(self._db, reading.digest):
                record(self._db, entry, reading)
                self.counts.update(recognised=1, moved=has_moved)
            else:
                rest.add(entry)

        def recalled() -> Generator[tuple[Entry, Reading], None, None]:
            for entry in backlog.entries():
                if reading := departures.recall(entry):
                    yield entry, reading
                else:
                    (suspects if departures.resemble(entry) else rest).add(entry)

        self._in_commits(recalled(), settle)
        self._in_commits(self._read(suspects, analyse=False), settle)
        return rest

    def _read(
        self, backlog: Backlog, analyse: bool
    ) -> Generator[tuple[Entry, Reading], None, None]:
        if backlog:
            readings = self._reader(backlog, store.max_seconds(self._db), analyse)
            with closing(reporting(readings, len(backlog), self._progress)) as each:
                yield from zip(backlog.entries(), each, strict=True)

    def _store(self, entry: Entry, reading: Reading) -> None:
        problems = [Problem(entry.path, text) for text in reading.problems]
        (self.warnings if reading.digest else self.failures).extend(problems)
        self.counts["analysed"] += bool(reading.digest)
        # A mistyped path is reported, but it is no part of the library.
        if entry.size >= 0 or os.fsdecode(entry.folder) in self._survey.listed:
            record(self._db, entry, reading)

    def _in_commits(
        self,
        results: Generator[tuple[Entry, Reading], None, None],
        keep: Callable[[Entry, Reading], None],
    ) -> None:
        batch: list[tuple[Entry, Reading]] = []

        def commit() -> None:
            taken, batch[:] = batch[:], []
            if taken:
                with transaction(self._db):
                    for result in taken:
                        keep(*result)

        due = time.monotonic() + _COMMIT_SECONDS
        try:
            with closing(results):
                for result in results:
                    batch.append(result)
                    if time.monotonic() > due or len(batch) >= _MOST_AT_ONCE:
                        commit()
                        due = time.monotonic() + _COMMIT_SECONDS
        finally:
            commit()
