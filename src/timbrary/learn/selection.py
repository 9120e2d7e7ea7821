"""Three ways to choose the columns that tell classes apart."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from timbrary.arrays import Floats, Integers, Labels, blocks
from timbrary.learn.gaussians import Gaussians
from timbrary.learn.inertia import MAX_AXES, Inertia
from timbrary.learn.scaling import Scaler

THRESHOLD = 0.2
COUNT = 20
BETA = 0.4  # a little below Battiti's 0.5 to 1, at which the late picks favour noise
BINS = 5
_BINNED_SPAN = 2.0  # standard deviations to each side; the outer bins also take what lies beyond
_COPY = 0.8  # the share of its entropy that a column must have in common with a chosen one
_USED_UP = 1e-8  # of a z-score's variance


class Choice(NamedTuple):
    columns: Integers  # best first
    merits: Floats  # what each scored when it was chosen


def by_discriminant_weight(
    X: Floats,
    y: Labels,
    threshold: float = THRESHOLD,
    max_axes: int | None = MAX_AXES,
    box_cox: bool = True,
) -> Choice:
    """The columns that weigh more than `threshold` of the heaviest, on any discriminant axis."""
    weights = np.abs(scaled_inertia(X, y, box_cox).axes(max_axes, shrinkage=0))
    shares = (weights / weights.max(axis=0)).max(axis=1, initial=0)
    order = np.argsort(-shares, kind="stable")[: max(1, np.count_nonzero(shares > threshold))]
    return Choice(order, shares[order])


def by_inertia_ratio(X: Floats, y: Labels, count: int = COUNT, box_cox: bool = True) -> Choice:
    """Peeters' IRMFSP: take the column with the largest B / T, and project it out of the rest.

    Projecting the columns changes T and B as one step of Gaussian elimination does, so the rows
    are read only once.
    """
    inertia = scaled_inertia(X, y, box_cox)
    total, offsets = inertia.total, inertia.offsets
    columns: list[int] = []
    ratios = []
    for _ in range(count):
        left = total.diagonal()
        if columns and left.max() <= _USED_UP:
            break
        merits = np.square(offsets).sum(axis=0) / np.maximum(left, _USED_UP)
        best = int(np.where(left > _USED_UP, merits, -1).argmax())
        columns.append(best)
        ratios.append(merits[best])
        slopes = total[best] / max(left[best], _USED_UP)
        offsets = offsets - np.outer(offsets[:, best], slopes)
        total = total - np.outer(total[best], slopes)
    return Choice(np.array(columns), np.array(ratios))


def by_mutual_information(
    X: Floats,
    y: Labels,
    count: int = COUNT,
    beta: float = BETA,
    bins: int = BINS,
    box_cox: bool = True,
) -> Choice:
    """Battiti's MIFS: take the column D with the largest I(C; D) - β Σ I(D; chosen), in bits."""
    scores = Scaler.fit(X, box_cox).apply(X)
    scores += _BINNED_SPAN
    scores *= bins / (2 * _BINNED_SPAN)
    binned = np.clip(scores, 0, bins - 1, out=scores).astype(np.int16)
    merits = mutual_information(binned, np.unique(y, return_inverse=True)[1])
    entropies, is_copy = _entropies(binned, bins), np.zeros(len(merits), bool)
    columns, gains = [], []
    for _ in range(min(count, len(merits))):
        # Copies go last. With β below 1 one could win, as could a constant, which repeats nothing.
        best = int(np.lexsort((-merits, is_copy, np.isinf(merits)))[0])
        columns.append(best)
        gains.append(merits[best])
        shared = mutual_information(binned, binned[:, best])
        is_copy |= shared >= _COPY * entropies - 1e-12
        merits -= beta * shared
        merits[best] = -np.inf
    return Choice(np.array(columns), np.array(gains))


def mutual_information(table: Integers, other: Integers) -> Floats:
    """Peeters and Rodet's equation 3, between each column and `other`. Both hold codes from 0."""
    shape = (int(other.max()) + 1, table.shape[1], int(table.max()) + 1)
    counts, starts = np.zeros(np.prod(shape), int), np.arange(shape[1]) * shape[2]
    for rows in blocks(len(table)):
        cells = table[rows] + starts
        cells += other[rows, None].astype(int) * (shape[1] * shape[2])
        counts += np.bincount(cells.ravel(), minlength=len(counts))
    joint = counts.reshape(shape) / len(table)
    independent = joint.sum(axis=0, keepdims=True) * joint.sum(axis=2, keepdims=True)
    ratios = np.divide(joint, independent, out=np.ones(shape), where=joint > 0)
    return np.asarray((joint * np.log2(ratios)).sum(axis=(0, 2)))


def _entropies(table: Integers, codes: int) -> Floats:
    shares = np.array([np.mean(table == code, axis=0) for code in range(codes)])
    return np.asarray(-(shares * np.log2(np.where(shares, shares, 1))).sum(axis=0))


def scaled_inertia(X: Floats, y: Labels, box_cox: bool = True) -> Inertia:
    return Inertia.of(X, np.unique(y, return_inverse=True)[1], Scaler.fit(X, box_cox).apply)


@dataclass(frozen=True)
class Selected:
    """Peeters and Rodet's whole chain: a choice of columns, then Gaussians on those."""

    columns: Integers
    gaussians: Gaussians

    @classmethod
    def fit(cls, X: Floats, y: Labels, columns: Integers, shrinkage: float = 0.0) -> Self:
        return cls(columns, Gaussians.fit(X[:, columns], y, shrinkage=shrinkage))

    @property
    def classes(self) -> Labels:
        return self.gaussians.classes

    def points(self, X: Floats) -> Floats:
        return self.gaussians.points(X[:, self.columns])

    def log_probabilities(self, X: Floats) -> Floats:
        return self.gaussians.log_probabilities(X[:, self.columns])
