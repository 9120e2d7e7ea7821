"""Discriminant analysis: Peeters and Rodet's inertia matrices, and the eigenvectors of T⁻¹B."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from timbrary.arrays import Floats, Integers, blocks

MAX_AXES = 8
_BLOCK = 96


@dataclass(frozen=True)
class Inertia:
    counts: Integers  # (classes,)
    means: Floats  # (classes, columns)
    total: Floats  # T, their equation 1

    @classmethod
    def of(cls, X: Floats, members: Integers, scale: Callable[[Floats], Floats]) -> Self:
        """Of `scale(X)`, which is never held whole. `members` numbers the classes from 0."""
        counts, order = np.bincount(members), members.argsort(kind="stable")
        probe = scale(X[:1])
        sums, products = np.zeros((len(counts), probe.size)), np.zeros_like(probe.T @ probe)
        for rows in blocks(len(X)):
            scores = scale(X[order[rows]])
            present, starts = np.unique(members[order[rows]], return_index=True)
            sums[present] += [run.sum(axis=0) for run in np.split(scores, starts[1:])]
            products += scores.T @ scores
        mean = (sums.sum(axis=0) / len(X)).astype(products.dtype)
        products /= len(X)
        products -= np.outer(mean, mean)
        return cls(counts, sums / counts[:, None], products)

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
        examples, offsets = int(self.counts.sum()), self.offsets.astype(self.total.dtype)
        freedom = examples - len(self.counts) + 1
        covariance: Floats = self.total - offsets.T @ offsets
        typical = examples * covariance.diagonal().mean() / freedom
        covariance *= (1 - shrinkage) * examples / freedom
        covariance[np.diag_indices_from(covariance)] += 1 / freedom + shrinkage * typical
        return covariance

    def directions(self, offsets: Floats, shrinkage: float) -> Floats:
        """W⁻¹ times each row of `offsets`, as columns."""
        return _solve(self.within(shrinkage), offsets.T.astype(self.total.dtype))

    def axes(self, most: int | None, shrinkage: float) -> Floats:
        """The discriminant axes as columns, best first, along which `within` is the identity.

        As T = W + B, the eigenvectors of T⁻¹B are those of W⁻¹B, and it is W that is regularised.
        """
        offsets = self.offsets
        if len(offsets) > offsets.shape[1]:  # the same B from fewer rows
            offsets = np.linalg.qr(offsets).R
        directions = self.directions(offsets, shrinkage)
        powers, mixes = np.linalg.eigh(offsets @ directions)
        kept = np.flatnonzero(powers > 1e-10 * max(1.0, powers[-1]))[::-1][:most]
        return signed(directions @ (mixes[:, kept] / np.sqrt(powers[kept])))


def _solve(covariance: Floats, targets: Floats) -> Floats:
    """By blocks, since NumPy's own solver works at double precision and takes thrice as long."""
    if len(covariance) <= _BLOCK:
        return np.linalg.solve(covariance, targets)
    head, tail = slice(_BLOCK), slice(_BLOCK, None)
    inverse = np.linalg.inv(covariance[head, head])
    shares = covariance[tail, head] @ inverse
    left = covariance[tail, tail] - shares @ covariance[head, tail]
    rest = _solve(left, targets[tail] - shares @ targets[head])
    return np.vstack([inverse @ targets[head] - shares.T @ rest, rest])


def signed(axes: Floats) -> Floats:
    """Make each axis's largest weight positive, since an eigenvector's sign is arbitrary."""
    return np.asarray(axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])]))
