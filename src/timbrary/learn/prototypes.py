"""The default model: which class's direction does a sound take, on the discriminant axes?

On recordings from elsewhere, the marks of a class are fainter than in its examples, so the sound
falls short of every centre. Distances would then favour whichever class lies nearest the middle;
directions do not.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from timbrary.arrays import Floats, Integers, Labels, by_blocks, squared_distances
from timbrary.learn.inertia import Inertia
from timbrary.learn.kinds import find_kinds
from timbrary.learn.model import log_softmax
from timbrary.learn.scaling import Scaler, with_sizes

DEFAULT_SHRINKAGE = 0.4
_LIFT = 0.3  # of the centres' radius; gives a class in the very middle a direction of its own
_TRUST = 2.65  # the least log loss on recordings outside the benchmarks' corpora


@dataclass(frozen=True)
class Bearings:
    """The directions of some centres, seen from their middle."""

    weights: Floats  # (axes, centres)
    offsets: Floats
    radius: float

    @classmethod
    def of(cls, centres: Floats, covariance: Floats) -> Self:
        directions = np.linalg.solve(covariance, centres.T)
        squares = np.einsum("ka,ak->k", centres, directions)
        lift = _LIFT**2 * squares.mean()
        lengths = np.sqrt(squares + lift).clip(1e-12)
        return cls(directions / lengths, lift / lengths, float(np.sqrt(squares.mean())))

    def log_odds(self, points: Floats, strangeness: Floats) -> Floats:
        """As for Gaussians whose variance, 1 in the examples, grows with a sound's strangeness."""
        variances = 1 + self.radius**2 * strangeness[:, None] / _TRUST
        return np.asarray((points @ self.weights + self.offsets) * (self.radius / variances))


@dataclass(frozen=True)
class Prototypes:
    classes: Labels
    scaler: Scaler
    middle: Floats
    axes: Floats  # (features, axes); along them, the covariance inside the kinds is the identity
    centres: Floats  # (kinds, features)
    first_kinds: Integers  # of each class
    of_classes: Bearings
    of_kinds: Bearings

    @classmethod
    def fit(cls, X: Floats, y: Labels, shrinkage: float = DEFAULT_SHRINKAGE) -> Self:
        classes, members = np.unique(y, return_inverse=True)
        scaler = Scaler.fit(X)
        scores = by_blocks(lambda rows: scaler.soften(rows).astype(np.float32, copy=False), X)
        kinds, owners = find_kinds(scores, members)
        inertia = Inertia.of(scores, kinds, with_sizes)
        axes, counts = inertia.axes(None, shrinkage), inertia.counts[:, None]
        firsts = owners.searchsorted(np.arange(len(classes)))
        means = np.add.reduceat(inertia.means * counts, firsts) / np.add.reduceat(counts, firsts)
        middle = means.mean(axis=0)
        of_classes, of_kinds = (means - middle) @ axes, (inertia.means - middle) @ axes
        # Inside a whole class, the gaps between its kinds are variance too.
        gaps, identity = (of_kinds - of_classes[owners]) * np.sqrt(counts), np.eye(axes.shape[1])
        wider = identity + (1 - shrinkage) * gaps.T @ gaps / (len(X) - len(owners) + 1)
        bearings = Bearings.of(of_classes, wider), Bearings.of(of_kinds, identity)
        return cls(classes, scaler, middle, axes, inertia.means, firsts, *bearings)

    def points(self, X: Floats) -> Floats:
        return by_blocks(lambda rows: self._place(with_sizes(self.scaler.soften(rows))), X)

    def log_probabilities(self, X: Floats) -> Floats:
        return by_blocks(self._log_probabilities, X)

    def _place(self, features: Floats) -> Floats:
        return features @ self.axes.astype(features.dtype) - self.middle @ self.axes

    def _log_probabilities(self, X: Floats) -> Floats:
        """The classes as wholes and their best kinds have an equal say."""
        features = with_sizes(self.scaler.soften(X))
        varying = max(1, 2 * np.count_nonzero(self.scaler.gains))
        strangeness = squared_distances(features, self.centres).min(axis=1) / varying
        points = self._place(features)
        kinds = self.of_kinds.log_odds(points, strangeness)
        best = np.maximum.reduceat(kinds, self.first_kinds, axis=1)
        return log_softmax((self.of_classes.log_odds(points, strangeness) + best) / 2)
