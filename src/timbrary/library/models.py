"""Keep and load each taxonomy's model, and that of the built-in taxonomy."""

import functools
import json
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import xxhash

from timbrary.descriptors.catalogue import ANALYSIS_VERSION
from timbrary.descriptors.subsets import parent_set
from timbrary.errors import TimbraryError
from timbrary.learn.methods import Method
from timbrary.library import cache, taxonomies
from timbrary.library.names import BUILT_IN, folded
from timbrary.library.store import Database, scalar, transaction
from timbrary.streams import Progress

if TYPE_CHECKING:
    from timbrary.learn.judge import Judge

_BUILT_IN_FILE = Path(__file__).parents[1] / "data" / "sounds.npz"


class Trained:
    """A model's archive, which is opened only when needed: a search goes by cached answers."""

    def __init__(self, name: str, method: Method, archive: bytes) -> None:
        self.name, self.method, self._archive = name, method, archive
        self.version, self.nbytes = _version(archive), 2 * len(archive)

    @functools.cached_property
    def judge(self) -> "Judge":
        from timbrary.learn.storage import from_bytes

        judge: Judge = from_bytes(self._archive)
        return judge

    def nodes(self, db: Database) -> list[str]:
        """Its classes and their parents, by the numbers that its answers use."""

        def listed() -> cache.Arrays:
            return [np.frombuffer(json.dumps(self.judge.tree.nodes).encode(), np.uint8)]

        def fetch() -> list[str]:
            [text] = cache.fetch(db, f"nodes {self.name}", 0, self.version, ["u1"], listed)
            return list(json.loads(text.tobytes()))

        return db.memory.get(("nodes", self.name), self.version, fetch)

    @property
    def set_name(self) -> str:
        return parent_set(self.method.descriptors)

    @property
    def is_stored(self) -> bool:
        """Whether the library holds the descriptors that it needs."""
        return self.set_name == "all"

    def own_label(self, db: Database, digest: bytes) -> str | None:
        label: str | None = scalar(
            db,
            """SELECT class FROM sounds JOIN labels ON sound = sounds.id
               JOIN taxonomies ON taxonomies.id = taxonomy WHERE digest = ? AND name = ?""",
            *(digest, self.name),
        )
        return label


def keep(
    db: Database, taxonomy: int, method: Method, judge: "Judge | None", taught: int | None
) -> None:
    """`taught` is the revision of the labels. Without a judge, it is trained when next needed."""
    from timbrary.learn.storage import to_bytes

    archive = judge and to_bytes(judge)
    model = (ANALYSIS_VERSION, _version(archive), archive) if archive else (0, None, None)
    with transaction(db):
        db.execute(
            """UPDATE taxonomies SET (method, taught, analysis, version, model) = (?, ?, ?, ?, ?)
               WHERE id = ?""",
            (json.dumps(vars(method)), taught, *model, taxonomy),
        )


def _version(archive: bytes) -> str:
    return xxhash.xxh3_128_hexdigest(archive)


@functools.cache
def built_in() -> Trained:
    return Trained(BUILT_IN, Method.named("auto"), _BUILT_IN_FILE.read_bytes())


def current(db: Database, name: str) -> Trained | None:
    """None if the taxonomy has no model, or an outdated one."""
    if folded(name) == BUILT_IN:
        return built_in()
    with transaction(db, write=False):
        taxonomy = taxonomies.find(db, name)
        query = "SELECT name, version FROM taxonomies WHERE id = ? AND analysis = ?"
        if (row := db.execute(query, (taxonomy, ANALYSIS_VERSION)).fetchone()) is None:
            return None

        def read() -> Trained:
            archive = scalar(db, "SELECT model FROM taxonomies WHERE id = ?", taxonomy)
            return Trained(row[0], last_method(db, name), archive)

        return db.memory.get(("model", taxonomy), row, read)


def is_outdated(db: Database, name: str) -> bool:
    query = "SELECT method NOT NULL AND analysis != ? FROM taxonomies WHERE id = ?"
    return bool(scalar(db, query, ANALYSIS_VERSION, taxonomies.find(db, name)))


def last_method(db: Database, name: str) -> Method:
    stored = scalar(db, "SELECT method FROM taxonomies WHERE id = ?", taxonomies.find(db, name))
    return Method.named(**json.loads(stored)) if stored else Method.named("auto")


def is_trained(db: Database, name: str) -> bool:
    query = "SELECT method NOT NULL FROM taxonomies WHERE id = ?"
    return folded(name) == BUILT_IN or bool(scalar(db, query, taxonomies.find(db, name)))


def load(
    db: Database, name: str, n_jobs: int | None = None, progress: Progress | None = None
) -> Trained:
    """An outdated model is first trained again, by the same method."""
    if not is_trained(db, name):
        raise TimbraryError(f"The taxonomy {name} has labels but no model yet; run `train` on it.")
    while (trained := current(db, name)) is None:
        from timbrary.library.training import train  # it brings in the analysis

        train(db, name, last_method(db, name), n_jobs, progress)
    return trained
