"""Taxonomies, and a person's labels in them."""

from timbrary.descriptors.describing import Progress
from timbrary.errors import TimbraryError
from timbrary.library.examples import Example, respelled, settle
from timbrary.library.files import Stamp, current_sound, recall_or_describe
from timbrary.library.names import BUILT_IN, folded
from timbrary.library.results import Labelling, Problem, Taxonomy
from timbrary.library.scanning import add_files
from timbrary.library.store import Database, scalar, transaction


def summaries(db: Database) -> list[Taxonomy]:
    found = []
    for taxonomy, name, trained in db.execute(
        "SELECT id, name, model NOT NULL FROM taxonomies ORDER BY name"
    ):
        classes = db.execute(
            "SELECT class, count(*) FROM labels WHERE taxonomy = ? GROUP BY class", (taxonomy,)
        )
        found.append(Taxonomy(name, dict(classes), bool(trained) or name == BUILT_IN))
    return found


def names(db: Database) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM taxonomies ORDER BY name")]


def labels(db: Database, name: str) -> dict[int, str]:
    """By the ids of their sounds."""
    query = "SELECT sound, class FROM labels WHERE taxonomy = ?"
    return dict(db.execute(query, (_look_up(db, name),)))


def add_labels(
    db: Database, name: str, examples: list[Example], n_jobs: int | None, progress: Progress | None
) -> Labelling:
    """Add the files to the library, and label their audio. A new label replaces an older one."""
    failures = add_files(db, dict.fromkeys(each.path for each in examples), n_jobs, progress)
    failed = {problem.path for problem in failures}
    with transaction(db):
        taxonomy = _look_up(db, name) or scalar(
            db,
            "INSERT INTO taxonomies (name) VALUES (?) RETURNING id",
            BUILT_IN if folded(name) == BUILT_IN else name,
        )
        in_use = db.execute("SELECT DISTINCT class FROM labels WHERE taxonomy = ?", (taxonomy,))
        claims: dict[int, list[Example]] = {}
        for example in respelled(examples, [label for (label,) in in_use]):
            if (sound := current_sound(db, example.path, Stamp.of(example.path))) is not None:
                claims.setdefault(sound, []).append(example)
            elif example.path not in failed:
                failures.append(Problem(example.path, "It changed while it was being read."))
        agreed, disputed = settle(claims)
        failures += disputed
        db.executemany(
            "REPLACE INTO labels VALUES (?, ?, ?)",
            ((sound, taxonomy, claimed[0].label) for sound, claimed in agreed.items()),
        )
        labelled = len({example.path for claimed in agreed.values() for example in claimed})
        if not labelled:
            raise TimbraryError(f"Nothing was labelled. {failures[0].path}: {failures[0].reason}")
    return Labelling(name, labelled, failures)


def remove_labels(db: Database, name: str, paths: list[str], n_jobs: int | None) -> int:
    taxonomy = _look_up(db, name) if folded(name) == BUILT_IN else find(db, name)
    sounds = list(recall_or_describe(db, paths, n_jobs))
    if all(found.error for found in sounds):
        raise TimbraryError(f"No label was removed. {sounds[0].path}: {sounds[0].error}")
    rows = [(taxonomy, found.digest) for found in sounds]
    with transaction(db):
        return db.executemany(
            """DELETE FROM labels
               WHERE taxonomy = ? AND sound = (SELECT id FROM sounds WHERE digest = ?)""",
            rows,
        ).rowcount


def _look_up(db: Database, name: str) -> int | None:
    rows = db.execute("SELECT id, name FROM taxonomies").fetchall()
    return next((taxonomy for taxonomy, known in rows if folded(known) == folded(name)), None)


def find(db: Database, name: str) -> int:
    if (taxonomy := _look_up(db, name)) is not None:
        return taxonomy
    known = ", ".join(names(db))
    advice = f"this library has {known}" if known else "make one with `train --from` or `label`"
    raise TimbraryError(f"There is no taxonomy {name}; {advice}.")
