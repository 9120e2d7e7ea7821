"""Where a network's bases go: k-means at first, then nearest centroid error clustering (NCC)."""

import warnings

import numpy as np

from timbrary.arrays import Floats, Integers, squared_distances
from timbrary.learn.network import Bases

_WIDTH = 2.0  # a spread, in units of its cluster's RMS radius; bases must overlap to interpolate
_ROUND_EXAMPLES = 5  # imagined members that keep a small cluster's ellipsoid nearly round


def k_means(points: Floats, count: int, elliptical: bool, seed: int) -> Bases:
    """At most `count` bases, placed without regard to class."""
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    # With fewer distinct points than clusters, fewer clusters is the right answer.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        found = KMeans(min(count, len(points)), n_init=1, random_state=seed).fit_predict(points)
    clusters = [points[found == k] for k in np.unique(found)]
    centres = np.array([cluster.mean(axis=0) for cluster in clusters])
    gaps = squared_distances(centres, centres)
    np.fill_diagonal(gaps, np.inf)
    # A cluster of one or of twins has no radius, so it reaches halfway to the next centre.
    floors = np.sqrt(gaps.min(axis=1).clip(1e-6, points.shape[1]))[:, None] / 2
    spreads = np.array([_spread(cluster, elliptical) for cluster in clusters])
    return Bases(centres, np.maximum(spreads, floors))


def spawn(
    mothers: Bases,
    errors: Floats,
    classes: Integers,
    *,
    alpha: float,
    reach: float,
    drop_lone: bool,
    room: int,
) -> Bases:
    """Steps i to v of NCC: children for the misclassified points `errors`, of true `classes`.

    If there are more than `room`, those with the most members are kept.
    """
    centres, spreads = mothers.centres, mothers.spreads
    distances = squared_distances(errors, centres)
    is_left = np.ones(len(errors), bool)
    children = []
    for seed in distances.min(axis=1).argsort(kind="stable"):  # i, and v
        if not is_left[seed]:
            continue
        inherited = spreads[distances[seed].argmin()]  # ii
        kin = np.flatnonzero(is_left & (classes == classes[seed]))
        offsets = (errors[kin] - errors[seed]) / (reach * inherited)
        members = kin[np.square(offsets).sum(axis=1) <= 1]  # iii: equation 5
        is_left[members] = False
        if len(members) > 1 or not drop_lone:  # iv: equations 6 and 7
            spread = np.maximum(_spread(errors[members], len(inherited) > 1), alpha * inherited)
            children.append((len(members), errors[members].mean(axis=0), spread))
    kept = sorted(children, key=lambda child: -child[0])[:room]
    return Bases(
        np.reshape([centre for _, centre, _ in kept], (-1, centres.shape[1])),
        np.reshape([spread for _, _, spread in kept], (-1, spreads.shape[1])),
    )


def _spread(members: Floats, elliptical: bool) -> Floats:
    """A round cluster gets the same spread either way."""
    variances = members.var(axis=0)
    squares = np.array([variances.sum()])
    if elliptical:
        trust = len(members) / (len(members) + _ROUND_EXAMPLES)
        squares = trust * len(variances) * variances + (1 - trust) * squares
    return np.asarray(_WIDTH * np.sqrt(squares))
