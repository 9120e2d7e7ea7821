"""What every fitted model offers."""

from typing import Protocol

import numpy as np

from timbrary.arrays import Floats, Labels


class Model(Protocol):
    @property
    def classes(self) -> Labels: ...

    def points(self, X: Floats) -> Floats:
        """Each row in a space whose axes are what tells the classes apart."""

    def log_probabilities(self, X: Floats) -> Floats:
        """A row for each row of `X`, with a column for each of `classes`."""


def log_softmax(scores: Floats) -> Floats:
    """Shift each row of logarithms so that its probabilities sum to 1."""
    scores = scores - scores.max(axis=1, keepdims=True)
    return np.asarray(scores - np.log(np.exp(scores).sum(axis=1, keepdims=True)))
