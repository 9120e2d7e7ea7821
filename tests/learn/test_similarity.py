import numpy as np
from pytest import approx
from scipy.spatial.distance import pdist

from timbrary import SimilaritySpace

from patterns import blobs


def test_points_lie_on_a_sphere_of_the_dimensions_asked_for():
    X, _ = blobs(columns=30)
    points = SimilaritySpace(8).fit_transform(X)
    assert points.shape == (60, 8)
    assert np.linalg.norm(points, axis=1) == approx(1)


def test_units_make_no_difference():
    X, _ = blobs()
    scaled = X * 10.0 ** np.arange(-3, 3) + 5
    assert pdist(SimilaritySpace().fit_transform(scaled)) == approx(
        pdist(SimilaritySpace().fit_transform(X))
    )


def test_one_column_keeps_its_order():
    points = SimilaritySpace().fit_transform(np.arange(20.0)[:, None])
    assert (np.diff(np.linalg.norm(points - points[0], axis=1)) > 0).all()


def test_a_fainter_sound_of_the_same_kind_is_nearer_than_another_kind():
    X = np.random.default_rng(0).normal(size=(500, 40))
    faint, strong, other = SimilaritySpace().fit(X).transform([0.4 * X[0], 3 * X[0], 0.4 * X[1]])
    assert np.linalg.norm(faint - strong) < np.linalg.norm(faint - other) / 2
