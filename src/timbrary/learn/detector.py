"""One class against a sample of the rest of a library, which may well hold more of that class."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from timbrary.arrays import Floats, Labels, at_most, by_blocks
from timbrary.learn.inertia import Inertia
from timbrary.learn.model import log_softmax
from timbrary.learn.scaling import Scaler, with_sizes

REST = ""  # the class of the sounds that have no label; no person's class can have this name
_LEAST_SHRINKAGE = 0.7
_MOST_CHECKED = 64
_LONE_SHARE = 0.55  # of a lone example's own score, which its kin may be expected to reach
_THRESHOLD = 0.62  # of the way from the rest to a typical member, since members are the rarer
_SHARPNESS = 6.0


@dataclass(frozen=True)
class Detector:
    """A matched filter. Its threshold allows for how a few examples overshoot their class."""

    classes: Labels  # REST, then the class
    scaler: Scaler
    weights: Floats  # (features, 1), scaled so that the threshold is at 1
    offset: float

    @classmethod
    def fit(cls, X: Floats, y: Labels) -> Self:
        classes, members = np.unique(y, return_inverse=True)
        scaler = Scaler.fit(X)

        def features(rows: Floats) -> Floats:
            return with_sizes(scaler.soften(rows))

        inertia = Inertia.of(X, members, features)
        rest, count = inertia.means[0], inertia.counts[1]
        examples = features(at_most(_MOST_CHECKED, X[members == 1])) - rest
        shrinkage = max(_LEAST_SHRINKAGE, 1 - (count - 1) / 50)
        directions = inertia.directions(np.vstack([inertia.means[1] - rest, examples]), shrinkage)
        weights, products = directions[:, :1], examples @ directions[:, 1:]
        # What a new member will score: each example on the others' filter, since its own flatters.
        others = ~np.eye(len(examples), dtype=bool)
        expected = products[others].mean() if count > 1 else _LONE_SHARE * products.item()
        own = (inertia.means[1] - rest) @ weights[:, 0]
        threshold = max(_THRESHOLD * expected, 0.1 * own, 1e-12)  # examples may share nothing
        return cls(classes, scaler, weights / threshold, float(-rest @ weights[:, 0] / threshold))

    def points(self, X: Floats) -> Floats:
        weights = self.weights.astype(X.dtype)
        return by_blocks(lambda rows: with_sizes(self.scaler.soften(rows)) @ weights, X)

    def log_probabilities(self, X: Floats) -> Floats:
        odds = _SHARPNESS * (self.points(X) + self.offset - 1)
        return log_softmax(np.hstack([np.zeros_like(odds), odds]))
