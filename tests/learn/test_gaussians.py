import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.special import softmax
from scipy.stats import multivariate_normal, norm

from timbrary.learn import GaussianClassifier

from patterns import blobs

# A tight class about -4 and a broad one about 4.
LINE, SIDES = np.array([[-5], [-3], [1], [4], [7.0]]), [0, 0, 1, 1, 1]


@pytest.mark.parametrize(
    ("priors", "weights"), [(None, [1, 1]), ("proportional", [2, 3]), ([9, 1], [9, 1])]
)
def test_bayes_rule_with_each_class_its_own_variance(priors, weights):
    # The classes scatter by 2 and 18. The variance of all five values, 19.36, is the imagined
    # example in the pooled variance, which in turn is the imagined example in each class.
    pooled = (2 + 18 + 19.36) / (5 - 2 + 1)
    variances = np.array([(2 + pooled) / 2, (18 + pooled) / 3])
    joint = weights * norm([-4, 4], np.sqrt(variances)).pdf(-1)
    found = GaussianClassifier(priors=priors).fit(LINE, SIDES).predict_proba([[-1]])
    assert found[0] == approx(joint / joint.sum())


def test_covariances_are_full():
    random = np.random.default_rng(0)
    means, tilts = [(0, 0), (1, 0), (0, 1)], [0.8, -0.8, 0]
    laws = [multivariate_normal(m, [[1, t], [t, 1]]) for m, t in zip(means, tilts, strict=True)]
    X, y = np.vstack([law.rvs(20000, random) for law in laws]), np.repeat([0, 1, 2], 20000)
    queries = random.uniform(-1, 2, (20, 2))
    expected = softmax(np.transpose([law.logpdf(queries) for law in laws]), axis=1)
    assert GaussianClassifier().fit(X, y).predict_proba(queries) == approx(expected, abs=0.02)


@pytest.mark.parametrize(("classes", "axes"), [(2, 1), (4, 3), (16, 8)])
def test_at_most_eight_axes(classes, axes):
    X = np.random.default_rng(0).normal(size=(160, 20))
    model = GaussianClassifier().fit(X, np.arange(160) % classes).model_
    assert model.covariances.shape == (classes, axes, axes)


def pooled_model(shrinkage=0.2):
    return GaussianClassifier(None, shrinkage=shrinkage, pooling=1, box_cox=False)


def test_full_pooling_is_the_limit_of_partial_pooling():
    X, y = blobs()
    nearly = pooled_model().set_params(pooling=1 - 1e-9)
    assert nearly.fit(X, y).predict_proba(X) == approx(pooled_model().fit(X, y).predict_proba(X))


def test_probabilities_are_bayes_rule_with_a_shrunk_pooled_covariance():
    X, y = blobs()
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    means = np.array([Z[y == k].mean(axis=0) for k in range(3)])
    pooled = ((Z - means[y]).T @ (Z - means[y]) + np.eye(6)) / (60 - 3 + 1)
    covariance = 0.7 * pooled + 0.3 * np.trace(pooled) / 6 * np.eye(6)
    densities = np.array([multivariate_normal(mean, covariance).logpdf(Z) for mean in means]).T
    assert pooled_model(0.3).fit(X, y).predict_proba(X) == approx(softmax(densities, axis=1))


def test_a_large_class_is_not_favoured():
    X, y = np.r_[np.tile([-1.5, -0.5], 20), np.tile([0.5, 1.5], 4)][:, None], [0] * 40 + [1] * 8
    assert pooled_model().fit(X, y).predict_proba([[0]]) == approx(np.full((1, 2), 0.5))


@given(st.integers(0, 1000))
def test_offsets_and_useless_columns_make_no_difference(seed):
    X, y = blobs(seed)
    scales = 10.0 ** np.random.default_rng(seed).integers(-8, 8, 6)
    expected = pooled_model(0).fit(X, y).predict_proba(X)
    changed = np.c_[(X + 5) * scales, np.full(60, 0.1), np.full(60, np.nan)]
    assert pooled_model(0).fit(changed, y).predict_proba(changed) == approx(expected)
