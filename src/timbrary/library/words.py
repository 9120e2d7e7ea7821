"""The words in paths, as they are indexed and as they are asked for."""

import os
import re
import unicodedata
from functools import lru_cache

from timbrary.audio.files import is_within
from timbrary.library.store import Database

_RUN = re.compile(r"\d+|[^\W\d_]+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_ACCENT = re.compile("[\u0300-\u036f]")


def index_words(db: Database, file: int, path: str) -> None:
    folder, name = os.path.split(path)
    row = (file, _indexed(name), _folder_words(folder))
    db.execute("INSERT INTO words (rowid, name, folder) VALUES (?, ?, ?)", row)


def expression(term: str) -> str:
    """FTS5 syntax for a term. Only letters and digits get through, so none of it is an operator."""
    runs = _runs(term)
    return "(" + " AND ".join(f'"{run.casefold()}"*' for run in runs) + ")" if runs else ""


def _runs(text: str) -> list[str]:
    """Runs of letters or digits, the same however their accents were stored."""
    plain = _ACCENT.sub("", unicodedata.normalize("NFKD", text))
    return _RUN.findall(unicodedata.normalize("NFC", plain))


def _indexed(text: str) -> str:
    """Each run, and each of its tails from a hump: "OpenHiHat" is also "HiHat" and "Hat"."""
    words = []
    for run in _runs(text):
        words += [run, *(run[hump.start() :] for hump in _HUMP.finditer(run))]
    return " ".join(words).casefold()


@lru_cache(maxsize=1)
def _folder_words(folder: str) -> str:
    """Without the home folder, or a user called Tom would have nothing but toms."""
    home = os.path.realpath(os.path.expanduser("~"))
    return _indexed(folder.removeprefix(home) if is_within(folder, home) else folder)
