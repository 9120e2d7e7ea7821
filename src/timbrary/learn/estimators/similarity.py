"""The similarity space as a transformer."""

from typing import Self

from numpy.typing import ArrayLike
from sklearn.base import ClassNamePrefixFeaturesOutMixin, TransformerMixin

from timbrary.arrays import Floats
from timbrary.learn.estimators.base import Estimator
from timbrary.learn.similarity import DEFAULT_DIMENSIONS, Space


class SimilaritySpace(ClassNamePrefixFeaturesOutMixin, TransformerMixin, Estimator):
    """Maps descriptors to the vectors that `similar` ranks by Euclidean distance.

    Parameters
    ----------
    dimensions : the most that a vector has; at least 2
    """

    def __init__(self, dimensions: int = DEFAULT_DIMENSIONS) -> None:
        self.dimensions = dimensions

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        self._check_counts("dimensions", least=2)
        self.space_ = Space.fit(self._checked(X), self.dimensions)
        return self

    def transform(self, X: ArrayLike) -> Floats:
        matrix = self._checked(X, reset=False)
        return self.space_.apply(matrix)

    @property
    def _n_features_out(self) -> int:
        return int(self.space_.axes.shape[1])
