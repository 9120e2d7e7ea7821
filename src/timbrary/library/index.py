"""Which files and folders have a word: a sorted vocabulary for each chunk, with the ids of each.

SQLite's FTS5 hands ids over one by one, which took ten times as long for a common word.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from timbrary.arrays import Integers
from timbrary.audio.files import is_within
from timbrary.library import cache
from timbrary.library.store import Database
from timbrary.library.words import WORDS_VERSION, Word, indexed

_WORD_BYTES = 31  # the rest of a longer word is not told apart
_KEY = f"S{_WORD_BYTES + 1}"
_TYPES = (_KEY, "<i4", "<i4")


class _Postings(NamedTuple):
    vocabulary: NDArray[np.bytes_]
    starts: Integers  # in `ids`, of each word and of the end
    ids: Integers


class Index(NamedTuple):
    name: str
    source: str  # of its revisions
    texts: Callable[[Database, int, int], Iterable[tuple[int, str]]]  # of a span of ids

    def worths(self, db: Database, word: Word, any_form: int, as_typed: int) -> Integers:
        """A table by ids: what each earns for having the word, or 0. Its last place is 0."""
        wholes, starts = ([text.encode()[:_WORD_BYTES] for text in texts] for texts in word)
        spans = [(start, start + b"\xff") for start in starts]
        spans += [(whole, whole + b"\x01") for whole in reversed(wholes)]
        bounds, worths = np.array(spans, _KEY), [*[any_form] * (len(spans) - 1), as_typed]
        revisions = cache.revisions(db, self.source)
        last = revisions[-1][0] if revisions else -1
        table = np.zeros((last + 1) * cache.IDS[self.source] + 1, np.uint8)
        for number, revision in revisions:
            vocabulary, offsets, ids = self.postings(db, number, revision)
            if len(ids):
                ranges = offsets[vocabulary.searchsorted(bounds)].tolist()
                for (start, stop), worth in zip(ranges, worths, strict=True):
                    if start < stop:
                        table[ids[start:stop]] = worth
        return table

    def postings(self, db: Database, number: int, revision: int) -> _Postings:
        version = f"{WORDS_VERSION} {revision}"

        def fetch() -> _Postings:
            compute = partial(self._invert, db, number)
            return _Postings(*cache.fetch(db, self.name, number, version, _TYPES, compute))

        return db.memory.get((self.name, number), version, fetch)

    def _invert(self, db: Database, number: int) -> _Postings:
        size, found = cache.IDS[self.source], defaultdict(list)
        for row, text in self.texts(db, number * size, (number + 1) * size):
            for word in indexed(text):
                found[word].append(row)
        ordered = sorted((word.encode()[:_WORD_BYTES], rows) for word, rows in found.items())
        return _Postings(
            np.array([word for word, _ in ordered], _KEY),
            np.cumsum([0, *(len(rows) for _, rows in ordered)]),
            np.fromiter(chain.from_iterable(rows for _, rows in ordered), int),
        )


def _names(db: Database, *span: int) -> Iterable[tuple[int, str]]:
    rows = db.execute("SELECT id, name FROM files WHERE id >= ? AND id < ?", span)
    return ((file, os.fsdecode(name)) for file, name in rows)


def _texts(db: Database, *span: int) -> Iterable[tuple[int, str]]:
    return db.execute("SELECT file, text FROM texts WHERE file >= ? AND file < ?", span)


def _folders(db: Database, *span: int) -> Iterable[tuple[int, str]]:
    """Without the home folder, or a user called Tom would have nothing but toms."""
    home = os.path.realpath(os.path.expanduser("~"))
    for folder, stored in db.execute("SELECT id, path FROM folders WHERE id >= ? AND id < ?", span):
        path = os.fsdecode(stored)
        yield folder, path.removeprefix(home) if is_within(path, home) else path


NAMES = Index("words in names", "names", _names)
TEXTS = Index("words in texts", "names", _texts)
FOLDERS = Index("words in folders", "files", _folders)


def refresh(db: Database) -> None:
    for index in (NAMES, TEXTS, FOLDERS):
        for number, revision in cache.revisions(db, index.source):
            index.postings(db, number, revision)
