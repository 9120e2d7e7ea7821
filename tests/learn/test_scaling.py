import numpy as np
from pytest import approx
from scipy.stats import norm

from timbrary.learn.scaling import BoxCox, Scaler

GAUSSIAN = norm.ppf(np.arange(0.5, 200) / 200)


def test_box_cox_finds_the_power_that_undoes_a_skew():
    X = np.c_[np.exp(GAUSSIAN), (GAUSSIAN + 4) ** 2, GAUSSIAN + 4, GAUSSIAN**3, np.ones(200)]
    found = BoxCox.fit(X)
    assert (list(found.columns), list(found.powers)) == ([0, 1], [0, 0.5])
    assert found.apply(X)[:, :3] == approx(np.c_[GAUSSIAN, GAUSSIAN + 4, GAUSSIAN + 4])


def test_a_zero_is_lifted_by_a_hundredth_of_the_mean():
    X = np.array([[0], [1], [9], [390.0]])
    assert BoxCox.fit(X).apply(X).ravel() == approx(np.log([1, 2, 10, 391]))


def test_many_rows_give_the_same_scores_as_few():
    X = np.random.default_rng(0).normal(5, 2, (5000, 3))
    assert Scaler.fit(X).apply(X) == approx(((X - X.mean(axis=0)) / X.std(axis=0)).clip(-3, 3))
