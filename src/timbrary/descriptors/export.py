"""Write descriptions as JSON Lines, CSV or Parquet, a few at a time.

A table has a row for each file, or for each frame. Its text columns are absolute paths and
Timbrary's own sentences, so no cell can start a formula in a spreadsheet.
"""

import csv
import json
import math
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from timbrary.arrays import Floats
from timbrary.atomic import replacing
from timbrary.descriptors.catalogue import Selection, descriptor_names
from timbrary.descriptors.describing import Description
from timbrary.descriptors.engine import track_names
from timbrary.errors import TimbraryError

_ROWS_AT_ONCE = 4096

_Row = tuple[str, Floats, str | None, str | None]  # path, numbers, warnings and error


def record(found: Description) -> dict[str, Any]:
    """A description as JSON can hold it, with null for what could not be measured."""
    if found.values is None:
        return {"path": found.path, "error": found.error}
    values = dict(zip(found.descriptors, _nullable(found.values), strict=True))
    fields = {"path": found.path, "descriptors": values, "warnings": list(found.warnings)}
    if found.frames:
        fields["frames"] = {name: _nullable(curve) for name, curve in found.frames.items()}
    return fields


def write(
    descriptions: Iterable[Description], path: Path, selection: Selection, frames: bool
) -> None:
    """The file's extension chooses the format."""
    columns = ["time", *track_names(selection)] if frames else descriptor_names(selection)
    with replacing(path) as draft:
        match path.suffix.lower():
            case ".jsonl" | ".ndjson":
                with draft.open("w", encoding="utf-8") as file:
                    file.writelines(json.dumps(record(found)) + "\n" for found in descriptions)
            case ".csv":
                _write_csv(_rows(descriptions, columns), columns, draft)
            case ".parquet":
                _write_parquet(_rows(descriptions, columns), columns, draft)
            case _:
                raise TimbraryError(f"Name the file .csv, .jsonl or .parquet, not {path.name}.")


def _nullable(values: Floats) -> list[float | None]:
    return [value if math.isfinite(value) else None for value in values.tolist()]


def _rows(descriptions: Iterable[Description], columns: list[str]) -> Iterator[_Row]:
    for found in descriptions:
        if found.frames:
            matrix = np.array([found.frames[name] for name in columns]).T
        else:
            matrix = np.full((1, len(columns)), np.nan if found.values is None else found.values)
        path = found.path.encode(errors="backslashreplace").decode()
        for numbers in matrix:
            yield path, numbers, " ".join(found.warnings) or None, found.error


def _write_csv(rows: Iterator[_Row], columns: list[str], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["path", *columns, "warnings", "error"])
        writer.writerows([name, *_nullable(numbers), *notes] for name, numbers, *notes in rows)


def _write_parquet(rows: Iterator[_Row], columns: list[str], path: Path) -> None:
    try:
        import pyarrow as arrow
        from pyarrow import parquet
    except ImportError as error:
        raise TimbraryError("Parquet needs pyarrow; run `pip install pyarrow`.") from error

    numeric = [(name, "float64") for name in columns]
    schema = arrow.schema(
        [("path", "string"), *numeric, ("warnings", "string"), ("error", "string")]
    )
    with path.open("wb") as file, parquet.ParquetWriter(file, schema) as writer:
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            paths, numbers, warnings, errors = zip(*batch, strict=True)
            values = [arrow.array(column, mask=np.isnan(column)) for column in np.array(numbers).T]
            writer.write_table(
                arrow.table([list(paths), *values, list(warnings), list(errors)], schema=schema)
            )
