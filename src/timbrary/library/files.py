"""The rows that tie files to sounds: what is stored for a path, and storing more."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from timbrary.arrays import Floats
from timbrary.descriptors.catalogue import ALL, ANALYSIS_VERSION
from timbrary.descriptors.describing import Description, Progress, describe_each
from timbrary.errors import AudioError
from timbrary.library import store
from timbrary.library.store import VECTOR, Database, scalar, split_path
from timbrary.library.words import index_words

_DURATION = list(ALL).index("duration")


class Stamp(NamedTuple):
    """What tells that a file has changed, without reading it."""

    size: int
    modified: int
    changed: int  # files from one archive share the other two, and may be renamed over each other

    @classmethod
    def of(cls, path: str | os.DirEntry[str]) -> Self:
        """A file that cannot be looked at has size -1."""
        try:
            status = os.stat(path) if isinstance(path, str) else path.stat()
        except OSError:
            return cls(-1, 0, 0)
        # The times of a broken clock would overflow SQLite's integers.
        return cls(status.st_size, status.st_mtime_ns % 2**63, status.st_ctime_ns % 2**63)


def current_sound(db: Database, path: str, stamp: Stamp) -> int | None:
    """The sound in a file, if the file is unchanged and its descriptors are up to date."""
    found: int | None = scalar(
        db,
        """SELECT sound FROM folders JOIN files ON folder = folders.id
           JOIN sounds ON sounds.id = sound
           WHERE (path, name, size, modified, changed, analysis) = (?, ?, ?, ?, ?, ?)""",
        *(*split_path(path), *stamp, ANALYSIS_VERSION),
    )
    return found


def outdated_files(db: Database, taxonomy: int | None = None) -> Iterator[str]:
    """Files whose descriptors must be computed again; given a taxonomy, the labelled ones."""
    rows = db.execute(
        """SELECT path, name FROM sounds CROSS JOIN files ON sound = sounds.id
           JOIN folders ON folders.id = folder WHERE analysis != :version AND (:taxonomy IS NULL
           OR sounds.id IN (SELECT sound FROM labels WHERE taxonomy = :taxonomy))""",
        {"version": ANALYSIS_VERSION, "taxonomy": taxonomy},
    )
    for row in rows:
        yield store.join_path(*row)


def recall_or_describe(
    db: Database,
    paths: list[str],
    n_jobs: int | None = None,
    progress: Progress | None = None,
    set_name: str = "all",
) -> Iterator[Description]:
    """Describe files, without adding them, and without analysing those that the library knows."""
    if set_name != "all":  # the only set that is stored
        yield from describe_each(paths, set_name, False, store.max_seconds(db), n_jobs, progress)
        return
    sounds = [current_sound(db, path, Stamp.of(path)) for path in paths]
    unknown = [path for path, sound in zip(paths, sounds, strict=True) if sound is None]
    fresh = describe_each(unknown, "all", False, store.max_seconds(db), n_jobs, progress)
    for path, sound in zip(paths, sounds, strict=True):
        if sound is not None:
            digest, vector = db.execute(
                "SELECT digest, vector FROM sounds JOIN descriptors ON sound = id WHERE id = ?",
                (sound,),
            ).fetchone()
            yield Description(path, "all", store.to_matrix([vector])[0], digest=digest)
        elif (found := next(fresh)).values is None:
            yield found
        else:  # rounded as if stored, so that scanning a file does not change its results
            yield replace(found, values=found.values.astype(VECTOR))
    next(fresh, None)  # lets the workers go


def describe_one(db: Database, path: str, set_name: str = "all") -> tuple[Floats, bytes]:
    """The values and digest of a file that a command cannot do without."""
    [found] = recall_or_describe(db, [path], set_name=set_name)
    if found.values is None:
        raise AudioError(f"{path}: {found.error}")
    return found.values, found.digest


def folder_id(db: Database, path: bytes) -> int:
    db.execute("INSERT OR IGNORE INTO folders (path) VALUES (?)", (path,))
    return int(scalar(db, "SELECT id FROM folders WHERE path = ?", path))


@dataclass
class Recorder:
    """Stores descriptions, within the caller's transaction."""

    db: Database
    moved: int = 0

    def __post_init__(self) -> None:
        self._twins_checked: set[tuple[int, int, int]] = set()

    def record(self, found: Description, stamp: Stamp) -> None:
        db, (folder_path, name) = self.db, split_path(found.path)
        folder, sound = folder_id(db, folder_path), self._record_sound(found)
        columns = (*stamp, sound, found.error or " ".join(found.warnings) or None)
        before = db.execute(
            "SELECT id, sound, size, modified, changed FROM files WHERE folder = ? AND name = ?",
            (folder, name),
        ).fetchone()
        if before is None:
            if sound is not None:
                self._drop_old_places(sound, stamp)
            added = db.execute(
                "INSERT INTO files (folder, name, size, modified, changed, sound, problem) "
                "VALUES (?, ?, ?, ?, ?, ?, ?)",
                (folder, name, *columns),
            )
            index_words(db, added.lastrowid or 0, found.path)
            return
        db.execute(
            "UPDATE files SET size = ?, modified = ?, changed = ?, sound = ?, problem = ?, "
            "offline = 0 WHERE id = ?",
            (*columns, before[0]),
        )
        if before[2:] == stamp and sound not in (None, before[1]):
            # The same file gave other samples, as lossy audio may after a decoder's upgrade.
            self._carry_labels(before[1], sound)

    def _carry_labels(self, old: int | None, new: int | None) -> None:
        self.db.execute(
            "INSERT OR IGNORE INTO labels SELECT ?, taxonomy, class FROM labels WHERE sound = ?",
            (new, old),
        )
        if not scalar(self.db, "SELECT 1 FROM files WHERE sound = ? LIMIT 1", old):
            self.db.execute("DELETE FROM labels WHERE sound = ?", (old,))

    def _record_sound(self, found: Description) -> int | None:
        if found.values is None:
            return None
        known = self.db.execute(
            "SELECT id, analysis FROM sounds WHERE digest = ?", (found.digest,)
        ).fetchone()
        if known and known[1] == ANALYSIS_VERSION:
            return int(known[0])
        sound: int = scalar(
            self.db,
            """INSERT INTO sounds (digest, analysis, duration) VALUES (?, ?, ?)
               ON CONFLICT (digest) DO UPDATE SET analysis = excluded.analysis RETURNING id""",
            *(found.digest, ANALYSIS_VERSION, found.values[_DURATION]),
        )
        vector = found.values.astype(VECTOR).tobytes()
        self.db.execute("REPLACE INTO descriptors VALUES (?, ?)", (sound, vector))
        return sound

    def _drop_old_places(self, sound: int, stamp: Stamp) -> None:
        """A new file with the audio and date of one that has vanished is that file, moved."""
        key = (sound, stamp.size, stamp.modified)
        if key in self._twins_checked:
            return
        twins = self.db.execute(
            """SELECT files.id, path, name FROM files JOIN folders ON folders.id = folder
               WHERE sound = ? AND size = ? AND modified = ?""",
            key,
        ).fetchall()
        if len(twins) > 1:  # or many copies of one file would each check all the others
            self._twins_checked.add(key)
        for file, folder, name in twins:
            if not os.path.lexists(os.path.join(folder, name)):
                self.db.execute("DELETE FROM files WHERE id = ?", (file,))
                self.moved += 1
