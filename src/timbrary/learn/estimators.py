"""The models as scikit-learn estimators. They take any numeric matrix, with NaN for gaps."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import (
    BaseEstimator,
    ClassifierMixin,
    ClassNamePrefixFeaturesOutMixin,
    TransformerMixin,
)
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from timbrary.arrays import Floats
from timbrary.learn.discriminant import DEFAULT_SHRINKAGE, Discriminant
from timbrary.learn.similarity import DEFAULT_DIMENSIONS, fit_space


class _Estimator(BaseEstimator):
    def _checked(self, *data: ArrayLike, reset: bool = True) -> Any:
        if not reset:
            check_is_fitted(self)
        return validate_data(self, *data, reset=reset, dtype=float, ensure_all_finite="allow-nan")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


class SoundClassifier(ClassifierMixin, _Estimator):
    """The default model: Gaussian classes with one shrunk covariance, on scaled descriptors.

    Parameters
    ----------
    shrinkage : from 0 to 1; how far the covariance is pulled towards the identity
    """

    def __init__(self, shrinkage: float = DEFAULT_SHRINKAGE) -> None:
        self.shrinkage = shrinkage

    def fit(self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """`groups` marks near twins. This model holds nothing out, so they make no difference."""
        if not 0 <= self.shrinkage <= 1:
            raise ValueError(f"shrinkage must be from 0 to 1, not {self.shrinkage!r}.")
        matrix, labels = self._checked(X, y)
        check_classification_targets(labels)
        self.model_ = Discriminant.fit(matrix, labels, self.shrinkage)
        self.classes_ = self.model_.classes
        return self

    def predict_proba(self, X: ArrayLike) -> Floats:
        matrix = self._checked(X, reset=False)
        return self.model_.probabilities(matrix)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        likeliest = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[likeliest])


class SimilaritySpace(ClassNamePrefixFeaturesOutMixin, TransformerMixin, _Estimator):
    """Maps descriptors to the vectors that `similar` ranks by Euclidean distance.

    Parameters
    ----------
    dimensions : the most principal axes to keep
    """

    def __init__(self, dimensions: int = DEFAULT_DIMENSIONS) -> None:
        self.dimensions = dimensions

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        if self.dimensions < 1:
            raise ValueError(f"dimensions must be at least 1, not {self.dimensions!r}.")
        self.projection_ = fit_space(self._checked(X), self.dimensions)
        return self

    def transform(self, X: ArrayLike) -> Floats:
        matrix = self._checked(X, reset=False)
        return self.projection_.apply(matrix)

    @property
    def _n_features_out(self) -> int:
        return int(self.projection_.axes.shape[1])
