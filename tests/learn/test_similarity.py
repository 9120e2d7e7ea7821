import numpy as np
from pytest import approx
from scipy.spatial.distance import pdist

from timbrary import SimilaritySpace

from patterns import blobs


def test_distances_are_those_between_z_scores():
    X, _ = blobs()
    assert pdist(SimilaritySpace().fit_transform(X)) == approx(pdist(X / X.std(axis=0)))


def test_the_space_keeps_the_widest_axes():
    X, _ = blobs()
    widths = np.linalg.svd((X - X.mean(axis=0)) / X.std(axis=0), compute_uv=False)
    assert np.linalg.norm(SimilaritySpace(2).fit_transform(X), axis=0) == approx(widths[:2])
