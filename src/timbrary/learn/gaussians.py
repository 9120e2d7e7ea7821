"""Peeters and Rodet's model: project on discriminant axes, then give each class a Gaussian."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from timbrary.arrays import Floats, Integers, Labels
from timbrary.learn.inertia import MAX_AXES, Inertia
from timbrary.learn.model import log_softmax
from timbrary.learn.scaling import Projection, Scaler


@dataclass(frozen=True)
class Gaussians:
    classes: Labels
    projection: Projection  # into a space where the pooled covariance is the identity
    centres: Floats  # (classes, axes)
    covariances: Floats | None  # (classes, axes, axes); None if all have the pooled one
    priors: Floats

    @classmethod
    def fit(
        cls,
        X: Floats,
        y: Labels,
        *,
        max_axes: int | None = MAX_AXES,
        shrinkage: float = 0.0,
        pooling: float = 0.0,
        priors: Floats | None = None,
        box_cox: bool = True,
    ) -> Self:
        classes, members = np.unique(y, return_inverse=True)
        scaler = Scaler.fit(X, box_cox)
        inertia = Inertia.of(X, members, scaler.apply)
        projection = Projection(scaler, inertia.axes(max_axes, shrinkage))
        centres, covariances = inertia.means @ projection.axes, None
        if pooling < 1:
            covariances = _covariances(projection.apply(X) - centres[members], members, pooling)
        priors = np.ones(len(classes)) if priors is None else priors
        return cls(classes, projection, centres, covariances, priors / priors.sum())

    def points(self, X: Floats) -> Floats:
        return self.projection.apply(X)

    def log_probabilities(self, X: Floats) -> Floats:
        """Bayes' rule. Terms that are the same for every class are left out of the densities."""
        points = self.points(X)
        if self.covariances is None:
            densities = points @ self.centres.T - np.square(self.centres).sum(axis=1) / 2
        else:
            densities = np.empty((len(points), len(self.classes)))
            whiteners = np.linalg.inv(np.linalg.cholesky(self.covariances))
            for k, whitener in enumerate(whiteners):
                squares = np.square((points - self.centres[k]) @ whitener.T).sum(axis=1)
                densities[:, k] = np.log(whitener.diagonal()).sum() - squares / 2
        return log_softmax(densities + np.log(self.priors))


def _covariances(residuals: Floats, members: Integers, pooling: float) -> Floats:
    """Each class also has an imagined example for each axis, which have the pooled covariance.

    So a large class has nearly its own covariance, and a class of one has the pooled one.
    """
    axes = residuals.shape[1]
    pooled, covariances = np.eye(axes), []
    for k in range(members.max() + 1):
        own = residuals[members == k]
        covariances.append((own.T @ own + axes * pooled) / (len(own) - 1 + axes))
    return np.asarray((1 - pooling) * np.array(covariances) + pooling * pooled)
