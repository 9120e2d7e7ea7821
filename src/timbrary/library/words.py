"""Search by the words in paths."""

import os
import re
import unicodedata
from functools import lru_cache

from timbrary.audio.files import is_within
from timbrary.errors import TimbraryError
from timbrary.library.results import Match
from timbrary.library.store import Database, join_path

LONGEST_QUERY = 1000

_RUN = re.compile(r"\d+|[^\W\d_]+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_ACCENT = re.compile("[\u0300-\u036f]")


def index_words(db: Database, file: int, path: str) -> None:
    folder, name = os.path.split(path)
    row = (file, _indexed(name), _folder_words(folder))
    db.execute("INSERT INTO words (rowid, name, folder) VALUES (?, ?, ?)", row)


def search(db: Database, query: str, n: int | None) -> list[Match]:
    """Files with a word that starts with each term, and none that starts with a `-term`."""
    if len(query) > LONGEST_QUERY:
        raise TimbraryError(f"A query can have at most {LONGEST_QUERY:,} characters.")
    terms = [(term.startswith("-"), _expression(term)) for term in query.split()]
    wanted = " AND ".join(found for is_negated, found in terms if found and not is_negated)
    unwanted = " OR ".join(found for is_negated, found in terms if found and is_negated)
    if terms and not (wanted or unwanted):
        return []
    source, conditions, order = "files", ["1"], "folders.path, files.name"
    if wanted:
        source = "words JOIN files ON files.id = words.rowid"
        conditions.append("words MATCH :wanted")
        order = f"bm25(words, 10, 1), {order}"  # a word in the name counts most
    if unwanted:
        conditions.append("files.id NOT IN (SELECT rowid FROM words(:unwanted))")
    rows = db.execute(
        f"""SELECT folders.path, files.name, duration, offline FROM {source}
            JOIN folders ON folders.id = files.folder JOIN sounds ON sounds.id = files.sound
            WHERE {" AND ".join(conditions)} ORDER BY {order} LIMIT :n""",
        {"wanted": wanted, "unwanted": unwanted, "n": -1 if n is None else n},
    )
    return [Match(join_path(folder, name), span, bool(away)) for folder, name, span, away in rows]


def _expression(term: str) -> str:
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
