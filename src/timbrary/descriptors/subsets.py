"""Take a selection's columns from rows of a larger set, so that stored sounds need no analysis."""

import numpy as np

from timbrary.arrays import Floats, by_blocks
from timbrary.descriptors.catalogue import select
from timbrary.descriptors.sets import Selection
from timbrary.descriptors.timbre import to_timbre


def parent_set(selection: Selection) -> str:
    """The set whose rows hold a selection. Only "park" needs an analysis of its own."""
    return "park" if selection == "park" else "all"


def in_units(parent: Floats, selection: Selection) -> Floats:
    """The selection's columns as people read them: in physical units, even for "timbre"."""
    places = {name: place for place, name in enumerate(select(parent_set(selection)))}
    return np.take(parent, [places[name] for name in select(selection)], axis=1)


def for_models(parent: Floats, selection: Selection) -> Floats:
    """The selection's columns as `DescriptorExtractor` gives them."""
    return by_blocks(to_timbre, parent) if selection == "timbre" else in_units(parent, selection)
