"""From a matrix and labels to a model.

The mathematics is in NumPy, so that a saved model predicts without importing scikit-learn.
`estimators` wraps it in scikit-learn's interface.
"""

from typing import TYPE_CHECKING

from timbrary.lazy import lazy_names

if TYPE_CHECKING:
    from timbrary.learn.estimators.classifiers import GaussianClassifier as GaussianClassifier
    from timbrary.learn.estimators.classifiers import (
        HierarchicalClassifier as HierarchicalClassifier,
    )
    from timbrary.learn.estimators.classifiers import RBFNetwork as RBFNetwork
    from timbrary.learn.estimators.classifiers import SoundClassifier as SoundClassifier
    from timbrary.learn.estimators.selectors import DiscriminantSelector as DiscriminantSelector
    from timbrary.learn.estimators.selectors import InertiaRatioSelector as InertiaRatioSelector
    from timbrary.learn.estimators.selectors import (
        MutualInformationSelector as MutualInformationSelector,
    )
    from timbrary.learn.estimators.similarity import SimilaritySpace as SimilaritySpace

_HOMES = {
    "DiscriminantSelector": "estimators.selectors",
    "GaussianClassifier": "estimators.classifiers",
    "HierarchicalClassifier": "estimators.classifiers",
    "InertiaRatioSelector": "estimators.selectors",
    "MutualInformationSelector": "estimators.selectors",
    "RBFNetwork": "estimators.classifiers",
    "SimilaritySpace": "estimators.similarity",
    "SoundClassifier": "estimators.classifiers",
}
__all__ = list(_HOMES)
__getattr__, __dir__ = lazy_names(globals(), _HOMES)
