"""What holds for every estimator."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from timbrary import SimilaritySpace, SoundClassifier, load_model, save_model
from timbrary.learn import (
    DiscriminantSelector,
    GaussianClassifier,
    HierarchicalClassifier,
    InertiaRatioSelector,
    MutualInformationSelector,
    RBFNetwork,
)
from timbrary.learn.methods import METHODS, Method

from patterns import blobs

MODELS = {
    "auto": SoundClassifier(),
    "gaussian": GaussianClassifier(),
    "gaussian-da": make_pipeline(DiscriminantSelector(), GaussianClassifier()),
    "gaussian-mi": make_pipeline(MutualInformationSelector(), GaussianClassifier()),
    "rbf": RBFNetwork(),
    "ebf": RBFNetwork("elliptical"),
    "hierarchical": HierarchicalClassifier(),
    "inertia": make_pipeline(InertiaRatioSelector(), GaussianClassifier()),
}
every_model = pytest.mark.parametrize("model", MODELS.values(), ids=list(MODELS))


@parametrize_with_checks(
    [
        *(SoundClassifier(), GaussianClassifier(), HierarchicalClassifier(), SimilaritySpace()),
        *(RBFNetwork(), RBFNetwork("elliptical")),
        *(DiscriminantSelector(), MutualInformationSelector(), InertiaRatioSelector()),
    ]
)
def test_scikit_learn_conventions(estimator, check):
    check(estimator)


@pytest.mark.parametrize("name", METHODS)
def test_a_method_is_its_estimator_at_default_settings(name):
    X, y = blobs(columns=30)
    expected = clone(MODELS[name]).fit(X, y).predict_log_proba(X)
    assert Method.named(name).fit(X, y).log_probabilities(X) == approx(expected)


@every_model
def test_saving_changes_no_answer(model, tmp_path):
    X, y = blobs()
    model = clone(model).fit(np.exp(X), np.array(["a/x", "a/y", "b"], object)[y])
    save_model(model, tmp_path / "model")
    loaded = load_model(tmp_path / "model")
    np.testing.assert_array_equal(loaded.predict_proba(np.exp(X)), model.predict_proba(np.exp(X)))
    np.testing.assert_array_equal(loaded.classes_, model.classes_, strict=True)


@every_model
def test_one_example_a_class(model):
    X, y = blobs(each=1, columns=50)
    assert list(clone(model).fit(X, y).predict(X + 0.01)) == [0, 1, 2]


@every_model
def test_a_class_of_one_among_large_ones(model):
    X, y = blobs()
    lone = np.array([[4, -4, 4, -4, 4, -4]])
    assert clone(model).fit(np.r_[X, lone], [*y, 3]).predict(lone + 0.05) == [3]


@every_model
def test_identical_classes_are_equally_likely(model):
    model = clone(model).fit([[1, 2], [1, 2]], ["a", "b"])
    assert model.predict_proba([[0, 0]]) == approx(np.full((1, 2), 0.5), abs=0.01)


@every_model
def test_collinear_constant_and_missing_columns(model):
    X, y = blobs(each=40)
    X += 2 * y[:, None]
    X = np.c_[X, X[:, 0], 3 * X[:, 1] - X[:, 2], np.ones(120), np.full(120, np.nan)]
    X[::9, 3] = np.nan
    assert clone(model).fit(X[::2], y[::2]).score(X[1::2], y[1::2]) > 0.95


@every_model
def test_far_outside_the_training_data(model):
    X, y = blobs()
    wild = np.array([0, -5, 1e200, -1e200, np.nan])[:, None] * np.ones(6)
    assert clone(model).fit(np.exp(3 * X), y).predict_proba(wild).sum(axis=1) == approx(1)


@given(st.integers(0, 1000), st.sampled_from(["gaussian", "gaussian-da", "gaussian-mi", "inertia"]))
def test_units_make_no_difference(seed, name):
    X, y = blobs(seed)
    X[:, :3] = np.exp(2 * X[:, :3])
    scaled = X * 10.0 ** np.random.default_rng(seed).integers(-8, 8, 6)
    expected = clone(MODELS[name]).fit(X, y).predict_proba(X)
    assert clone(MODELS[name]).fit(scaled, y).predict_proba(scaled) == approx(expected)


@pytest.mark.parametrize(
    ("model", "method"), [(SoundClassifier(), "predict_proba"), (SimilaritySpace(), "transform")]
)
def test_a_gap_counts_as_the_mean(model, method):
    X, y = blobs()
    X[::7, 0] = np.nan
    apply = getattr(model.fit(X, y), method)
    assert apply(X[:1]) == approx(apply(np.r_[np.nanmean(X[:, 0]), X[0, 1:]][None]))


def test_a_grid_search_finds_that_two_columns_are_needed():
    random = np.random.default_rng(0)
    y = np.arange(120) % 4
    X = random.normal(0, 0.1, (120, 5))
    X[:, [1, 3]] += np.c_[y % 2, y // 2]
    chain = Pipeline([("select", MutualInformationSelector()), ("model", GaussianClassifier())])
    grid = {
        "select": [MutualInformationSelector(), InertiaRatioSelector()],
        "select__n_features": [1, 2],
        "model": [GaussianClassifier(), RBFNetwork(steps=10), HierarchicalClassifier()],
    }
    results = GridSearchCV(chain, grid, cv=2).fit(X, y).cv_results_
    assert list(results["mean_test_score"] > 0.95) == list(results["param_select__n_features"] == 2)


@pytest.mark.parametrize(
    "model",
    [
        *(SoundClassifier(2), GaussianClassifier(0), GaussianClassifier(priors=[1, 1])),
        *(GaussianClassifier(priors="equal"), RBFNetwork("round"), RBFNetwork(alpha=1)),
        *(DiscriminantSelector(20), MutualInformationSelector(bins=1), InertiaRatioSelector(0)),
    ],
    ids=repr,
)
def test_a_bad_setting_is_named(model):
    default = type(model)().get_params()
    [name] = [name for name, value in model.get_params().items() if value != default[name]]
    with pytest.raises(ValueError, match=name):
        model.fit(*blobs())
