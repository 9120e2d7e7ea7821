"""The checks of data and parameters that all the estimators share."""

import warnings
from math import inf
from numbers import Integral, Real
from typing import Any

from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, check_scalar, validate_data

from timbrary.arrays import Floats, Labels


class Estimator(BaseEstimator):
    def _checked(self, *data: ArrayLike, reset: bool = True) -> Any:
        if not reset:
            check_is_fitted(self)
        return validate_data(self, *data, reset=reset, dtype=float, ensure_all_finite="allow-nan")

    def _labelled(self, X: ArrayLike, y: ArrayLike) -> tuple[Floats, Labels]:
        matrix, labels = self._checked(X, y)
        with warnings.catch_warnings():  # one example a class is no mistake here
            warnings.filterwarnings("ignore", "The number of unique classes")
            check_classification_targets(labels)
        return matrix, labels

    def _check_counts(self, *names: str, least: int = 1, optional: bool = False) -> None:
        for name in names:
            if not (optional and getattr(self, name) is None):
                check_scalar(getattr(self, name), name, Integral, min_val=least)

    def _check_reals(self, *names: str, most: float = inf, ends: str = "both") -> None:
        """From 0 to `most`. `ends` is "both" or "neither": whether those two are allowed."""
        for name in names:
            value = getattr(self, name)
            check_scalar(value, name, Real, min_val=0, max_val=most, include_boundaries=ends)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags
