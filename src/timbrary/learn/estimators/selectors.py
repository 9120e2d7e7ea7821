"""The selectors. Each keeps its columns, best first, as `selected_`, and their `merits_`."""

from abc import abstractmethod
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import check_is_fitted

from timbrary.arrays import Flags, Floats, Labels
from timbrary.learn import selection
from timbrary.learn.estimators.base import Estimator
from timbrary.learn.inertia import MAX_AXES
from timbrary.learn.selection import Choice


class _Selector(SelectorMixin, Estimator):
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.selected_, self.merits_ = self._choose(*self._labelled(X, y))
        return self

    @abstractmethod
    def _choose(self, X: Floats, y: Labels) -> Choice: ...

    def _get_support_mask(self) -> Flags:
        check_is_fitted(self)
        return np.isin(np.arange(self.n_features_in_), self.selected_)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


class DiscriminantSelector(_Selector):
    """Keeps the columns that weigh most on the eigenvectors of T⁻¹B.

    A merit is a column's largest weight on any axis, as a share of that axis's largest.

    Parameters
    ----------
    threshold : from 0 to 1; the merit that a column must exceed
    max_axes : the most axes to look at; None for all
    box_cox : whether to unskew columns before standardising them
    """

    def __init__(
        self,
        threshold: float = selection.THRESHOLD,
        *,
        max_axes: int | None = MAX_AXES,
        box_cox: bool = True,
    ) -> None:
        self.threshold = threshold
        self.max_axes = max_axes
        self.box_cox = box_cox

    def _choose(self, X: Floats, y: Labels) -> Choice:
        self._check_reals("threshold", most=1)
        self._check_counts("max_axes", optional=True)
        return selection.by_discriminant_weight(X, y, self.threshold, self.max_axes, self.box_cox)


class MutualInformationSelector(_Selector):
    """Battiti's greedy choice of columns that say much about the class, and little of each other.

    A merit is I(C; D) - β Σ I(D; chosen), in bits.

    Parameters
    ----------
    n_features : how many columns to choose
    beta : the weight of the redundancy term
    bins : of equal width, within two standard deviations of each column's mean
    box_cox : whether to unskew columns before standardising them
    """

    def __init__(
        self,
        n_features: int = selection.COUNT,
        *,
        beta: float = selection.BETA,
        bins: int = selection.BINS,
        box_cox: bool = True,
    ) -> None:
        self.n_features = n_features
        self.beta = beta
        self.bins = bins
        self.box_cox = box_cox

    def _choose(self, X: Floats, y: Labels) -> Choice:
        self._check_counts("n_features")
        self._check_counts("bins", least=2)
        self._check_reals("beta")
        return selection.by_mutual_information(
            X, y, self.n_features, self.beta, self.bins, self.box_cox
        )


class InertiaRatioSelector(_Selector):
    """Peeters' inertia ratio maximisation with feature space projection (IRMFSP).

    A merit is the share of a column's variance that lies between classes, once the columns before
    it have been projected out.

    Parameters
    ----------
    n_features : how many columns to choose; fewer, if the rest are combinations of those chosen
    box_cox : whether to unskew columns before standardising them
    """

    def __init__(self, n_features: int = selection.COUNT, *, box_cox: bool = True) -> None:
        self.n_features = n_features
        self.box_cox = box_cox

    def _choose(self, X: Floats, y: Labels) -> Choice:
        self._check_counts("n_features")
        return selection.by_inertia_ratio(X, y, self.n_features, self.box_cox)
