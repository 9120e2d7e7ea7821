"""Discriminant analysis: Peeters and Rodet's inertia matrices, and the eigenvectors of T⁻¹B."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from timbrary.arrays import Floats, Integers, blocks

MAX_AXES = 8


@dataclass(frozen=True)
class Inertia:
    counts: Integers  # (classes,)
    means: Floats  # (classes, columns)
    total: Floats  # T, their equation 1

    @classmethod
    def of(cls, X: Floats, members: Integers, scale: Callable[[Floats], Floats]) -> Self:
        """Of `scale(X)`, which is never held whole. `members` numbers the classes from 0."""
        counts, order = np.bincount(members), members.argsort(kind="stable")
        sums, products = np.zeros((len(counts), X.shape[1])), np.zeros((X.shape[1],) * 2)
        for rows in blocks(len(X)):
            scores = scale(X[order[rows]])
            present, starts = np.unique(members[order[rows]], return_index=True)
            sums[present] += [run.sum(axis=0) for run in np.split(scores, starts[1:])]
            products += scores.T @ scores
        mean = sums.sum(axis=0) / len(X)
        return cls(counts, sums / counts[:, None], products / len(X) - np.outer(mean, mean))

    @property
    def offsets(self) -> Floats:
        """A row for each class, weighted so that B, their equation 2, is `offsets.T @ offsets`."""
        shares = self.counts / self.counts.sum()
        return np.asarray((self.means - shares @ self.means) * np.sqrt(shares)[:, None])

    @property
    def ratios(self) -> Floats:
        """The share of each column's variance that lies between classes."""
        return np.asarray(np.square(self.offsets).sum(axis=0) / self.total.diagonal().clip(1e-12))

    def within(self, shrinkage: float) -> Floats:
        """The pooled covariance of the classes, pulled towards the identity.

        One imagined example of unit variance keeps it invertible, even with collinear columns or
        with one real example a class.
        """
        examples, offsets, identity = self.counts.sum(), self.offsets, np.eye(len(self.total))
        scatter = examples * (self.total - offsets.T @ offsets)
        covariance = (scatter + identity) / (examples - len(self.counts) + 1)
        typical = np.trace(covariance) / len(covariance)
        return np.asarray((1 - shrinkage) * covariance + shrinkage * typical * identity)

    def axes(self, most: int | None, shrinkage: float) -> Floats:
        """The discriminant axes as columns, best first, along which `within` is the identity.

        As T = W + B, the eigenvectors of T⁻¹B are those of W⁻¹B, and it is W that is regularised.
        """
        offsets = self.offsets
        if len(offsets) > offsets.shape[1]:  # the same B from fewer rows
            offsets = np.linalg.qr(offsets).R
        directions = np.linalg.solve(self.within(shrinkage), offsets.T)
        powers, mixes = np.linalg.eigh(offsets @ directions)
        kept = np.flatnonzero(powers > 1e-10 * max(1.0, powers[-1]))[::-1][:most]
        return signed(directions @ (mixes[:, kept] / np.sqrt(powers[kept])))


def signed(axes: Floats) -> Floats:
    """Make each axis's largest weight positive, since an eigenvector's sign is arbitrary."""
    return np.asarray(axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])]))
