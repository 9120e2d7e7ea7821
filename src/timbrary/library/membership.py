"""The class of every sound in a taxonomy, as one array. A person's label comes first."""

from functools import partial
from typing import NamedTuple

import numpy as np

from timbrary.arrays import Integers
from timbrary.learn.answers import UNKNOWN
from timbrary.library import cache, labels
from timbrary.library.models import Trained
from timbrary.library.store import Database
from timbrary.library.verdicts import verdicts

NO_ANSWER, IS_UNKNOWN = 0, 1


class Membership(NamedTuple):
    names: list[str]  # of each code; the two above have none, nor has REST
    first_label: int  # the codes from here on stand for labels, and those before for predictions
    codes: Integers  # by sounds' ids, with NO_ANSWER in the last place


def membership(db: Database, name: str, trained: Trained | None) -> Membership:
    trained = trained if trained and trained.is_stored else None
    sources = (cache.revisions(db, source) for source in ("sounds", "labels"))
    version = (trained and trained.version, *sources)
    return db.memory.get(("membership", name), version, partial(_gather, db, name, trained))


def _gather(db: Database, name: str, trained: Trained | None) -> Membership:
    names, codes = ["", ""], np.zeros(1, np.int32)
    if trained:
        names += trained.nodes(db)
        nodes = verdicts(trained).by_id(db)
        codes = np.fmax(nodes + (IS_UNKNOWN - UNKNOWN), NO_ANSWER).astype(np.int32)
    members = labels.members(db, name)
    last = max((int(sounds.max(initial=0)) for sounds in members.values()), default=0)
    codes = np.pad(codes, (0, max(0, last + 2 - len(codes))))
    for code, sounds in enumerate(members.values(), len(names)):
        codes[sounds] = code
    return Membership([*names, *members], len(names), codes)
