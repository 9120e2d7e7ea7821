"""Tell when a sound is unlike every class. This works beside any model."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from timbrary.arrays import Flags, Floats, Labels, by_blocks, group_means, squared_distances
from timbrary.learn.scaling import Scaler
from timbrary.learn.splits import sample_rows

_MOST_ROWS = 2048
_FOLDS = 3
_LOOSE_AXES, _LOOSENESS = 32, 4.0
_COST_OF_A_GAP = 4.0  # as for a value at the far end of its scale
# Examples from one library lie closer together than those from the next one will. This much keeps
# nine in ten sounds from new libraries, on recordings outside the benchmarks' corpora.
_LEAST_LIMIT = 0.5


@dataclass(frozen=True)
class Territory:
    scaler: Scaler
    centres: Floats
    loose: Floats  # axes along which the classes vary anyway, so that distance counts for less
    gap_costs: Floats  # a missing value is strange where the examples all have one, as with pitch
    limit: float = np.inf

    @classmethod
    def fit(cls, X: Floats, y: Labels, box_cox: bool = False) -> Self:
        """The limit comes from examples held out, so the fewer there are, the wider it is."""
        rows = sample_rows(y, _MOST_ROWS)
        X, y, folds = X[rows], y[rows], np.arange(len(rows)) % _FOLDS
        whole = cls._around(X, y, box_cox)
        if len(X) < _FOLDS:
            return whole
        held_out = [
            cls._around(X[folds != fold], y[folds != fold], box_cox).distances(X[folds == fold])
            for fold in range(_FOLDS)
        ]
        median, most = np.quantile(np.concatenate(held_out), [0.5, 0.95])
        return replace(whole, limit=float(max(_LEAST_LIMIT, 2 * median, most)))

    @classmethod
    def _around(cls, X: Floats, y: Labels, box_cox: bool) -> Self:
        scaler, members = Scaler.fit(X, box_cox), np.unique(y, return_inverse=True)[1]
        scores = scaler.soften(X)
        centres = group_means(scores, members)
        scores -= centres[members]
        variances, axes = np.linalg.eigh(scores.T @ scores / len(X))
        variances = variances[-_LOOSE_AXES:].clip(0)
        loose = axes[:, -_LOOSE_AXES:] * np.sqrt(variances / (variances + _LOOSENESS))
        return cls(scaler, centres, loose, _COST_OF_A_GAP * (~np.isnan(X)).mean(axis=0) ** 8)

    def distances(self, X: Floats) -> Floats:
        """The mean square of each row's distance from the nearest class."""
        return by_blocks(self._distances, X)

    def holds(self, X: Floats) -> Flags:
        return self.distances(X) <= self.limit

    def _distances(self, X: Floats) -> Floats:
        scores, loose = self.scaler.soften(X), self.loose.astype(X.dtype)
        squares = squared_distances(scores, self.centres)
        squares -= squared_distances(scores @ loose, self.centres @ loose)
        gaps = np.isnan(X).astype(np.float32) @ self.gap_costs.astype(np.float32)
        return np.asarray((squares.min(axis=1) + gaps) / X.shape[1])
