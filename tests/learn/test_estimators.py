import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.spatial.distance import pdist
from scipy.special import softmax
from scipy.stats import multivariate_normal
from sklearn.utils.estimator_checks import parametrize_with_checks

from timbrary import SimilaritySpace, SoundClassifier


def blobs(seed=0, each=20, columns=6):
    random = np.random.default_rng(seed)
    y = np.repeat([0, 1, 2], each)
    return random.uniform(-1, 1, (3, columns))[y] + random.uniform(-1, 1, (len(y), columns)), y


@parametrize_with_checks([SoundClassifier(), SimilaritySpace()])
def test_scikit_learn_conventions(estimator, check):
    check(estimator)


def test_probabilities_are_bayes_rule_with_a_shrunk_pooled_covariance():
    X, y = blobs()
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    means = np.array([Z[y == k].mean(axis=0) for k in range(3)])
    pooled = ((Z - means[y]).T @ (Z - means[y]) + np.eye(6)) / (60 - 3 + 1)
    covariance = 0.7 * pooled + 0.3 * np.trace(pooled) / 6 * np.eye(6)
    densities = np.array([multivariate_normal(mean, covariance).logpdf(Z) for mean in means]).T
    assert SoundClassifier(0.3).fit(X, y).predict_proba(X) == approx(softmax(densities, axis=1))


def test_a_large_class_is_not_favoured():
    X, y = np.r_[np.tile([-1.5, -0.5], 20), np.tile([0.5, 1.5], 4)][:, None], [0] * 40 + [1] * 8
    assert SoundClassifier().fit(X, y).predict_proba([[0]]) == approx(np.full((1, 2), 0.5))


def test_one_example_a_class():
    X, y = blobs(each=1, columns=50)
    assert list(SoundClassifier().fit(X, y).predict(X + 0.01)) == [0, 1, 2]


def test_identical_classes_are_equally_likely():
    model = SoundClassifier().fit([[1, 2], [1, 2]], ["a", "b"])
    assert model.predict_proba([[0, 0]]) == approx(np.full((1, 2), 0.5))


@given(st.integers(0, 1000))
def test_units_and_useless_columns_make_no_difference(seed):
    X, y = blobs(seed)
    scales = 10.0 ** np.random.default_rng(seed).integers(-8, 8, 6)
    expected = SoundClassifier(0).fit(X, y).predict_proba(X)
    changed = np.c_[(X + 5) * scales, np.full(60, 0.1), np.full(60, np.nan)]
    assert SoundClassifier(0).fit(changed, y).predict_proba(changed) == approx(expected)


@pytest.mark.parametrize(
    ("model", "method"), [(SoundClassifier(), "predict_proba"), (SimilaritySpace(), "transform")]
)
def test_a_gap_counts_as_the_mean(model, method):
    X, y = blobs()
    X[::7, 0] = np.nan
    apply = getattr(model.fit(X, y), method)
    assert apply(X[:1]) == approx(apply(np.r_[np.nanmean(X[:, 0]), X[0, 1:]][None]))


def test_distances_are_those_between_z_scores():
    X, _ = blobs()
    assert pdist(SimilaritySpace().fit_transform(X)) == approx(pdist(X / X.std(axis=0)))


def test_the_space_keeps_the_widest_axes():
    X, _ = blobs()
    widths = np.linalg.svd((X - X.mean(axis=0)) / X.std(axis=0), compute_uv=False)
    assert np.linalg.norm(SimilaritySpace(2).fit_transform(X), axis=0) == approx(widths[:2])
