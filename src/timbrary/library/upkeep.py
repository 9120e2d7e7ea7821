"""Work out what searches will ask for, once sounds or models have changed."""

from timbrary.library import classifying, derived, models, spaces, taxonomies
from timbrary.library.matches import CHARACTER
from timbrary.library.store import Database


def after_scanning(db: Database) -> None:
    if space := spaces.similarity(db):
        trained = [models.built_in(), *(models.current(db, name) for name in taxonomies.names(db))]
        verdicts = [classifying.verdicts(each) for each in trained if each and each.is_stored]
        derived.refresh(db, [space, CHARACTER, *verdicts])


def after_training(db: Database, name: str) -> None:
    if (trained := models.current(db, name)) and trained.is_stored:
        derived.refresh(db, [classifying.verdicts(trained)])
