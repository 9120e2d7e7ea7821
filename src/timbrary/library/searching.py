"""Queries: the words in paths, and filters such as `sounds:drum` on a taxonomy's classes."""

import json
from dataclasses import dataclass
from typing import Self

import numpy as np

from timbrary.arrays import Integers
from timbrary.errors import TimbraryError
from timbrary.library import classifying, taxonomies
from timbrary.library.matches import FileRow
from timbrary.library.names import BUILT_IN, folded
from timbrary.library.store import Database, join_path
from timbrary.library.words import expression

LONGEST_QUERY = 1000


@dataclass(frozen=True)
class Query:
    source: str  # SQL: what follows FROM, up to the end of its conditions
    order: str
    parameters: dict[str, object]

    @classmethod
    def parse(cls, db: Database, text: str) -> Self:
        """It matches the files that every term does, and that no `-term` does."""
        if len(text) > LONGEST_QUERY:
            raise TimbraryError(f"A query can have at most {LONGEST_QUERY:,} characters.")
        known = {folded(name) for name in (BUILT_IN, *taxonomies.names(db))}
        wanted: list[str] = []
        unwanted: list[str] = []
        conditions: list[str] = []
        parameters: dict[str, object] = {}
        for place, term in enumerate(dict.fromkeys(text.split())):
            is_negated = term.startswith("-")
            taxonomy, _, node = term.removeprefix("-").partition(":")
            if node and folded(taxonomy) in known:
                sounds = classifying.members(db, taxonomy, node)
                parameters[f"sounds{place}"] = json.dumps(sounds.tolist())
                among = f"IN (SELECT value FROM json_each(:sounds{place}))"
                conditions.append(f"+files.sound {'NOT' if is_negated else ''} {among}")
            elif words := expression(term):
                (unwanted if is_negated else wanted).append(words)
        source, order = "files", "folders.path, files.name"
        if wanted:
            source = "words JOIN files ON files.id = words.rowid"
            conditions.append("words MATCH :wanted")
            order = f"bm25(words, 10, 1), {order}"  # a word in the name counts most
        if unwanted:
            conditions.append("files.id NOT IN (SELECT rowid FROM words(:unwanted))")
        parameters |= {"wanted": " AND ".join(wanted), "unwanted": " OR ".join(unwanted)}
        return cls(
            f"""{source} JOIN folders ON folders.id = files.folder
                JOIN sounds ON sounds.id = files.sound
                WHERE {" AND ".join(conditions) or ("0" if text.strip() else "1")}""",
            order,
            parameters,
        )

    def files(self, db: Database, n: int | None) -> list[FileRow]:
        """The best first."""
        rows = db.execute(
            f"""SELECT files.sound, folders.path, files.name, duration, offline FROM {self.source}
                ORDER BY {self.order} LIMIT :n""",
            self.parameters | {"n": -1 if n is None else n},
        )
        return [
            FileRow(sound, join_path(folder, name), duration, bool(offline))
            for sound, folder, name, duration, offline in rows
        ]

    def ids(self, db: Database, online: bool = False) -> tuple[set[int], Integers]:
        """Of the files that match, and of their sounds."""
        query = f"SELECT files.id, files.sound FROM {self.source}" + " AND NOT offline" * online
        rows = dict(db.execute(query, self.parameters))
        return set(rows), np.fromiter(rows.values(), int)
