"""A space in which Euclidean distance means unlikeness, learned without labels."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from timbrary.arrays import Floats, by_blocks
from timbrary.learn.inertia import signed
from timbrary.learn.scaling import Scaler

DEFAULT_DIMENSIONS = 128
_SOFT_LIMIT = 1.0
_WHITENING = 0.15  # 0 would leave the few widest axes to decide, and 0.5 would let in all the noise
_LIFT = 0.3  # of the sounds' usual length


@dataclass(frozen=True)
class Space:
    """Principal axes, partly whitened, then a sphere: sounds are alike if they differ from the
    average in the same way, however strongly. The last axis lifts them off the sphere's centre.
    """

    scaler: Scaler
    axes: Floats
    offsets: Floats

    @classmethod
    def fit(cls, X: Floats, dimensions: int = DEFAULT_DIMENSIONS) -> Self:
        scaler = Scaler.fit(X)
        scores = scaler.soften(X, _SOFT_LIMIT)
        middle = scores.mean(axis=0, dtype=float)
        scores = scores - middle
        variances, axes = np.linalg.eigh(scores.T @ scores / len(X))
        kept = slice(-1, -1 - max(1, min(dimensions, len(X)) - 1), -1)
        variances = variances[kept].clip(1e-3 * variances[-1] + 1e-12)
        axes = signed(axes[:, kept]) * variances**-_WHITENING
        lift = _LIFT * np.sqrt(np.sum(variances ** (1 - 2 * _WHITENING)))
        return cls(scaler, np.c_[axes, np.zeros(len(axes))], np.r_[-middle @ axes, lift])

    def apply(self, X: Floats) -> Floats:
        return by_blocks(self._points, X)

    def _points(self, X: Floats) -> Floats:
        points = self.scaler.soften(X, _SOFT_LIMIT) @ self.axes.astype(X.dtype)
        points += self.offsets
        return np.asarray(points / np.linalg.norm(points, axis=1, keepdims=True))
