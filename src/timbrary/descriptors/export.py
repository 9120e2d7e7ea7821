"""Write descriptions as JSON Lines, CSV or Parquet. A table has a row for each file, or frame."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from timbrary.arrays import Floats
from timbrary.atomic import replacing
from timbrary.descriptors.catalogue import descriptor_names
from timbrary.descriptors.describing import Description
from timbrary.descriptors.engine import track_names
from timbrary.descriptors.sets import Selection
from timbrary.errors import TimbraryError
from timbrary.sheets import Batch, nullable, write_csv, write_parquet
from timbrary.streams import batched

_ROWS_AT_ONCE = 4096
_TEXTS = ("path", "warnings", "error")

_Row = tuple[Floats, str, str | None, str | None]  # numbers, and then the texts


def record(found: Description) -> dict[str, Any]:
    """A description as JSON can hold it, with null for what could not be measured."""
    if found.values is None:
        return {"path": found.path, "error": found.error}
    values = dict(zip(found.descriptors, nullable(found.values), strict=True))
    fields = {"path": found.path, "descriptors": values, "warnings": list(found.warnings)}
    if found.frames:
        fields["frames"] = {name: nullable(curve) for name, curve in found.frames.items()}
    return fields


def write(
    descriptions: Iterable[Description], path: Path, selection: Selection, frames: bool
) -> None:
    """The file's extension chooses the format."""
    names = ["time", *track_names(selection)] if frames else descriptor_names(selection)
    columns = [_TEXTS[0], *names, *_TEXTS[1:]]
    with replacing(path) as draft:
        match path.suffix.lower():
            case ".jsonl" | ".ndjson":
                with draft.open("w", encoding="utf-8") as file:
                    file.writelines(json.dumps(record(found)) + "\n" for found in descriptions)
            case ".csv":
                write_csv(draft, columns, _batches(descriptions, names))
            case ".parquet":
                write_parquet(draft, columns, _TEXTS, _batches(descriptions, names))
            case _:
                raise TimbraryError(f"Name the file .csv, .jsonl or .parquet, not {path.name}.")


def _batches(descriptions: Iterable[Description], names: list[str]) -> Iterator[Batch]:
    for batch in batched(_rows(descriptions, names), _ROWS_AT_ONCE):
        numbers, *texts = zip(*batch, strict=True)
        yield dict(zip([*names, *_TEXTS], [*np.array(numbers).T, *texts], strict=True))


def _rows(descriptions: Iterable[Description], names: list[str]) -> Iterator[_Row]:
    for found in descriptions:
        if found.frames:
            matrix = np.array([found.frames[name] for name in names]).T
        else:
            matrix = np.full((1, len(names)), np.nan if found.values is None else found.values)
        for numbers in matrix:
            yield numbers, found.path, " ".join(found.warnings) or None, found.error
