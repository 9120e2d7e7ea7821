"""The taxonomies that a library holds."""

import json

from timbrary.errors import TimbraryError
from timbrary.library.names import BUILT_IN, folded
from timbrary.library.results import TaxonomySummary
from timbrary.library.store import Database, scalar

# One that has been removed keeps its row, so that the removal can be undone.
_IN_USE = """SELECT name FROM taxonomies WHERE method NOT NULL OR palette NOT NULL
             OR EXISTS (SELECT 1 FROM labels WHERE taxonomy = id)"""


def names(db: Database) -> list[str]:
    return [name for (name,) in db.execute(f"{_IN_USE} ORDER BY name")]


def summaries(db: Database) -> list[TaxonomySummary]:
    return [summary(db, name) for name in names(db)]


def summary(db: Database, name: str) -> TaxonomySummary:
    taxonomy = look_up(db, name)
    query = "SELECT name, method NOT NULL FROM taxonomies WHERE id = ?"
    name, is_trained = db.execute(query, (taxonomy,)).fetchone() or (name, False)
    return TaxonomySummary(name, palette(db, taxonomy), bool(is_trained) or name == BUILT_IN)


def classes(db: Database, taxonomy: int | None) -> dict[str, int]:
    """How many sounds have each label."""
    query = "SELECT class, count(*) FROM labels WHERE taxonomy = ? GROUP BY class"
    return dict(db.execute(query, (taxonomy,)))


def palette(db: Database, taxonomy: int | None) -> dict[str, int]:
    """As `classes`, but first those that a person has set out, in order, even without labels."""
    stored = scalar(db, "SELECT palette FROM taxonomies WHERE id = ?", taxonomy)
    return dict.fromkeys(json.loads(stored or "[]"), 0) | classes(db, taxonomy)


def look_up(db: Database, name: str) -> int | None:
    rows = db.execute("SELECT id, name FROM taxonomies").fetchall()
    return next((taxonomy for taxonomy, known in rows if folded(known) == folded(name)), None)


def find(db: Database, name: str) -> int:
    known = names(db)
    if (taxonomy := look_up(db, name)) and folded(name) in map(folded, known):
        return taxonomy
    if folded(name) == BUILT_IN:
        raise TimbraryError(f"You have no labels of your own in {BUILT_IN}.")
    advice = f"this library has {', '.join(known)}"
    raise TimbraryError(
        f"There is no taxonomy {name}; "
        f"{advice if known else 'make one with `train --from` or `label`'}."
    )


def find_or_add(db: Database, name: str) -> int:
    statement = "INSERT INTO taxonomies (name) VALUES (?) RETURNING id"
    spelling = BUILT_IN if folded(name) == BUILT_IN else name
    return int(look_up(db, name) or scalar(db, statement, spelling))
