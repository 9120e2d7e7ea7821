"""Read which files belong to which classes, from a folder per class or from a CSV file."""

import csv
import os
from collections.abc import Iterator

from timbrary.audio.files import PathLike, absolute, walk
from timbrary.errors import TimbraryError
from timbrary.library.names import class_path
from timbrary.library.results import Problem

_PATH_HEADINGS = ("path", "file", "filename")
_CLASS_HEADINGS = ("label", "class")
_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 50

Examples = list[tuple[str, str]]  # a path and its class


def read_examples(source: PathLike) -> tuple[Examples, list[Problem]]:
    """The examples, and whatever had to be left out."""
    path = absolute(source)
    if not os.path.exists(path):
        raise TimbraryError(f"There is no file or folder {path}.")
    return _from_folders(path) if os.path.isdir(path) else _from_table(path)


def _from_folders(root: str) -> tuple[Examples, list[Problem]]:
    examples, problems = [], []
    for listing in walk(root):
        if listing.error:
            problems.append(Problem(listing.folder, listing.error))
        for sound in listing.sounds:
            if listing.route:
                examples.append((sound.path, class_path("/".join(listing.route))))
            else:
                problems.append(Problem(sound.path, "It is not inside a class's folder."))
    if not examples:
        raise TimbraryError(f"Give {root} a folder for each class, with that class's sounds in it.")
    return examples, problems


def _from_table(path: str) -> tuple[Examples, list[Problem]]:
    try:
        with open(path, encoding="utf-8-sig") as table:
            lines = table.readlines()
    except UnicodeDecodeError as error:
        raise TimbraryError(f"{path} is not UTF-8 text; save it as CSV UTF-8.") from error
    header_line, separator, headings = _find_header(lines, path)
    file_column = _column(headings, _PATH_HEADINGS, path)
    class_column = _column(headings, _CLASS_HEADINGS, path)

    examples, problems = [], []
    for line, cells in _rows(lines, header_line, separator, path):
        if any(cells[len(headings) :]):
            raise TimbraryError(
                f"Line {line} of {path} has more cells than the header; put quotes around any "
                "name that holds the separator."
            )
        cells += [""] * len(headings)
        file, label = cells[file_column], cells[class_column]
        if file and label.strip("/ "):
            examples.append((_locate(file, os.path.dirname(path)), class_path(label)))
        elif file or label:
            problems.append(Problem(path, f"Line {line} has no {'label' if file else 'path'}."))
    if not examples:
        raise TimbraryError(f"{path} has no row with both a path and a label.")
    return examples, problems


def _find_header(lines: list[str], path: str) -> tuple[int, str, list[str]]:
    """Its line number, separator and headings: the first split that names both columns."""
    for number, line in enumerate(lines[:_ROWS_ABOVE_HEADER], 1):
        for separator in _SEPARATORS:
            cells = next(
                csv.reader(
                    [line[: csv.field_size_limit()]], delimiter=separator, skipinitialspace=True
                )
            )
            headings = [cell.strip().casefold() for cell in cells]
            if set(headings) & set(_PATH_HEADINGS) and set(headings) & set(_CLASS_HEADINGS):
                return number, separator, headings
    raise TimbraryError(f'{path} needs a header row with the columns "path" and "label".')


def _rows(
    lines: list[str], after: int, separator: str, path: str
) -> Iterator[tuple[int, list[str]]]:
    # Strictly, or a quote left open would swallow the rest of the table.
    rows = csv.reader(lines[after:], delimiter=separator, skipinitialspace=True, strict=True)
    line = after + 1
    try:
        for row in rows:
            yield line, [cell.strip() for cell in row]
            line = after + rows.line_num + 1
    except csv.Error as error:
        raise TimbraryError(f"Line {line} of {path} has a stray quote ({error}).") from error


def _column(headings: list[str], names: tuple[str, ...], path: str) -> int:
    name = next(name for name in names if name in headings)
    if headings.count(name) > 1:
        raise TimbraryError(f'{path} has more than one column called "{name}".')
    return headings.index(name)


def _locate(file: str, folder: str) -> str:
    """Relative to the table. Backslashes are separators, unless a file really has them."""
    if "\0" in file:
        raise TimbraryError("A path in the table holds a NUL character; save it as CSV UTF-8.")
    literal = os.path.join(folder, os.path.expanduser(file))
    return absolute(
        literal
        if os.path.exists(literal)
        else os.path.join(folder, os.path.expanduser(file.replace("\\", "/")))
    )
