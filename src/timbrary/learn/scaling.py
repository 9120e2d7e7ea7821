"""Put columns of any unit on one scale."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from timbrary.arrays import Floats

_LIMIT = 3.0  # standard deviations, so that no one wild descriptor decides
_CONSTANT = 1e-6  # a column that varies by less than this share of its size holds only rounding


@dataclass(frozen=True)
class Scaler:
    """Clipped z-scores. A missing value counts as the mean, and a constant column as 0."""

    means: Floats
    gains: Floats

    @classmethod
    def fit(cls, X: Floats) -> Self:
        is_known = ~np.isnan(X)
        counts = np.maximum(is_known.sum(axis=0), 1)
        means = X.sum(axis=0, where=is_known, dtype=float) / counts
        deviations = np.sqrt(np.square(X - means).sum(axis=0, where=is_known) / counts)
        varies = deviations > _CONSTANT * np.abs(means)
        return cls(means, np.divide(1, deviations, out=np.zeros_like(means), where=varies))

    def apply(self, X: Floats) -> Floats:
        scores = np.clip((X - self.means) * self.gains, -_LIMIT, _LIMIT)
        scores[np.isnan(scores)] = 0
        return scores


@dataclass(frozen=True)
class Projection:
    """Scales columns, then projects them on some axes."""

    scaler: Scaler
    axes: Floats  # (columns, dimensions)

    def apply(self, X: Floats) -> Floats:
        return self.scaler.apply(X) @ self.axes
