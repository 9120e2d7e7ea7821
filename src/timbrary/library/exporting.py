"""Write search results as a table or a playlist."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from timbrary import sheets
from timbrary.atomic import creating
from timbrary.descriptors.catalogue import Selection, descriptor_names
from timbrary.descriptors.subsets import for_models, parent_set
from timbrary.errors import TimbraryError
from timbrary.library.derived import vectors
from timbrary.library.matches import FileRow, present
from timbrary.library.results import Export, Problem
from timbrary.library.store import Database

TABLES, PLAYLISTS = (".csv", ".parquet"), (".m3u", ".m3u8")
_TEXTS = ("path", "label", "kind", "note", "character", "description")


def write_table(
    db: Database,
    blocks: Iterable[list[FileRow]],
    path: str,
    taxonomy: str,
    descriptors: Selection | None,
) -> Export:
    if descriptors and parent_set(descriptors) != "all":
        raise TimbraryError(f"The library does not store the set {descriptors}; use `describe`.")
    names, count = descriptor_names(descriptors) if descriptors else [], 0

    def batches() -> Iterator[sheets.Batch]:
        nonlocal count
        for rows in blocks:
            matches, count = present(db, rows, taxonomy), count + len(rows)
            batch: sheets.Batch = {name: [getattr(m, name) for m in matches] for name in _TEXTS}
            batch["character"] = [" ".join(match.character) for match in matches]
            for name in ("confidence", "duration", "offline"):
                batch[name] = np.array([getattr(match, name) for match in matches], float)
            if descriptors:
                values = vectors(db, np.array([row.sound for row in rows]))
                batch |= dict(zip(names, for_models(values, descriptors).T, strict=True))
            yield batch

    columns = [
        *_TEXTS[:2],
        "confidence",
        *_TEXTS[2:],
        "offline",
        *dict.fromkeys(["duration", *names]),
    ]
    with creating(path) as draft:
        if path.lower().endswith(".csv"):
            sheets.write_csv(draft, columns, batches(), for_spreadsheets=True)
        else:
            sheets.write_parquet(draft, columns, _TEXTS, batches())
    return Export(path, count, 0, [], [])


def write_playlist(blocks: Iterable[list[FileRow]], path: str) -> Export:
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
