"""Write tables as CSV or Parquet, a batch of rows at a time. In a spreadsheet, text stays text."""

import csv
import math
import re
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from timbrary.arrays import Floats
from timbrary.errors import TimbraryError

Batch = dict[str, Floats | Sequence[str | None]]  # by column; NaN and None leave a cell empty

# What a spreadsheet would run as a formula, or rewrite as a number or a date. "808" comes back.
_NOT_TEXT = re.compile(
    r"'*(?:\s*[=+\-@\uff1d\uff0b\uff0d\uff20].*|(?![1-9][0-9]{0,10}\Z)[.(]?[0-9][0-9 .,:/%)e+\-]*)",
    re.DOTALL | re.IGNORECASE,
)


def guarded(text: str) -> str:
    """With an apostrophe in front, if a spreadsheet would not take it for text."""
    return f"'{text}" if _NOT_TEXT.fullmatch(text) else text


def unguarded(cell: str) -> str:
    return cell.removeprefix("'") if _NOT_TEXT.fullmatch(cell) else cell


def nullable(values: Floats) -> list[float | None]:
    return [value if math.isfinite(value) else None for value in values.tolist()]


def write_csv(
    path: Path, columns: list[str], batches: Iterable[Batch], for_spreadsheets: bool = False
) -> None:
    """Excel needs a byte-order mark to read UTF-8, and quotes where it splits at semicolons."""
    with path.open("w", encoding="utf-8-sig" if for_spreadsheets else "utf-8", newline="") as file:
        writer = csv.writer(
            file, quoting=csv.QUOTE_NONNUMERIC if for_spreadsheets else csv.QUOTE_MINIMAL
        )
        writer.writerow(columns)
        for batch in batches:
            cells = (
                nullable(column) if isinstance(column, np.ndarray) else map(_cell, column)
                for column in map(batch.__getitem__, columns)
            )
            writer.writerows(zip(*cells, strict=True))


def write_parquet(
    path: Path, columns: list[str], texts: Container[str], batches: Iterable[Batch]
) -> None:
    try:
        import pyarrow as arrow
        from pyarrow import parquet
    except ImportError as error:
        raise TimbraryError("Parquet needs pyarrow; run `pip install pyarrow`.") from error

    schema = arrow.schema([(name, "string" if name in texts else "float64") for name in columns])
    with path.open("wb") as file, parquet.ParquetWriter(file, schema) as writer:
        for batch in batches:
            arrays = [
                arrow.array(column.astype(float), mask=np.isnan(column))
                if isinstance(column, np.ndarray)
                else list(map(_encodable, column))
                for column in map(batch.__getitem__, columns)
            ]
            writer.write_table(arrow.table(arrays, schema=schema))


@lru_cache(maxsize=4096)  # most columns hold a few words, over and over
def _cell(text: str | None) -> str | None:
    return (text := _encodable(text)) and guarded(text)


def _encodable(text: str | None) -> str | None:
    """A file's name need not be valid UTF-8."""
    return text and text.encode(errors="backslashreplace").decode()
