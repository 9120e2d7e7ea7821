"""Store what was read from a file. All of this runs within the caller's transaction."""

import numpy as np

from timbrary.descriptors.catalogue import ALL, ANALYSIS_VERSION
from timbrary.library.backlog import Entry
from timbrary.library.files import Stamp
from timbrary.library.folders import folder_id
from timbrary.library.reading import Reading
from timbrary.library.store import VECTOR, Database, scalar

DURATION = list(ALL).index("duration")


def record(db: Database, entry: Entry, reading: Reading) -> None:
    folder = folder_id(db, entry.folder)
    before = db.execute(
        "SELECT id, sound, size, modified, changed FROM files WHERE folder = ? AND name = ?",
        (folder, entry.name),
    ).fetchone()
    if not reading.digest and Stamp.of(entry.path).size < 0 and before and before[1]:
        # Its drive was unplugged during the scan, which says nothing about its audio.
        db.execute("UPDATE files SET offline = 1 WHERE id = ?", before[:1])
        return
    sound = _sound_of(db, reading) if reading.digest else None
    if reading.outline:
        db.execute("REPLACE INTO outlines VALUES (?, ?, ?, ?)", (sound, *reading.outline))
    columns = (*entry[2:], sound, "\n".join(reading.problems) or None)
    names = "size, modified, changed, device, inode, sound, problem"
    if before is None:
        file = db.execute(
            f"INSERT INTO files (folder, name, {names}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (folder, entry.name, *columns),
        ).lastrowid
    else:
        file = before[0]
        db.execute(
            f"UPDATE files SET ({names}, offline) = (?, ?, ?, ?, ?, ?, ?, 0) WHERE id = ?",
            (*columns, file),
        )
        db.execute("DELETE FROM texts WHERE file = ?", (file,))
        if before[2:] == entry.stamp and sound not in (None, before[1]):
            # The same file gave other samples, as lossy audio may after a decoder's upgrade.
            _carry_labels(db, before[1], sound)
    if reading.text:
        db.execute("INSERT INTO texts VALUES (?, ?)", (file, reading.text))


def add_sound(db: Database, digest: bytes, vector: bytes = b"") -> int:
    """The sound with this digest. Without a vector, a new one waits for a scan to find it."""
    sound = scalar(db, "SELECT id FROM sounds WHERE digest = ?", digest)
    if sound is None:
        statement = "INSERT INTO sounds (digest, analysis, duration) VALUES (?, ?, ?)"
        analysed = (ANALYSIS_VERSION, _duration(vector)) if vector else (0, 0)
        sound = db.execute(statement, (digest, *analysed)).lastrowid
        if vector:
            db.execute("INSERT INTO descriptors VALUES (?, ?)", (sound, vector))
    elif vector and not is_analysed(db, digest):
        _renew(db, sound, vector)
    return int(sound or 0)


def is_analysed(db: Database, digest: bytes) -> bool:
    return bool(
        scalar(db, "SELECT analysis FROM sounds WHERE digest = ?", digest) == ANALYSIS_VERSION
    )


def _sound_of(db: Database, reading: Reading) -> int:
    # A sound without files may have come with a taxonomy, and its own audio is the better witness.
    unwitnessed = reading.vector and scalar(
        db,
        """SELECT id FROM sounds JOIN descriptors ON sound = id WHERE digest = ? AND NOT EXISTS
           (SELECT 1 FROM files WHERE files.sound = sounds.id) AND vector != ?""",
        *(reading.digest, reading.vector),
    )
    if unwitnessed:
        _renew(db, unwitnessed, reading.vector)
    return add_sound(db, reading.digest, reading.vector)


def _renew(db: Database, sound: int, vector: bytes) -> None:
    """Any model that was trained without these descriptors is trained again."""
    statement = "UPDATE sounds SET analysis = ?, duration = ? WHERE id = ?"
    db.execute(statement, (ANALYSIS_VERSION, _duration(vector), sound))
    db.execute("REPLACE INTO descriptors VALUES (?, ?)", (sound, vector))
    db.execute(
        """UPDATE taxonomies SET analysis = 0
           WHERE analysis AND id IN (SELECT taxonomy FROM labels WHERE sound = ?)""",
        (sound,),
    )


def _duration(vector: bytes) -> float:
    return float(np.frombuffer(vector, VECTOR)[DURATION])


def _carry_labels(db: Database, old: int | None, new: int | None) -> None:
    db.execute(
        """INSERT INTO labels SELECT ?, taxonomy, class FROM labels WHERE sound = ?
           ON CONFLICT DO NOTHING""",
        (new, old),
    )
    if not scalar(db, "SELECT 1 FROM files WHERE sound = ? LIMIT 1", old):
        db.execute("DELETE FROM labels WHERE sound = ?", (old,))
