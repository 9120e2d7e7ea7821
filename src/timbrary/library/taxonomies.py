"""A person's labels, the model learned from them, and its answers."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from timbrary.descriptors.catalogue import ANALYSIS_VERSION
from timbrary.descriptors.describing import Description, Progress
from timbrary.descriptors.timbre import to_timbre
from timbrary.errors import TimbraryError
from timbrary.learn.discriminant import Discriminant
from timbrary.learn.storage import from_bytes, to_bytes
from timbrary.library import store
from timbrary.library.examples import Examples
from timbrary.library.files import Stamp, current_sound, outdated_files, recall_or_describe
from timbrary.library.names import folded, spellings
from timbrary.library.results import Classification, Labelling, Problem, Taxonomy, Training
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
        found.append(Taxonomy(name, dict(classes), bool(trained)))
    return found


def add_labels(
    db: Database, name: str, examples: Examples, n_jobs: int | None, progress: Progress | None
) -> Labelling:
    """Add the files to the library, and label their audio. A new label replaces an older one."""
    failures = add_files(db, dict(examples), n_jobs, progress)
    failed = {problem.path for problem in failures}
    with transaction(db):
        taxonomy = _look_up(db, name) or scalar(
            db, "INSERT INTO taxonomies (name) VALUES (?) RETURNING id", name
        )
        in_use = db.execute("SELECT DISTINCT class FROM labels WHERE taxonomy = ?", (taxonomy,))
        by_frequency = Counter(label for _, label in examples).most_common()
        spelling = spellings(label for label, *_ in (*in_use, *by_frequency))

        claims: dict[int, Examples] = {}
        for path, label in examples:
            if (sound := current_sound(db, path, Stamp.of(path))) is not None:
                claims.setdefault(sound, []).append((path, spelling[label]))
            elif path not in failed:
                failures.append(Problem(path, "It changed while it was being read."))
        labelled = 0
        for sound, claimed in claims.items():
            classes, paths = sorted({label for _, label in claimed}), dict(claimed)
            if len(classes) == 1:
                db.execute("REPLACE INTO labels VALUES (?, ?, ?)", (sound, taxonomy, classes[0]))
                labelled += len(paths)
            else:
                reason = f"The same audio is listed as {' and as '.join(classes)}; choose one."
                failures += [Problem(path, reason) for path in paths]
        if not labelled:
            raise TimbraryError(f"Nothing was labelled. {failures[0].path}: {failures[0].reason}")
    return Labelling(name, labelled, failures)


def remove_labels(db: Database, name: str, paths: list[str], n_jobs: int | None) -> int:
    taxonomy = _find(db, name)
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


def train(db: Database, name: str, n_jobs: int | None, progress: Progress | None) -> Training:
    taxonomy = _find(db, name)
    failures = add_files(db, outdated_files(db, taxonomy), n_jobs, progress)
    rows = db.execute(
        """SELECT class, vector FROM labels JOIN sounds ON id = labels.sound
           JOIN descriptors ON descriptors.sound = id
           WHERE taxonomy = ? AND analysis = ? ORDER BY class, digest""",
        (taxonomy, ANALYSIS_VERSION),
    ).fetchall()
    labels = [label for label, _ in rows]
    if len(set(labels)) < 2:
        found = f"only the class {labels[0]}" if labels else "no sounds to learn from"
        raise TimbraryError(
            f"The taxonomy {name} has {found}; label sounds of two classes or more."
        )
    matrix = to_timbre(store.to_matrix([vector for _, vector in rows]))
    model = to_bytes(Discriminant.fit(matrix, np.array(labels)))
    db.execute(
        "UPDATE taxonomies SET model = ?, analysis = ? WHERE id = ?",
        (model, ANALYSIS_VERSION, taxonomy),
    )
    return Training(name, dict(Counter(labels)), failures)


def classify(
    db: Database, name: str, paths: list[str], n_jobs: int | None, progress: Progress | None
) -> Iterator[Classification]:
    taxonomy = _find(db, name)
    if scalar(db, "SELECT model IS NULL FROM taxonomies WHERE id = ?", taxonomy):
        raise TimbraryError(f"The taxonomy {name} has labels but no model yet; run `train` on it.")
    if scalar(db, "SELECT analysis FROM taxonomies WHERE id = ?", taxonomy) != ANALYSIS_VERSION:
        train(db, name, n_jobs, progress)
    model = from_bytes(scalar(db, "SELECT model FROM taxonomies WHERE id = ?", taxonomy))
    labels = dict(
        db.execute(
            "SELECT digest, class FROM labels JOIN sounds ON id = sound WHERE taxonomy = ?",
            (taxonomy,),
        )
    )
    for found in recall_or_describe(db, paths, n_jobs, progress):
        yield _answer(found, model, labels.get(found.digest))


def _answer(found: Description, model: Discriminant, label: str | None) -> Classification:
    classes = model.classes.tolist()
    if found.values is None:
        return Classification(found.path, None, None, {}, None, found.error)
    if label is not None:
        return Classification(
            found.path, label, 1.0, dict.fromkeys(classes, 0.0) | {label: 1.0}, "label"
        )
    chances = model.probabilities(to_timbre(found.values[None]))[0].tolist()
    probabilities = dict(zip(classes, chances, strict=True))
    likeliest = max(probabilities, key=probabilities.__getitem__)
    # Where a class has classes below it, its probability includes theirs.
    confidence = sum(
        p for name, p in probabilities.items() if f"{name}/".startswith(f"{likeliest}/")
    )
    return Classification(found.path, likeliest, min(confidence, 1.0), probabilities, "model")


def _look_up(db: Database, name: str) -> int | None:
    rows = db.execute("SELECT id, name FROM taxonomies").fetchall()
    return next((taxonomy for taxonomy, known in rows if folded(known) == folded(name)), None)


def _find(db: Database, name: str) -> int:
    if (taxonomy := _look_up(db, name)) is not None:
        return taxonomy
    known = ", ".join(each.name for each in summaries(db))
    advice = f"this library has {known}" if known else "make one with `train --from` or `label`"
    raise TimbraryError(f"There is no taxonomy {name}; {advice}.")
