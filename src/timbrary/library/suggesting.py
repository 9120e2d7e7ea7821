"""Which of the library's sounds a person should label next."""

import numpy as np

from timbrary.arrays import Floats, Integers
from timbrary.learn.suggestions import suggest
from timbrary.library import classifying, derived, spaces, taxonomies
from timbrary.library.matches import files_of
from timbrary.library.models import Trained
from timbrary.library.results import Suggestion
from timbrary.library.searching import Query
from timbrary.library.store import Database, scalar, to_matrix, transaction


def suggestions(db: Database, trained: Trained, n: int, where: Query) -> list[Suggestion]:
    """Only sounds that have no label, and that are online to be heard."""
    verdicts, space = classifying.verdicts(trained), spaces.similarity(db)
    if space is None:
        return []
    derived.refresh(db, [verdicts])
    with transaction(db, write=False):
        sounds, rows = verdicts.whole(db, classifying.VERDICT_COLUMNS)
        files, allowed = where.ids(db, online=True)
        is_open = np.isin(sounds, allowed) & ~np.isin(
            sounds, [*taxonomies.labels(db, trained.name)]
        )
        sounds, margins = sounds[is_open], rows[is_open, 2]

        def place(candidates: Integers) -> Floats:
            query = "SELECT vector FROM descriptors WHERE sound = ?"
            return space.compute(
                to_matrix([scalar(db, query, s) for s in sounds[candidates].tolist()])
            )

        chosen = sounds[suggest(margins, place, n)]
        paths = [
            next(row.path for file, row in files_of(db, sound).items() if file in files)
            for sound in chosen.tolist()
        ]
        answers = classifying.recall(db, trained, chosen)
    return [Suggestion(path, *answer) for path, answer in zip(paths, answers, strict=True)]
