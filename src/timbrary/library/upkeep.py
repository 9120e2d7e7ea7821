"""Work out what searches will ask for, once sounds, labels or models have changed."""

from contextlib import suppress

from timbrary.errors import TimbraryError
from timbrary.library import cache, derived, index, models, spaces, store, taxonomies
from timbrary.library.derived import Derived
from timbrary.library.roster import roster
from timbrary.library.store import Database
from timbrary.library.verdicts import verdicts
from timbrary.streams import Progress

# Any other descriptor's column is gathered when a query first names it.
_USUAL_FILTERS = (
    *("duration", "sounding_time", "attack_time", "pitch"),
    *("loudness.mean", "spectral_centroid.mean"),
)


def after_scanning(db: Database, n_jobs: int | None, progress: Progress | None) -> None:
    names = taxonomies.names(db)
    trained = [
        _renewed(db, name, n_jobs, progress) for name in names if models.is_outdated(db, name)
    ]
    state = _state(db)
    if not any(trained) and store.setting(db, "upkeep") == state:
        return
    _prepare(db, spaces.similarity(db))
    store.write_if_possible(db, "REPLACE INTO settings VALUES (?, ?)", [("upkeep", state)])


def while_scanning(db: Database) -> dict[str, cache.Revisions]:
    """Returns the revisions that are now cached. A reader pinned to them has nothing to compute."""
    with store.transaction(db, write=False):
        db.pinned = revisions = {source: cache.revisions(db, source) for source in cache.IDS}
    _prepare(db, spaces.similarity(db, is_growing=True))
    return revisions


def is_pending(db: Database) -> bool:
    """Whether sounds have come or gone since the last scan ended, as they do during the next."""
    return bool(db.pinned or store.setting(db, "upkeep") != _state(db))


def _state(db: Database) -> str:
    return repr([cache.revisions(db, source) for source in cache.IDS])


def _prepare(db: Database, space: Derived | None) -> None:
    if space:
        trained = [models.built_in(), *(models.current(db, name) for name in taxonomies.names(db))]
        columns = map(derived.descriptor, _USUAL_FILTERS)
        derived.refresh(db, [space, derived.CHARACTER, *columns, *_verdicts(*trained)])
    roster(db)
    index.refresh(db)


def after_editing(db: Database, name: str, n_jobs: int | None, progress: Progress | None) -> None:
    """Also after training."""
    if verdicts := _verdicts(_renewed(db, name, n_jobs, progress)):
        derived.refresh(db, verdicts)


def _renewed(
    db: Database, name: str, n_jobs: int | None, progress: Progress | None
) -> models.Trained | None:
    """If it cannot be trained now, whatever next needs its model will say why."""
    with suppress(TimbraryError):
        return models.load(db, name, n_jobs, progress)
    return None


def _verdicts(*trained: models.Trained | None) -> list[Derived]:
    return [verdicts(each) for each in trained if each and each.is_stored]
