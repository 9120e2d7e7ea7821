"""The first half of a scan: compare what is on disk with what the library holds."""

import os
from collections.abc import Iterable

from timbrary.audio.files import Listing, walk
from timbrary.descriptors.catalogue import ANALYSIS_VERSION
from timbrary.library import folders
from timbrary.library.backlog import Backlog, Entry
from timbrary.library.files import Stamp, current_sound, stamp_of
from timbrary.library.folders import Changes, Folder
from timbrary.library.names import folded
from timbrary.library.results import Problem
from timbrary.library.store import Database, scalar, transaction


class Survey:
    def __init__(self, db: Database) -> None:
        self.backlog, self.unchanged = Backlog(db, "backlog"), 0
        self.deleted: list[int] = []  # left in place for now, since they may prove to have moved
        self.failures: list[Problem] = []
        self.listed: set[str] = set()
        self._db = db
        self._has_outdated = scalar(
            db,
            "SELECT 1 FROM sounds CROSS JOIN files ON sound = sounds.id WHERE analysis < ? LIMIT 1",
            ANALYSIS_VERSION,
        )

    def add_root(self, root: str) -> None:
        known, changes = folders.below(self._db, root), Changes(root)
        with transaction(self._db, write=False):
            for listing in walk(root) if os.path.isdir(root) else ():
                if listing.folder not in self.listed:
                    self.listed.add(listing.folder)
                    self._add_folder(listing, changes)
        changes.vanished = [folder for path, folder in known.items() if path not in self.listed]
        with transaction(self._db):
            changes.apply(self._db)

    def add_files(self, files: Iterable[str]) -> None:
        with transaction(self._db, write=False):
            for path in files:
                if current_sound(self._db, path, stamp := Stamp.of(path)) is None:
                    self.backlog.add(Entry.of(path, stamp))
                else:
                    self.unchanged += 1

    def _add_folder(self, listing: Listing, changes: Changes) -> None:
        folder = folders.look_up(self._db, listing.folder)
        present = {entry.name: stamp_of(entry.stat) for entry in listing.sounds}
        if folder and self._is_unchanged(folder, present):
            self.unchanged += len(present)
        else:
            self._compare(listing.folder, folder, present, changes)
        if listing.error:
            self.failures.append(Problem(listing.folder, listing.error))
        if folder is None:
            is_news = bool(present or listing.error or not listing.route)
        else:
            is_news = folder.error != listing.error or not folder.has_root
        if is_news:
            changes.listed.append((listing.folder, listing.error))

    def _is_unchanged(self, folder: Folder, present: dict[str, tuple[int, int, int]]) -> bool:
        """Nearly all of a rescan is spent here."""
        if self._has_outdated:
            return False
        stored = self._db.execute(
            """SELECT name, size, modified, iif(offline OR sound IS NULL, NULL, changed) FROM files
               WHERE folder = ? ORDER BY name""",
            (folder.id,),
        ).fetchall()
        names = os.fsencode("/".join(present)).split(b"/") if present else []
        return stored == [
            (name, *stamp) for name, stamp in zip(names, present.values(), strict=True)
        ]

    def _compare(
        self,
        path: str,
        folder: Folder | None,
        present: dict[str, tuple[int, int, int]],
        changes: Changes,
    ) -> None:
        rows = self._db.execute(
            """SELECT name, files.id, analysis, offline, size, modified, changed
               FROM files LEFT JOIN sounds ON sounds.id = sound WHERE folder = ?""",
            (folder and folder.id,),
        )
        stored = {os.fsdecode(row[0]): row[1:] for row in rows}
        spellings = {folded(name) for name in present} if stored else ()
        for name in stored.keys() - present.keys():  # labelled under a name that scans pass over
            # Where letter case does not count, a file's old name would still seem to exist.
            if folded(name) not in spellings and os.path.isfile(file := os.path.join(path, name)):
                present[name] = Stamp.of(file)

        for name, stamp in present.items():
            row, analysis, offline, *before = stored.pop(name, (None, None, None))
            if tuple(before) == stamp and analysis == ANALYSIS_VERSION:
                self.unchanged += 1
                if offline:
                    changes.returned.append(row)
            elif stamp[0] < 0 and analysis is not None:  # such as a link to an unplugged drive
                changes.away.append(row)
            else:
                self.backlog.add(Entry.of(os.path.join(path, name), Stamp(*stamp)))
        # A folder that has lost every sound may be an empty mount point.
        (self.deleted if present else changes.away).extend(row[0] for row in stored.values())
