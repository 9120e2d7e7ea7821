"""Descriptors as a step of a scikit-learn pipeline."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin

from timbrary.arrays import Floats
from timbrary.audio.files import Paths, each_path
from timbrary.audio.limits import DEFAULT_MAX_SECONDS
from timbrary.descriptors.catalogue import descriptor_names
from timbrary.descriptors.describing import describe_each
from timbrary.descriptors.sets import Selection


class DescriptorExtractor(TransformerMixin, BaseEstimator):
    """Turns paths into a matrix with a row of descriptors for each. It learns nothing.

    A file that cannot be analysed gives a row of NaN and a `TimbraryWarning`.

    Parameters
    ----------
    descriptors : a set's name, or a list of names from the set "all"
    n_jobs : processes to use; None is one, and -1 is one for each core
    max_seconds : how much of a long file to analyse, from its onset
    """

    def __init__(
        self,
        descriptors: Selection = "timbre",
        n_jobs: int | None = None,
        max_seconds: float = DEFAULT_MAX_SECONDS,
    ) -> None:
        self.descriptors = descriptors
        self.n_jobs = n_jobs
        self.max_seconds = max_seconds

    def fit(self, X: Paths, y: object = None) -> Self:
        return self

    def transform(self, X: Paths) -> Floats:
        is_table = hasattr(X, "shape")  # such as one column of a data frame
        paths = each_path(np.asarray(X).ravel() if is_table else X)
        matrix = np.full((len(paths), len(self.get_feature_names_out())), np.nan)
        each = describe_each(paths, self.descriptors, False, self.max_seconds, self.n_jobs)
        for row, found in zip(matrix, each, strict=True):
            found.warn()
            if found.values is not None:
                row[:] = found.values
        return matrix

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        return np.array(descriptor_names(self.descriptors), object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.input_tags.string = tags.input_tags.one_d_array = True
        return tags
