"""A person's labels: reading them, changing them, and undoing a change."""

import json
from collections.abc import Mapping
from typing import Literal

import numpy as np

from timbrary.arrays import Integers
from timbrary.errors import TimbraryError
from timbrary.library import cache, taxonomies
from timbrary.library.results import Change
from timbrary.library.store import AMONG, Database, listed, scalar, transaction

MOST_CLASSES = 2000
_CHANGES_KEPT = 100


def members(db: Database, name: str) -> dict[str, Integers]:
    """The sounds of each class."""
    query = "SELECT class, group_concat(sound) FROM labels WHERE taxonomy = ? GROUP BY class"
    rows = db.execute(query, (taxonomies.look_up(db, name),))
    return {label: np.fromstring(sounds, np.int64, sep=",") for label, sounds in rows}


def of_sounds(db: Database, name: str, sounds: Integers) -> dict[int, str]:
    query = f"SELECT sound, class FROM labels WHERE +taxonomy = ? AND sound {AMONG}"
    return dict(db.execute(query, (taxonomies.look_up(db, name), listed(sounds))))


def check_classes(count: int) -> None:
    if count > MOST_CLASSES:
        raise TimbraryError(f"A taxonomy can have at most {MOST_CLASSES:,} classes, not {count:,}.")


def change(
    db: Database,
    name: str,
    summary: str,
    new: Mapping[int, str | None],
    forget_model: bool = False,
    palette: list[str] | Literal["kept"] | None = "kept",
) -> Change:
    """Give sounds a class, or with None take it away, as one step that `undo` can take back."""
    with transaction(db):
        taxonomy = taxonomies.find_or_add(db, name)
        old = of_sounds(db, name, np.fromiter(new, int))
        new = {sound: label for sound, label in new.items() if label != old.get(sound)}
        before = after = scalar(db, "SELECT palette FROM taxonomies WHERE id = ?", taxonomy)
        if palette != "kept":
            after = None if palette is None else json.dumps(palette)
        if new or after != before:
            step = scalar(
                db,
                """INSERT INTO changes (taxonomy, summary, palette, method)
                   SELECT id, ?, palette, method FROM taxonomies WHERE id = ? RETURNING id""",
                *(summary, taxonomy),
            )
            rows = ((step, sound, old.get(sound)) for sound in new)
            db.executemany("INSERT INTO replaced VALUES (?, ?, ?)", rows)
            db.execute("DELETE FROM changes WHERE id <= ?", (step - _CHANGES_KEPT,))
        _write(db, taxonomy, new, after, forget_model)
    return Change(name, summary, len(new))


def undo(db: Database, name: str | None, forget_model: bool = True) -> Change:
    """Take back the latest change to a taxonomy's labels, or to those of any."""
    with transaction(db):
        step = db.execute(
            """SELECT changes.id, taxonomy, name, summary, changes.palette, changes.method
               FROM changes JOIN taxonomies ON taxonomies.id = taxonomy
               WHERE ?1 OR taxonomy = ?2 ORDER BY changes.id DESC LIMIT 1""",
            (name is None, name and taxonomies.look_up(db, name)),
        ).fetchone()
        if step is None:
            raise TimbraryError("There is no change to undo" + (f" in {name}." if name else "."))
        number, taxonomy, name, summary, palette, method = step
        old = dict(db.execute("SELECT sound, class FROM replaced WHERE change = ?", (number,)))
        db.execute("DELETE FROM changes WHERE id = ?", (number,))
        statement = "UPDATE taxonomies SET method = ? WHERE id = ? AND method IS NULL"
        db.execute(statement, (method, taxonomy))
        _write(db, taxonomy, old, palette, forget_model)
    return Change(str(name), summary, len(old))


def revision(db: Database, taxonomy: int) -> int | None:
    """Changes whenever the taxonomy's labels do."""
    return dict(cache.revisions(db, "labels")).get(taxonomy)


def _write(
    db: Database,
    taxonomy: int,
    new: Mapping[int, str | None],
    palette: str | None,
    forget_model: bool,
) -> None:
    rows = [(sound, taxonomy, label) for sound, label in new.items()]
    db.executemany("DELETE FROM labels WHERE sound = ? AND taxonomy = ?", (row[:2] for row in rows))
    db.executemany("INSERT INTO labels VALUES (?, ?, ?)", (row for row in rows if row[2]))
    db.execute("UPDATE taxonomies SET palette = ? WHERE id = ?", (palette, taxonomy))
    classes = taxonomies.palette(db, taxonomy)
    check_classes(len(classes))
    has_labels = any(classes.values())
    if forget_model and (new or not has_labels):  # a change to empty classes leaves it valid
        forget_lessons(db, taxonomy, has_labels)


def forget_lessons(db: Database, taxonomy: int, keep_method: bool) -> None:
    """With its method, the taxonomy is trained again when it is next needed."""
    db.execute(
        """UPDATE taxonomies SET analysis = 0, version = NULL, model = NULL,
           method = iif(?, method, NULL) WHERE id = ?""",
        (keep_method, taxonomy),
    )
