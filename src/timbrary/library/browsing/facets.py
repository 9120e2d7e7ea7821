"""How many files each choice in the sidebar would show, given the choices in its other parts."""

import os
from collections import Counter
from dataclasses import dataclass

import numpy as np

from timbrary.audio.files import is_within
from timbrary.descriptors import character
from timbrary.library.browsing.listing import Listing
from timbrary.library.browsing.ordering import natural
from timbrary.library.browsing.tree import folder_tree
from timbrary.library.browsing.view import SOURCES

MOST_FOLDERS = 300


@dataclass(frozen=True)
class Facet:
    value: str
    files: int


@dataclass(frozen=True)
class Facets:
    classes: list[Facet]  # every node of the taxonomy, each before those below it
    sources: list[Facet]
    trail: list[Facet]  # the folders that lead to the chosen one, and that one
    folders: list[Facet]  # those in it that have matches; the fullest, if there are too many
    traits: list[Facet]


def facets(listing: Listing) -> Facets:
    names = listing.membership.names
    by_code = np.bincount(listing.codes[listing.passing("label")], minlength=len(names))
    nodes: Counter[tuple[str, ...]] = Counter()
    for name, files in zip(names, by_code.tolist(), strict=True):
        steps = name.split("/") if name else []
        for depth in range(len(steps)):
            nodes[tuple(steps[: depth + 1])] += files
    in_order = sorted(nodes, key=lambda steps: [(natural(step), step) for step in steps])
    by_code = np.bincount(listing.codes[listing.passing("source")], minlength=len(names))
    bits, files = np.unique(listing.bits[listing.passing()], return_counts=True)
    return Facets(
        [Facet("/".join(steps), nodes[steps]) for steps in in_order],
        [Facet(source, int(by_code @ listing.codes_from(source))) for source in SOURCES],
        *_folders(listing),
        [Facet(trait, int(files @ character.has(bits, trait))) for trait in character.TRAITS],
    )


def _folders(listing: Listing) -> tuple[list[Facet], list[Facet]]:
    tree, chosen = folder_tree(listing.db), listing.view.folder
    by_id = np.bincount(
        listing.matches.folders[listing.passing("folder")], minlength=tree.ids.max(initial=0) + 1
    )
    running = np.r_[0, by_id[tree.ids].cumsum()].tolist()

    def counted(path: str) -> Facet:
        span = tree.span(path)
        return Facet(path, running[span.stop] - running[span.start])

    if chosen is None and len(tree.tops) == 1:  # a lone folder is no choice, but those in it are
        chosen = tree.tops[0]
    trail, step = list[str](), chosen
    while step and step not in trail and any(is_within(step, top) for top in tree.tops):
        trail, step = [step, *trail], os.path.dirname(step)
    inside = map(counted, tree.children(chosen) if chosen else tree.tops)
    fullest = sorted((each for each in inside if each.files), key=lambda each: -each.files)
    by_name = sorted(fullest[:MOST_FOLDERS], key=lambda each: natural(os.path.basename(each.value)))
    return list(map(counted, trail)), by_name
