"""The library's folders in the order of a tree, so that those below any path are neighbours."""

import os
from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from timbrary.arrays import Flags, Integers
from timbrary.audio.files import is_within
from timbrary.library import cache, folders
from timbrary.library.store import Database


class FolderTree(NamedTuple):
    paths: list[str]  # each ends in a separator
    ids: Integers
    tops: list[str]  # the scanned folders, and others that lie in none of them

    def span(self, path: str) -> slice:
        """The places of a folder and of those below it."""
        prefix = os.path.join(path, "")
        beyond = prefix[:-1] + chr(ord(prefix[-1]) + 1) if prefix else ""
        return slice(bisect_left(self.paths, prefix), bisect_left(self.paths, beyond))

    def inside(self, path: str) -> Flags:
        """A table by folders' ids."""
        table = np.zeros(self.ids.max(initial=0) + 2, bool)
        table[self.ids[self.span(path)]] = True
        return table

    def children(self, path: str) -> list[str]:
        span, prefix, found = self.span(path), os.path.join(path, ""), []
        place = span.start + (self.paths[span.start : span.start + 1] == [prefix])
        while place < span.stop:
            found.append(prefix + self.paths[place][len(prefix) :].partition(os.sep)[0])
            place = self.span(found[-1]).stop
        return found


def folder_tree(db: Database) -> FolderTree:
    def read() -> FolderTree:
        rows = db.execute("SELECT path, id FROM folders")
        ordered = sorted((os.path.join(os.fsdecode(path), ""), folder) for path, folder in rows)
        paths, tops = [path for path, _ in ordered], list[str]()
        for path in sorted([*paths, *(os.path.join(root, "") for root in folders.roots(db))]):
            if not (tops and is_within(path, tops[-1])):
                tops.append(os.path.dirname(path))
        return FolderTree(paths, np.array([folder for _, folder in ordered], int), tops)

    return db.memory.get("folder tree", cache.revisions(db, "files"), read)
