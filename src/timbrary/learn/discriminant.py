"""Peeters and Rodet's model: project on discriminant axes, then give each class a Gaussian.

Here the classes share one covariance, shrunk towards the identity. That needs few examples, and
carries over best to recordings from elsewhere. Classes are equally likely beforehand.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from timbrary.arrays import Floats
from timbrary.learn.scaling import Projection, Scaler

DEFAULT_SHRINKAGE = 0.2


@dataclass(frozen=True)
class Discriminant:
    classes: NDArray[Any]
    projection: Projection  # into a space where each class has unit covariance
    centres: Floats  # (classes, dimensions)

    @classmethod
    def fit(cls, X: Floats, y: NDArray[Any], shrinkage: float = DEFAULT_SHRINKAGE) -> Self:
        classes, members = np.unique(y, return_inverse=True)
        scaler = Scaler.fit(X)
        scores = scaler.apply(X)
        means = np.array([scores[members == k].mean(axis=0) for k in range(len(classes))])
        covariance = _shrunk_covariance(scores - means[members], len(classes), shrinkage)

        # Only the span of the class means discriminates. Solve T⁻¹B within it.
        offsets = means - means.mean(axis=0)
        directions = np.linalg.solve(covariance, offsets.T)
        powers, mixes = np.linalg.eigh(offsets @ directions)
        kept = np.flatnonzero(powers > 1e-10 * max(1.0, powers[-1]))[::-1]
        axes = directions @ (mixes[:, kept] / np.sqrt(powers[kept]))
        return cls(classes, Projection(scaler, axes), means @ axes)

    def probabilities(self, X: Floats) -> Floats:
        """Bayes' rule, with a column for each of `classes`."""
        points = self.projection.apply(X)
        logits = points @ self.centres.T - np.square(self.centres).sum(axis=1) / 2
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _shrunk_covariance(residuals: Floats, classes: int, shrinkage: float) -> Floats:
    """One imagined example of unit variance keeps it defined with one real example a class."""
    examples, columns = residuals.shape
    covariance = (residuals.T @ residuals + np.eye(columns)) / (examples - classes + 1)
    typical = np.trace(covariance) / columns
    return np.asarray((1 - shrinkage) * covariance + shrinkage * typical * np.eye(columns))
