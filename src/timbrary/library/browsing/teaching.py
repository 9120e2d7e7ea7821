"""Label files by their ids, and keep a model up with the labels."""

import numpy as np

from timbrary.errors import TimbraryError
from timbrary.learn.storage import to_bytes
from timbrary.library import derived, labels, models, suggesting, taxonomies, training
from timbrary.library.browsing.listing import Listing
from timbrary.library.labelling import label_sounds
from timbrary.library.names import BUILT_IN, class_path, folded
from timbrary.library.results import Change
from timbrary.library.store import AMONG, Database, integers, listed, scalar, transaction
from timbrary.library.verdicts import verdicts


def label_files(db: Database, name: str, label: str | None, files: list[int]) -> Change:
    """None takes their labels away."""
    label = None if label is None else class_path(label)
    with transaction(db):
        source = f"files WHERE id {AMONG}"
        sounds = integers(db, "sound", source, listed(np.array(files, int))).tolist()
        if not sounds:
            raise TimbraryError("None of those files is in the library.")
        summary = f"label as {label}" if label else "unlabel"
        return label_sounds(db, name, summary, dict.fromkeys(sounds, label))


def is_behind(db: Database, name: str) -> bool:
    """Whether its model is outdated, or its labels have changed since it last tried to learn."""
    if folded(name) == BUILT_IN:
        return False
    taxonomy = taxonomies.find(db, name)
    taught = scalar(db, "SELECT taught FROM taxonomies WHERE id = ?", taxonomy)
    return taught != labels.revision(db, taxonomy) or models.is_outdated(db, name)


def catch_up(db: Database, name: str, n_jobs: int | None) -> str | None:
    """Train again by the same method, if need be. Returns the reason if it cannot.

    The old model serves until the new one has classified the library, so no reader waits for that.
    """
    if not is_behind(db, name):
        return None
    taxonomy, method = taxonomies.find(db, name), models.last_method(db, name)
    taught, judge, problem = labels.revision(db, taxonomy), None, None
    try:
        judge = training.learn(db, name, method, n_jobs, None)[0]
        spelling = taxonomies.summary(db, name).name
        if (trained := models.Trained(spelling, method, to_bytes(judge))).is_stored:
            derived.refresh(db, [verdicts(trained)])
    except TimbraryError as error:
        problem = str(error)
    with transaction(db):
        classes = len(taxonomies.classes(db, taxonomy))  # the last label may have gone meanwhile
        if judge and classes:
            models.keep(db, taxonomy, method, judge, taught)
            return None
        if classes < 2:  # or else its files are away, and the old model is the best there is
            labels.forget_lessons(db, taxonomy, keep_method=bool(classes))
        db.execute("UPDATE taxonomies SET taught = ? WHERE id = ?", (taught, taxonomy))
    return problem if classes else None


def review_queue(listing: Listing, n: int, skip: list[int]) -> list[int]:
    """The view's files whose labels would teach most, apart from the sounds of those to `skip`."""
    among = listing.shown.unordered()
    skipped = among.sounds[np.isin(among.files, skip)]
    among = among.take(np.flatnonzero(~np.isin(among.sounds, skipped)))
    files = suggesting.suggested_files(listing.db, listing.model(), listing.space(None), n, among)
    return [int(file) for file in files]
