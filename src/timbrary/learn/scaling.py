"""Put columns of any unit on one scale."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import DTypeLike

from timbrary.arrays import Floats, Integers, at_most, blocks, by_blocks

_LIMIT = 3.0  # standard deviations, so that no one wild descriptor decides
_SOFT_LIMIT = 2.0
_SIZE_WEIGHT = 0.6
_CONSTANT = 1e-6  # a column that varies by less than this share of its size holds only rounding
_POWERS = (1.0, 0.75, 0.5, 0.25, 0.0)
_ROWS_FOR_POWERS = 4096
_TINY = np.finfo(float).tiny


@dataclass(frozen=True)
class BoxCox:
    """Unskews the columns that are never negative, each with the power that is most Gaussian."""

    columns: Integers
    shifts: Floats  # lift a column off zero
    powers: Floats  # 0 stands for the logarithm

    @classmethod
    def fit(cls, X: Floats) -> Self:
        sample = at_most(_ROWS_FOR_POWERS, X)
        means, gains = _means_and_gains(sample)
        lowest = np.fmin.reduce(X, axis=0)
        columns = np.flatnonzero((lowest >= 0) & (gains > 0))
        shifts = np.where(lowest > 0, 0, means / 100)[columns]
        # At a geometric mean of 1, the likeliest power is the one that leaves the least variance.
        logs = np.log(sample[:, columns] + shifts)
        logs -= np.nanmean(logs, axis=0)
        variances = [
            np.nanvar(np.exp(power * logs) / power if power else logs, axis=0) for power in _POWERS
        ]
        powers = np.take(_POWERS, np.argmin(variances, axis=0))
        return cls(columns[powers < 1], shifts[powers < 1], powers[powers < 1])

    def apply(self, X: Floats) -> Floats:
        """Without Box and Cox's offset and divisor, which a z-score would take out again."""
        bent = np.array(X, float)
        logs = np.log(np.maximum(bent[:, self.columns] + self.shifts, _TINY))
        bent[:, self.columns] = np.where(self.powers, np.exp(self.powers * logs), logs)
        return bent


@dataclass(frozen=True)
class Scaler:
    """Clipped z-scores. A missing value counts as the mean, and a constant column as 0."""

    means: Floats
    gains: Floats
    box_cox: BoxCox | None = None

    @classmethod
    def fit(cls, X: Floats, box_cox: bool = False) -> Self:
        if not box_cox:
            return cls(*_means_and_gains(X))
        unskew = BoxCox.fit(X)
        return cls(*_means_and_gains(by_blocks(unskew.apply, X)), unskew)

    def apply(self, X: Floats) -> Floats:
        return by_blocks(self._scores, X)

    def soften(self, X: Floats, limit: float = _SOFT_LIMIT) -> Floats:
        """Z-scores that bend towards a limit instead of being clipped, at the precision of `X`."""
        scores = self._unlimited(X, X.dtype, limit)
        np.tanh(scores, out=scores)
        scores *= limit
        return scores

    def _scores(self, X: Floats) -> Floats:
        scores = self._unlimited(X, float, 1)
        return np.clip(scores, -_LIMIT, _LIMIT, out=scores)

    def _unlimited(self, X: Floats, precision: DTypeLike, unit: float) -> Floats:
        unskewed = self.box_cox.apply(X) if self.box_cox else X
        scores: Floats = np.subtract(unskewed, self.means.astype(precision), dtype=precision)
        scores *= (self.gains / unit).astype(precision)
        np.copyto(scores, 0, where=np.isnan(scores))
        return scores


def with_sizes(scores: Floats) -> Floats:
    """The scores, then their sizes, so that a linear model can ask for a middling value."""
    features = np.empty((len(scores), 2, scores.shape[1]), scores.dtype)
    features[:, 0] = scores
    np.multiply(np.abs(scores), _SIZE_WEIGHT, out=features[:, 1])
    return features.reshape(len(scores), 2 * scores.shape[1])


@dataclass(frozen=True)
class Projection:
    """Scales columns, then projects them on some axes."""

    scaler: Scaler
    axes: Floats  # (columns, dimensions)

    def apply(self, X: Floats) -> Floats:
        return by_blocks(lambda rows: self.scaler.apply(rows) @ self.axes, X)


def _means_and_gains(X: Floats) -> tuple[Floats, Floats]:
    is_known = ~np.isnan(X)
    counts = np.maximum(is_known.sum(axis=0), 1)
    means = X.sum(axis=0, where=is_known, dtype=float) / counts
    squares = np.zeros_like(means)
    for rows in blocks(len(X)):
        offsets = X[rows] - means
        np.copyto(offsets, 0, where=~is_known[rows])
        squares += np.einsum("ij,ij->j", offsets, offsets)
    deviations = np.sqrt(squares / counts)
    varies = deviations > _CONSTANT * np.abs(means)
    return means, np.divide(1, deviations, out=np.zeros_like(means), where=varies)
