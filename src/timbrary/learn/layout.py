"""Put points on a plane: along their widest axes, or so that neighbours stay neighbours.

The second is t-SNE (van der Maaten and Hinton, 2008) on some landmarks, and every other point goes
beside its nearest landmarks. Nothing is drawn at random.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from timbrary.arrays import Floats, at_most, by_blocks, squared_distances
from timbrary.learn.inertia import signed

_LANDMARKS, _DIMENSIONS = 1000, 32
_NEIGHBOURS = 20  # that a landmark pulls on
_STEPS, _EARLY_STEPS = 160, 50
_EARLY_PULL = 6.0  # draws each cluster together before the details settle
_ANCHORS = 4


@dataclass(frozen=True)
class Axes:
    """The widest directions, scaled so that the first has a standard deviation of 1."""

    weights: Floats
    offsets: Floats

    @classmethod
    def fit(cls, points: Floats, count: int = 2) -> Self:
        middle = points.mean(axis=0, dtype=float)
        variances, axes = np.linalg.eigh((points - middle).T @ (points - middle) / len(points))
        weights = np.zeros((len(middle), count), np.float32)
        widest = signed(axes[:, ::-1][:, :count]) / (variances[-1] ** 0.5 or 1)
        # Rounding errors must not pass for a direction.
        weights[:, : len(middle)] = widest * (variances[::-1][:count] > 1e-9 * variances[-1])
        return cls(weights, (middle @ weights).astype(np.float32))

    def apply(self, points: Floats) -> Floats:
        return points @ self.weights - self.offsets


@dataclass(frozen=True)
class Layout:
    axes: Axes
    landmarks: Floats  # on those axes
    places: Floats
    reaches: Floats  # how far from each place its followers may go

    @classmethod
    def fit(cls, points: Floats) -> Self:
        axes = Axes.fit(points, _DIMENSIONS)
        landmarks = axes.apply(at_most(_LANDMARKS, points))
        places = _embed(landmarks) if len(landmarks) > _ANCHORS else landmarks[:, :2]
        gaps = np.sort(squared_distances(places, places), axis=1)[:, :7][:, -1]
        return cls(axes, landmarks, places, np.sqrt(np.maximum(gaps, np.median(gaps))))

    def apply(self, points: Floats) -> Floats:
        return by_blocks(self._place, self.axes.apply(points))

    def _place(self, points: Floats) -> Floats:
        squares, rows = squared_distances(points, self.landmarks), np.arange(len(points))
        nearest, distances = [], []
        for _ in range(min(_ANCHORS, len(self.landmarks))):  # far quicker than a partition
            nearest.append(squares.argmin(axis=1))
            distances.append(squares[rows, nearest[-1]] + 1e-6)
            squares[rows, nearest[-1]] = np.inf
        home, reach = self.places[nearest[0]], self.reaches[nearest[0], None]
        weights = distances[0] / np.array(distances)
        # Another landmark pulls only as far as the reach, or points would litter the gaps.
        pulls = self.places[np.array(nearest)] - home
        pulls *= reach / np.maximum(np.linalg.norm(pulls, axis=2, keepdims=True), reach + 1e-12)
        drift = (weights[..., None] * pulls).sum(axis=0) / weights.sum(axis=0)[:, None]
        # Its own offset keeps the followers of one landmark apart.
        own = (points - self.landmarks[nearest[0]])[:, :2] / np.sqrt(distances[-1])[:, None]
        return np.asarray(home + drift + reach * own)


def _embed(points: Floats) -> Floats:
    count, neighbours = len(points), min(_NEIGHBOURS, max(2, len(points) // 4))
    squares = squared_distances(points, points)
    np.fill_diagonal(squares, np.inf)
    near = squares.argsort(axis=1)[:, :neighbours]
    gaps = np.take_along_axis(squares, near, axis=1)
    gaps -= gaps[:, :1]
    likeness = np.exp(-2 * gaps / (gaps.mean(axis=1, keepdims=True) + 1e-12))
    likeness /= 2 * count * likeness.sum(axis=1, keepdims=True)
    ones, others = np.repeat(np.arange(count), neighbours), near.ravel()
    ones, others, likeness = np.r_[ones, others], np.r_[others, ones], np.tile(likeness.ravel(), 2)

    places, speed = points[:, :2] / 10, np.zeros((count, 2), np.float32)
    for step in range(_STEPS):
        pull = _EARLY_PULL if step < _EARLY_STEPS else 1
        offsets = np.asarray(places.take(others, axis=0) - places.take(ones, axis=0))
        strengths = pull * likeness / (1 + np.square(offsets) @ np.ones(2, np.float32))
        forces = np.column_stack([np.bincount(ones, strengths * offsets[:, n]) for n in (0, 1)])
        speed = 0.8 * speed + count / pull * (forces + _repulsion(places))
        places = (places + speed).astype(np.float32)
    return np.asarray(places - places.mean(axis=0))


def _repulsion(places: Floats) -> Floats:
    """One product gives 1 + each squared distance, and another sums the forces."""
    lengths, ones = np.square(places).sum(axis=1), np.ones(len(places), np.float32)
    kernel = np.c_[places, lengths + 1, ones] @ np.c_[-2 * places, ones, lengths].T
    np.reciprocal(kernel, out=kernel)
    total = (kernel @ ones).sum() - len(places)
    sums = np.square(kernel, out=kernel) @ np.c_[places, ones]
    return np.asarray((sums[:, 2:] * places - sums[:, :2]) / total)
