"""The similarity space as a transformer."""

from typing import Self

from numpy.typing import ArrayLike
from sklearn.base import ClassNamePrefixFeaturesOutMixin, TransformerMixin

from timbrary.arrays import Floats
from timbrary.learn.estimators.base import Estimator
from timbrary.learn.similarity import DEFAULT_DIMENSIONS, fit_space


class SimilaritySpace(ClassNamePrefixFeaturesOutMixin, TransformerMixin, Estimator):
    """Maps descriptors to the vectors that `similar` ranks by Euclidean distance.

    Parameters
    ----------
    dimensions : the most principal axes to keep
    """

    def __init__(self, dimensions: int = DEFAULT_DIMENSIONS) -> None:
        self.dimensions = dimensions

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        self._check_counts("dimensions")
        self.projection_ = fit_space(self._checked(X), self.dimensions)
        return self

    def transform(self, X: ArrayLike) -> Floats:
        matrix = self._checked(X, reset=False)
        return self.projection_.apply(matrix)

    @property
    def _n_features_out(self) -> int:
        return int(self.projection_.axes.shape[1])
