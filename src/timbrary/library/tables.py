"""Read a CSV file of sounds and their classes, as spreadsheets save it."""

import csv
import os
from collections.abc import Iterator, Sequence

from timbrary.audio.files import absolute
from timbrary.errors import TimbraryError
from timbrary.library.names import folded
from timbrary.sheets import unguarded

_ALIASES = {"path": ("path", "file", "filename"), "label": ("label", "class")}
_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 50


def read_table(
    path: str, needed: Sequence[str], optional: Sequence[str]
) -> Iterator[tuple[int, list[str]]]:
    """Each row's line number, and its cells in the columns named. An absent column is empty."""
    if not os.path.isfile(path):  # reading a pipe or a device might never end
        raise TimbraryError(f"{path} is not a regular file.")
    try:
        with open(path, encoding="utf-8-sig") as table:
            lines = table.readlines()
    except UnicodeDecodeError as error:
        raise TimbraryError(f"{path} is not UTF-8 text; save it as CSV UTF-8.") from error
    header_line, separator, headings = _find_header(lines, needed, path)
    columns = [_column(headings, name, path) for name in (*needed, *optional)]
    for line, cells in _rows(lines, header_line, separator, path):
        if any(cells[len(headings) :]):
            raise TimbraryError(
                f"Line {line} of {path} has more cells than the header; put quotes around any "
                "name that holds the separator."
            )
        cells += [""] * len(headings)
        yield line, ["" if column is None else cells[column] for column in columns]


def _find_header(lines: list[str], needed: Sequence[str], path: str) -> tuple[int, str, list[str]]:
    """Its line number, separator and headings: the first split that names the columns needed."""
    nearest: list[str] = []
    for number, line in enumerate(lines[:_ROWS_ABOVE_HEADER], 1):
        for separator in _SEPARATORS:
            cells = next(
                csv.reader(
                    [line[: csv.field_size_limit()]], delimiter=separator, skipinitialspace=True
                )
            )
            headings = [folded(cell.strip()) for cell in cells]
            found = [_heading(headings, name) for name in needed]
            if all(found):
                return number, separator, headings
            if any(found):
                nearest = max(nearest, headings, key=len)
    wanted = " and ".join(f'"{name}"' for name in needed)
    has = f"; it has {', '.join(filter(None, nearest))}" if nearest else ""
    raise TimbraryError(f"{path} needs a header row with the columns {wanted}{has}.")


def _rows(
    lines: list[str], after: int, separator: str, path: str
) -> Iterator[tuple[int, list[str]]]:
    # Strictly, or a quote left open would swallow the rest of the table.
    rows = csv.reader(lines[after:], delimiter=separator, skipinitialspace=True, strict=True)
    line = after + 1
    try:
        for row in rows:
            yield line, [unguarded(cell.strip()) for cell in row]
            line = after + rows.line_num + 1
    except csv.Error as error:
        raise TimbraryError(f"Line {line} of {path} has a stray quote ({error}).") from error


def _heading(headings: list[str], name: str) -> str | None:
    spellings = _ALIASES.get(folded(name), [folded(name)])
    return next((spelling for spelling in spellings if spelling in headings), None)


def _column(headings: list[str], name: str, path: str) -> int | None:
    if (heading := _heading(headings, name)) is None:
        return None
    if headings.count(heading) > 1:
        raise TimbraryError(f'{path} has more than one column called "{heading}".')
    return headings.index(heading)


def locate(file: str, folder: str) -> str:
    """Relative to the table. Backslashes are separators, unless a file really has them."""
    if "\0" in file:
        raise TimbraryError("A path in the table holds a NUL character; save it as CSV UTF-8.")
    literal = os.path.join(folder, os.path.expanduser(file))
    return absolute(
        literal
        if os.path.exists(literal)
        else os.path.join(folder, os.path.expanduser(file.replace("\\", "/")))
    )
