"""Find the kinds inside a class, such as the 808 and the acoustic kicks among kicks.

As in nearest centroid error clustering, a child is spawned at the members that lie nearer to
another class's centroid than to their own. Mother and child then settle by k-means.
"""

import numpy as np

from timbrary.arrays import Flags, Floats, Integers, group_means, squared_distances
from timbrary.learn.splits import sample_rows

_MOST_ROWS = 4096
_ROUNDS = 2  # so a class has at most four kinds
_SETTLING_STEPS = 4
_FEWEST, _LEAST_SHARE = 2, 0.1
_LEAST_GAP = 0.9  # squared distance between two kinds, over the variance inside them


def find_kinds(points: Floats, members: Integers) -> tuple[Integers, Integers]:
    """Each point's kind, and the class that owns each kind, in the order of the classes."""
    sample = sample_rows(members, _MOST_ROWS)
    centres, owners = _spawn(points[sample], members[sample])
    kinds = owners.searchsorted(members)
    for divided in np.flatnonzero(np.bincount(owners) > 1):
        rows = np.flatnonzero(members == divided)
        kinds[rows] += squared_distances(points[rows], centres[owners == divided]).argmin(axis=1)
    used, kinds = np.unique(kinds, return_inverse=True)
    return kinds, owners[used]


def _spawn(points: Floats, members: Integers) -> tuple[Floats, Integers]:
    kinds, owners = members.copy(), np.arange(members.max() + 1)
    centres = group_means(points, kinds)
    for _ in range(_ROUNDS):
        is_wrong = owners[_nearest_others(points, kinds, centres)] != members
        mothers = len(owners)
        for mother in np.unique(kinds[is_wrong]):
            rows = np.flatnonzero(kinds == mother)
            is_child = _settle(points[rows], is_wrong[rows])
            if is_child.any():
                kinds[rows[is_child]], owners = len(owners), np.append(owners, owners[mother])
        if len(owners) == mothers:
            break
        centres = group_means(points, kinds)
    order = owners.argsort(kind="stable")
    return centres[order], owners[order]


def _nearest_others(points: Floats, kinds: Integers, centres: Floats) -> Integers:
    """Each point's nearest centre, had the point been left out of its own."""
    counts, squares = np.bincount(kinds), squared_distances(points, centres)
    squares[np.arange(len(points)), kinds] *= np.square(counts / np.maximum(counts - 1, 1))[kinds]
    # A centre of few members is further from everything, by its own error.
    return np.asarray((squares * (counts / (counts + 1))).argmin(axis=1))


def _settle(points: Floats, is_child: Flags) -> Flags:
    """The child's members after k-means; none unless it stands well apart from its mother."""
    fewest, nobody = max(_FEWEST, _LEAST_SHARE * len(points)), np.zeros_like(is_child)
    total = points.sum(axis=0)
    for step in range(_SETTLING_STEPS + 1):
        size = int(is_child.sum())
        if not 0 < size < len(points):
            return nobody
        child = is_child @ points / size
        mother = (total - size * child) / (len(points) - size)
        moved = points @ (child - mother) > (child + mother) @ (child - mother) / 2
        if step == _SETTLING_STEPS or (moved == is_child).all():
            break
        is_child = moved
    rest = len(points) - size
    if min(size, rest) < fewest:
        return nobody
    scatter = np.vdot(points, points) - size * child @ child - rest * mother @ mother
    variance = scatter / (len(points) - 2)
    gap = np.square(child - mother).sum() - variance * (1 / size + 1 / rest)
    return is_child if gap > _LEAST_GAP * variance else nobody
