"""Turn the names of folders into labels. "Kicks" counts as one name, whichever pack it is in."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np

from timbrary.library import labels
from timbrary.library.browsing.facets import MOST_FOLDERS, Facet
from timbrary.library.browsing.listing import Listing
from timbrary.library.browsing.tree import folder_tree
from timbrary.library.labelling import label_sounds
from timbrary.library.names import class_path, folded
from timbrary.library.results import Change
from timbrary.library.store import transaction


def folder_names(listing: Listing) -> list[Facet]:
    """The names with most of the view's files somewhere below them."""
    counts = Counter(listing.shown.unordered().folders.tolist())
    files, spellings = Counter[str](), dict[str, str]()
    for folder, names in _routes(listing):
        for name in {spellings.setdefault(folded(name), name) for name in names}:
            files[name] += counts[folder]
    return [Facet(*each) for each in (+files).most_common(MOST_FOLDERS)]


def seed(listing: Listing, classes: Mapping[str, str]) -> Change:
    """Give each of the view's files the class of its innermost folder that has one.

    A person's labels stay, and audio that lies under two classes gets neither.
    """
    wanted = {folded(name): class_path(label) for name, label in classes.items()}
    by_folder = {
        folder: wanted[folded(name)]
        for folder, names in _routes(listing)
        for name in names
        if folded(name) in wanted
    }
    rows, claims = listing.shown.unordered(), dict[int, str | None]()
    for folder, sound in zip(rows.folders.tolist(), rows.sounds.tolist(), strict=True):
        if (label := by_folder.get(folder)) and claims.setdefault(sound, label) != label:
            claims[sound] = None
    db, taxonomy = listing.db, listing.view.taxonomy
    with transaction(db):
        own = labels.of_sounds(db, taxonomy, np.fromiter(claims, int))
        new = {sound: label for sound, label in claims.items() if label and sound not in own}
        return label_sounds(db, taxonomy, "label by folder names", new)


def _routes(listing: Listing) -> Iterator[tuple[int, list[str]]]:
    """Each folder's id, with the names that lead to it from the scanned folder, that included."""
    tree = folder_tree(listing.db)
    for top in tree.tops:
        span, above = tree.span(top), len(os.path.dirname(top))
        for path, folder in zip(tree.paths[span], tree.ids[span].tolist(), strict=True):
            yield folder, [name for name in path[above:].split(os.sep) if name.strip()]
