"""A space in which Euclidean distance means unlikeness, learned without labels."""

import numpy as np

from timbrary.arrays import Floats
from timbrary.learn.inertia import signed
from timbrary.learn.scaling import Projection, Scaler

DEFAULT_DIMENSIONS = 64


def fit_space(X: Floats, dimensions: int = DEFAULT_DIMENSIONS) -> Projection:
    """The leading principal axes of the scaled columns."""
    scaler = Scaler.fit(X)
    scores = scaler.apply(X)
    scores -= scores.mean(axis=0)
    _, axes = np.linalg.eigh(scores.T @ scores)
    return Projection(scaler, signed(axes[:, ::-1][:, : min(dimensions, max(1, len(X) - 1))]))
