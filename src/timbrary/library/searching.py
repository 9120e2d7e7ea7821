"""Which files match a query, and in what order.

Each term becomes a table by the ids of files, folders or sounds, which is then looked up for every
file at once. A table's last place is empty, and stands for any id that is newer than the table.
"""

from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from timbrary.arrays import Flags, Floats, Integers
from timbrary.audio.files import absolute
from timbrary.descriptors import character
from timbrary.descriptors.catalogue import ALL
from timbrary.errors import TimbraryError
from timbrary.library import derived, folders, index, models, taxonomies
from timbrary.library.membership import IS_UNKNOWN, Membership, membership
from timbrary.library.names import BUILT_IN, folded, is_at_or_below
from timbrary.library.query import Term, hint, parse
from timbrary.library.ranges import parse_range
from timbrary.library.roster import Roster, roster
from timbrary.library.store import Database
from timbrary.library.words import Word, indexed

# What a word earns for a file, by where it is found.
_TYPED_IN_NAME, _LABEL, _FORM_IN_NAME, _TEXT = 9, 7, 5, 4
_FOLDER, _PREDICTION, _CHARACTER = 3, 2, 1
_SHORTEST_TRAIT = 4
_STATES = (*character.TRAITS, "offline")
_words_of = lru_cache(maxsize=8192)(indexed)


class Found(NamedTuple):
    everything: Roster
    places: Integers  # of the files that match
    ranks: NDArray[Any]  # for each of those; the lowest comes first

    def best(self, n: int | None = None) -> Roster:
        """Files that rank alike come in the order of their paths."""
        places, ranks = self.places, self.ranks
        if n is not None and n < len(ranks):
            last = np.partition(ranks, n - 1)[n - 1]
            kept = np.r_[np.flatnonzero(ranks < last), np.flatnonzero(ranks == last)[:n]]
            places, ranks = places[kept], ranks[kept]
        return self.everything.take(places[ranks.argsort(kind="stable")[:n]])

    def unordered(self) -> Roster:
        is_all = len(self.places) == len(self.everything.files)
        return self.everything if is_all else self.everything.take(self.places)


def find(db: Database, query: str) -> Found:
    """The files that every term matches, and that no `-term` does."""
    terms, search = parse(query), _Search(db)
    for term in terms:
        try:
            search.apply(term)
        except TimbraryError as error:
            raise term.mistake(error) from None
    if terms and not search.seen:  # nothing but punctuation
        search.keep(np.zeros(len(search.places), bool))
    return Found(search.everything, search.places, search.ranks())


class _Search:
    """Narrows the library down, a term at a time."""

    def __init__(self, db: Database) -> None:
        self._db, self.everything = db, roster(db)
        self._rows, self.places = self.everything, np.arange(len(self.everything.files))
        self._scores = np.zeros(len(self.places), np.int32)
        self._order: tuple[str, int] | None = None
        self.seen: set[object] = set()

    def apply(self, term: Term) -> None:
        words = () if term.key else tuple(Word.each_in(term.value, term.is_quoted))
        meaning = (term.key, words or term.value, term.is_negated)
        if meaning in self.seen or not (term.key or words):
            return
        self.seen.add(meaning)
        if term.key:
            self.keep(self._filter(term.key, term.value, term.is_negated) != term.is_negated)
        elif term.is_negated:
            self.keep(~np.all([self._score(word, _trait(term.value)) for word in words], axis=0))
        else:
            for word in words:
                scores = self._score(word, _trait(term.value))
                self._scores += scores
                self.keep(scores > 0)

    def keep(self, matches: Flags) -> None:
        if not matches.all():
            kept = np.flatnonzero(matches)
            self.places, self._scores = self.places.take(kept), self._scores.take(kept)
            self._rows = self._rows.take(kept)

    def ranks(self) -> NDArray[Any]:
        if self._order is None:
            return -self._scores
        name, direction = self._order
        return np.fmin(direction * self._values(name), np.inf)  # what was not measured comes last

    def _score(self, word: Word, trait: str | None) -> Integers:
        """0 for a file that lacks the word. A quoted word has no starts, and is only text."""
        rows, scores = self._rows, np.zeros(len(self.places), np.uint8)
        if not len(scores):
            return scores
        by_name = index.NAMES.worths(self._db, word, _FORM_IN_NAME, _TYPED_IN_NAME)
        scores += look_up(by_name, rows.files)
        scores += look_up(index.TEXTS.worths(self._db, word, _TEXT, _TEXT), rows.files)
        scores += look_up(index.FOLDERS.worths(self._db, word, _FOLDER, _FOLDER), rows.folders)
        if not word.starts:
            return scores
        by_class = np.zeros_like(scores)
        for names, first_label, codes in self._memberships:
            earned = np.array([word.is_in(_words_of(name)) for name in names], np.uint8)
            earned[:first_label] *= _PREDICTION
            earned[first_label:] *= _LABEL
            if earned.any():
                np.maximum(by_class, earned.take(look_up(codes, rows.sounds)), out=by_class)
        if trait:
            scores += _CHARACTER * self._is(trait).view(np.uint8)
        return scores + by_class

    def _filter(self, key: str, value: str, is_negated: bool) -> Flags:
        taxonomy = self._taxonomies.get(folded(key))
        is_reserved = folded(key) in ("is", "in", "sort") or _descriptor(key) is not None
        if taxonomy:
            try:
                return self._in_class(taxonomy, value)
            except TimbraryError:
                if not is_reserved:  # a taxonomy may well be called "pitch"
                    raise
        match folded(key):
            case "is":
                return self._is(folded(value))
            case "in":
                return self._in_folder(value)
            case "sort":
                if self._order or is_negated:
                    raise TimbraryError("give one order, as in sort:duration or sort:-duration.")
                self._order = _named(value.removeprefix("-")), -1 if value.startswith("-") else 1
                return np.ones(len(self.places), bool)
        if (name := _descriptor(key)) is None:
            known = [*self._taxonomies.values(), "is", "in", "sort", *_short_names()]
            ending = hint(key, known, "; put it in quotes to search for it as words.")
            raise TimbraryError(f"there is no taxonomy or descriptor {key}{ending}")
        least, most = parse_range(value, ALL[name].unit)
        values = self._values(name)
        return (values >= least) & (values <= most)

    def _values(self, name: str) -> Floats:
        return look_up(derived.descriptor(name).by_id(self._db), self._rows.sounds)

    def _is(self, state: str) -> Flags:
        if state not in _STATES:
            ending = hint(state, _STATES, f"; choose from {', '.join(_STATES)}.")
            raise TimbraryError(f"a sound cannot be {state or 'nothing'}{ending}")
        if state == "offline":
            return self._rows.offline
        bits = look_up(derived.CHARACTER.by_id(self._db), self._rows.sounds)
        return character.has(bits, state)

    def _in_folder(self, path: str) -> Flags:
        below = {}
        with suppress(ValueError):  # no path can hold a NUL, or half a character
            below = folders.below(self._db, absolute(path)) if path else {}
        if not below:
            raise TimbraryError("the library has no such folder.")
        return np.isin(self._rows.folders, list(below.values()), kind="table")

    def _in_class(self, taxonomy: str, node: str) -> Flags:
        is_trained = models.is_trained(self._db, taxonomy)
        trained = models.load(self._db, taxonomy) if is_trained else None
        names, _, codes = membership(self._db, taxonomy, trained)
        matching = np.array([is_at_or_below(name, node) for name in names])
        if folded(node) == "unknown":
            matching[IS_UNKNOWN] = True
        if not matching.any():
            steps = {step for name in names for step in name.split("/") if step}
            raise TimbraryError(f"{taxonomy} has no class {node}".rstrip() + hint(node, steps))
        return matching.take(look_up(codes, self._rows.sounds))

    @cached_property
    def _taxonomies(self) -> dict[str, str]:
        return {folded(name): name for name in (BUILT_IN, *taxonomies.names(self._db))}

    @cached_property
    def _memberships(self) -> list[Membership]:
        db = self._db
        return [membership(db, n, models.current(db, n)) for n in self._taxonomies.values()]


def look_up(table: NDArray[Any], ids: Integers) -> NDArray[Any]:
    return table.take(ids, mode="clip")


def _trait(text: str) -> str | None:
    """The kind or character that a term names. A shorter start would match most of a library."""
    start = folded(text).replace("-", "").removesuffix("s")
    is_named = len(start) >= _SHORTEST_TRAIT
    named = (t for t in character.TRAITS if is_named and t.replace("-", "").startswith(start))
    return next(named, None)


def _descriptor(name: str) -> str | None:
    """A track's name alone stands for its mean, and "centroid" for "spectral_centroid"."""
    spellings = product(("", "spectral_"), [folded(name)], ("", ".mean"))
    return next((full for full in map("".join, spellings) if full in ALL), None)


def _short_names() -> list[str]:
    return [name.removesuffix(".mean") for name in ALL]


def _named(name: str) -> str:
    if (full := _descriptor(name)) is None:
        raise TimbraryError(f"there is no descriptor {name}".rstrip() + hint(name, _short_names()))
    return full
