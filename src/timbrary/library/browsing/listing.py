"""Work out which files a view holds."""

from functools import cached_property, reduce

import numpy as np

from timbrary.arrays import Flags, Floats, Integers
from timbrary.descriptors import character
from timbrary.errors import TimbraryError
from timbrary.library import derived, models, neighbours, spaces, upkeep
from timbrary.library.browsing import ordering
from timbrary.library.browsing.tree import folder_tree
from timbrary.library.browsing.view import MOST_SIMILAR, View
from timbrary.library.membership import IS_UNKNOWN, Membership, membership
from timbrary.library.searching import Found, find, look_up
from timbrary.library.store import Database


class Listing:
    """The query's matches, narrowed by each facet in turn and then by likeness."""

    def __init__(self, db: Database, view: View) -> None:
        self.db, self.view = db, view
        self.trained = models.current(db, view.taxonomy)
        self._found = find(db, view.query)
        if view.only is not None:
            self._found = _in_order(self._found, np.array(view.only, int))
        self.matches = self._found.unordered()
        self.distances: dict[int, float] = {}  # by file, once `shown` has gone by likeness

    @cached_property
    def membership(self) -> Membership:
        return membership(self.db, self.view.taxonomy, self.trained)

    @cached_property
    def codes(self) -> Integers:
        """The class of each match."""
        return look_up(self.membership.codes, self.matches.sounds)

    @cached_property
    def bits(self) -> Floats:
        """The character of each match."""
        return look_up(derived.CHARACTER.by_id(self.db), self.matches.sounds)

    def codes_from(self, source: str) -> Flags:
        codes, first_label = np.arange(len(self.membership.names)), self.membership.first_label
        is_labelled, is_unknown = codes >= first_label, codes <= IS_UNKNOWN
        sources = {"labelled": is_labelled, "predicted": ~is_labelled & ~is_unknown}
        return sources.get(source, is_unknown)

    def passing(self, but_for: str = "") -> Integers | slice:
        """Which of the matches every facet lets through, or all facets but one."""
        masks = [mask for facet, mask in self._masks if facet != but_for]
        return np.flatnonzero(reduce(np.logical_and, masks)) if masks else slice(None)

    @cached_property
    def pool(self) -> Found:
        everything, places, ranks = self._found
        kept = self.passing()
        return Found(everything, places[kept], ranks[kept])

    @cached_property
    def shown(self) -> Found:
        if (like := self.view.like) is None or (space := self.space(self.view.by)) is None:
            return self.pool
        rows, distances = neighbours.nearest_files(
            self.db, space, *like, MOST_SIMILAR, self.pool.unordered()
        )
        self.distances = dict(zip((row.file for row in rows), distances, strict=True))
        return _in_order(self.pool, np.fromiter(self.distances, int))

    @cached_property
    def ordered(self) -> Found:
        if self.view.sort is None:
            return self.shown
        ranks = ordering.ranks(self, self.shown.unordered(), self.view.sort)
        return self.shown._replace(ranks=ranks)

    def space(self, by: str | None) -> derived.Derived | None:
        if by != "taxonomy":
            return spaces.similarity(self.db, by, upkeep.is_pending(self.db))
        return spaces.discriminant(self.model())

    def model(self) -> models.Trained:
        if not (self.trained and self.trained.is_stored):
            raise TimbraryError(
                f"{self.view.taxonomy} has no model of the whole library; label some sounds."
            )
        return self.trained

    @cached_property
    def _masks(self) -> list[tuple[str, Flags]]:
        view, masks = self.view, []
        if view.label is not None:
            is_below = [f"{name}/".startswith(f"{view.label}/") for name in self.membership.names]
            masks.append(("label", np.take(is_below, self.codes)))
        if view.source is not None:
            masks.append(("source", self.codes_from(view.source).take(self.codes)))
        if view.folder is not None:
            is_inside = folder_tree(self.db).inside(view.folder)
            masks.append(("folder", look_up(is_inside, self.matches.folders)))
        for trait in set(view.traits):
            masks.append(("traits", character.has(self.bits, trait)))
        return masks


def _in_order(found: Found, files: Integers) -> Found:
    """Those of `files` that were found, ranked by their places there."""
    candidates = found.unordered().files
    kept = np.flatnonzero(np.isin(candidates, files))
    distinct, firsts = np.unique(files, return_index=True)
    return Found(
        found.everything, found.places[kept], firsts[distinct.searchsorted(candidates[kept])]
    )
