"""Write search results as a table or a playlist, or have them placed in folders."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from timbrary import sheets
from timbrary.arrays import Integers
from timbrary.atomic import check_new, creating
from timbrary.descriptors.catalogue import descriptor_names
from timbrary.descriptors.sets import Selection
from timbrary.descriptors.subsets import for_models, parent_set
from timbrary.errors import TimbraryError
from timbrary.library import copying
from timbrary.library.copying import Export
from timbrary.library.derived import vectors
from timbrary.library.matches import FileRow, in_blocks, present
from timbrary.library.results import Problem
from timbrary.library.store import Database

_TABLES, _PLAYLISTS = (".csv", ".parquet"), (".m3u", ".m3u8")
_OTHER_LISTS = (".json", ".jsonl", ".tsv", ".txt", ".xls", ".xlsx", ".pls")
_TEXTS = ("path", "label", "kind", "note", "character", "description")


@dataclass(frozen=True)
class Request:
    path: str
    taxonomy: str
    link: bool
    descriptors: Selection | None
    dry_run: bool

    def __post_init__(self) -> None:
        if self.is_to(_OTHER_LISTS):  # or a folder of that name would fill with copies
            raise TimbraryError(f"Name a folder, or a .csv, .parquet or .m3u, not {self.path}.")
        if self.link and self.is_to(_TABLES + _PLAYLISTS):
            raise TimbraryError("Links can only go in a folder.")
        if self.descriptors and not self.is_to(_TABLES):
            raise TimbraryError("Descriptors can only go in a .csv or .parquet file.")
        if self.descriptors and parent_set(self.descriptors) != "all":
            raise TimbraryError(f"The set {self.descriptors} is not stored; use `describe`.")

    def is_to(self, suffixes: tuple[str, ...]) -> bool:
        return self.path.lower().endswith(suffixes) and not os.path.isdir(self.path)


def export(db: Database, files: Integers, request: Request) -> Export:
    if not len(files):
        raise TimbraryError("Nothing matches, so there is nothing to export.")
    path, blocks = request.path, in_blocks(db, files)
    if not request.is_to(_TABLES + _PLAYLISTS):
        matches = (match for rows in blocks for match in present(db, rows, request.taxonomy))
        return copying.place(matches, path, request.link, request.dry_run)
    if request.dry_run:
        check_new(path)
        return Export(path, len(files), 0, [], [])
    if request.is_to(_PLAYLISTS):
        return _write_playlist(blocks, path)
    return _write_table(db, blocks, request)


def _write_table(db: Database, blocks: Iterable[list[FileRow]], request: Request) -> Export:
    path, descriptors = request.path, request.descriptors
    names, count = descriptor_names(descriptors) if descriptors else [], 0

    def batches() -> Iterator[sheets.Batch]:
        nonlocal count
        for rows in blocks:
            matches, count = present(db, rows, request.taxonomy), count + len(rows)
            batch: sheets.Batch = {name: [getattr(m, name) for m in matches] for name in _TEXTS}
            batch["character"] = [" ".join(match.character) for match in matches]
            for name in ("confidence", "duration"):
                batch[name] = np.array([getattr(match, name) for match in matches], float)
            if descriptors:
                values = vectors(db, np.array([row.sound for row in rows]))
                batch |= dict(zip(names, for_models(values, descriptors).T, strict=True))
            yield batch

    columns = list(dict.fromkeys([*_TEXTS, "confidence", "duration", *names]))
    with creating(path) as draft:
        if path.lower().endswith(".csv"):
            sheets.write_csv(draft, columns, batches(), for_spreadsheets=True)
        else:
            sheets.write_parquet(draft, columns, _TEXTS, batches())
    return Export(path, count, 0, [], [])


def _write_playlist(blocks: Iterable[list[FileRow]], path: str) -> Export:
    count, failures = 0, []
    with creating(path) as draft, draft.open("wb") as playlist:
        playlist.write(b"#EXTM3U\n")
        for row in (row for rows in blocks for row in rows):
            if row.path.splitlines() != [row.path]:
                failures.append(Problem(row.path, "A playlist cannot hold a line break."))
                continue
            lines = f"#EXTINF:{row.duration:.0f},{Path(row.path).stem}\n{row.path}\n"
            playlist.write(os.fsencode(lines))
            count += 1
    return Export(path, count, 0, [], failures)
