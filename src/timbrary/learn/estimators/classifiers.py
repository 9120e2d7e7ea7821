"""The classifiers. Each keeps its fitted model, which needs only NumPy, as `model_`."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClassifierMixin
from sklearn.utils import check_consistent_length, check_random_state

from timbrary.arrays import Floats, Labels
from timbrary.learn.estimators.base import Estimator
from timbrary.learn.gaussians import Gaussians
from timbrary.learn.growth import Growth
from timbrary.learn.hierarchy import COUNT_AT_A_NODE, SHRINKAGE_AT_A_NODE, Hierarchy
from timbrary.learn.inertia import MAX_AXES
from timbrary.learn.model import Model
from timbrary.learn.network import NetworkModel, Round
from timbrary.learn.prototypes import DEFAULT_SHRINKAGE, Prototypes


class _Classifier(ClassifierMixin, Estimator):
    model_: Model

    @property
    def classes_(self) -> Labels:
        return self.model_.classes

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        matrix = self._checked(X, reset=False)
        return self.model_.log_probabilities(matrix)

    def predict_proba(self, X: ArrayLike) -> Floats:
        return np.exp(self.predict_log_proba(X))

    def predict(self, X: ArrayLike) -> Labels:
        likeliest = self.predict_log_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[likeliest])


class SoundClassifier(_Classifier):
    """The default model: the direction of each class, and of each kind inside one, on the
    discriminant axes. Its probabilities allow for sounds from other recordings.

    Parameters
    ----------
    shrinkage : from 0 to 1; how far the covariance is pulled towards the identity
    """

    def __init__(self, shrinkage: float = DEFAULT_SHRINKAGE) -> None:
        self.shrinkage = shrinkage

    def fit(self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """`groups` marks near twins. This model holds nothing out, so they make no difference."""
        self._check_reals("shrinkage", most=1)
        self.model_ = Prototypes.fit(*self._labelled(X, y), self.shrinkage)
        return self


class GaussianClassifier(_Classifier):
    """Peeters and Rodet's classifier: a Gaussian for each class, on the discriminant axes.

    Parameters
    ----------
    max_axes : the most axes to project on; K classes have K - 1, and None keeps them all
    shrinkage : from 0 to 1; how far the pooled covariance is pulled towards the identity
    pooling : from 0 to 1; how far each class's covariance is pulled towards the pooled one
    priors : None for equal ones, "proportional" for each class's share of the examples, or a
        positive number for each of `classes_`
    box_cox : whether to unskew columns before standardising them
    """

    def __init__(
        self,
        max_axes: int | None = MAX_AXES,
        *,
        shrinkage: float = 0.0,
        pooling: float = 0.0,
        priors: str | ArrayLike | None = None,
        box_cox: bool = True,
    ) -> None:
        self.max_axes = max_axes
        self.shrinkage = shrinkage
        self.pooling = pooling
        self.priors = priors
        self.box_cox = box_cox

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self._check_counts("max_axes", optional=True)
        self._check_reals("shrinkage", "pooling", most=1)
        matrix, labels = self._labelled(X, y)
        settings = self.get_params() | {"priors": self._priors(labels)}
        self.model_ = Gaussians.fit(matrix, labels, **settings)
        return self

    def _priors(self, labels: Labels) -> Floats | None:
        if self.priors is None:
            return None
        counts = np.unique(labels, return_counts=True)[1].astype(float)
        if isinstance(self.priors, str):
            if self.priors == "proportional":
                return counts
        elif (given := np.asarray(self.priors, float)).shape == counts.shape and given.min() > 0:
            return given
        raise ValueError(
            f'priors must be None, "proportional" or {len(counts)} positive numbers, '
            f"not {self.priors!r}."
        )


class HierarchicalClassifier(_Classifier):
    """A model at each fork of the tree that labels such as "brass/horn" describe.

    Each is an `InertiaRatioSelector` and a `GaussianClassifier`, fitted on the examples below that
    fork. A class's probability is the product of those along its path.

    Parameters
    ----------
    n_features : how many columns each fork chooses; one with no more examples than this keeps all
    shrinkage : as for `GaussianClassifier`
    """

    def __init__(
        self, n_features: int = COUNT_AT_A_NODE, *, shrinkage: float = SHRINKAGE_AT_A_NODE
    ) -> None:
        self.n_features = n_features
        self.shrinkage = shrinkage

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self._check_counts("n_features")
        self._check_reals("shrinkage", most=1)
        self.model_ = Hierarchy.fit(*self._labelled(X, y), self.n_features, self.shrinkage)
        return self


class RBFNetwork(_Classifier):
    """Park and Cook's network, grown by nearest centroid error clustering (NCC).

    Parameters
    ----------
    basis : "radial", or "elliptical" for a spread along each column
    n_centroids : how many k-means starts with; by default the square root of the number of
        examples, and at least one a class
    max_rounds : the most rounds of NCC; 0 keeps the starting network
    early_stopping : whether a trial, with a fifth of the examples held out, chooses the number of
        rounds; otherwise they go on until no example is misclassified
    alpha : between 0 and 1; a lone child's spread, as a share of its mother's
    reach : the hyperellipsoid that gathers siblings, as a share of the inherited spread
    drop_lone_children : whether to discard children that have a single member
    max_centroids : NCC adds no more than make this many
    steps, learning_rate : of the gradient descent that follows each least-squares solution
    box_cox : whether to unskew columns before standardising them
    random_state : the seed

    Attributes
    ----------
    centres_, spreads_ : a row for each centroid, in standardised units
    n_rounds_ : how many rounds of NCC the network has had
    history_ : for the start and each round, its `centroids`, `training_accuracy` and
        `validation_accuracy`; with early stopping, these are of the trial
    """

    model_: NetworkModel

    def __init__(
        self,
        basis: str = Growth.basis,
        *,
        n_centroids: int | None = Growth.n_centroids,
        max_rounds: int = Growth.max_rounds,
        early_stopping: bool = Growth.early_stopping,
        alpha: float = Growth.alpha,
        reach: float = Growth.reach,
        drop_lone_children: bool = Growth.drop_lone_children,
        max_centroids: int = Growth.max_centroids,
        steps: int = Growth.steps,
        learning_rate: float = Growth.learning_rate,
        box_cox: bool = Growth.box_cox,
        random_state: int | np.random.RandomState | None = Growth.random_state,
    ) -> None:
        self.basis = basis
        self.n_centroids = n_centroids
        self.max_rounds = max_rounds
        self.early_stopping = early_stopping
        self.alpha = alpha
        self.reach = reach
        self.drop_lone_children = drop_lone_children
        self.max_centroids = max_centroids
        self.steps = steps
        self.learning_rate = learning_rate
        self.box_cox = box_cox
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """`groups` marks near twins, which are then held out together."""
        if self.basis not in ("radial", "elliptical"):
            raise ValueError(f'basis must be "radial" or "elliptical", not {self.basis!r}.')
        self._check_counts("n_centroids", optional=True)
        self._check_counts("max_rounds", "max_centroids", "steps", least=0)
        self._check_reals("alpha", most=1, ends="neither")
        self._check_reals("reach", "learning_rate", ends="neither")
        matrix, labels = self._labelled(X, y)
        check_consistent_length(labels, groups)
        seed = self.random_state
        if not isinstance(seed, int):
            seed = check_random_state(seed).randint(2**31 - 1)
        growth = Growth(**self.get_params() | {"random_state": seed})
        self.model_ = growth.fit(matrix, labels, None if groups is None else np.asarray(groups))
        return self

    @property
    def centres_(self) -> Floats:
        return self.model_.network.bases.centres

    @property
    def spreads_(self) -> Floats:
        return self.model_.network.bases.spreads

    @property
    def n_rounds_(self) -> int:
        return self.model_.rounds

    @property
    def history_(self) -> list[Round]:
        return self.model_.history
