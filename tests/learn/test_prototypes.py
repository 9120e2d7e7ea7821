import numpy as np
import pytest
from pytest import approx

from timbrary import SoundClassifier
from timbrary.evaluation.scores import calibration_error
from timbrary.learn.inertia import Inertia
from timbrary.learn.kinds import find_kinds


def around(centres, each, seed=0, spread=1.0):
    kinds = np.repeat(np.arange(len(centres)), each)
    noise = np.random.default_rng(seed).normal(0, spread, (len(kinds), len(centres[0])))
    return np.asarray(centres, float)[kinds] + noise, kinds


def test_a_class_whose_kinds_lie_on_either_side_of_another():
    corners, owners = [[5, 5], [-5, -5], [5, -5], [-5, 5]], np.array([0, 0, 1, 1])
    (X, kinds), (new, new_kinds) = around(corners, 30), around(corners, 100, seed=1)
    found, found_owners = find_kinds(X, owners[kinds])
    assert list(found_owners) == [0, 0, 1, 1]
    assert len(set(zip(found, kinds, strict=True))) == 4
    assert SoundClassifier().fit(X, owners[kinds]).score(new, owners[new_kinds]) > 0.99


@pytest.mark.parametrize("each", [3, 20, 3000])
def test_overlapping_classes_of_one_kind_stay_whole(each):
    X, y = around(np.random.default_rng(1).normal(0, 0.2, (3, 60)), each)
    assert list(find_kinds(X, y)[1]) == [0, 1, 2]


def test_the_class_in_the_middle_can_win():
    X, y = around([[-6], [0], [6]], 50)
    assert list(SoundClassifier().fit(X, y).predict([[-5], [0.5], [7]])) == [0, 1, 2]


def test_faint_marks_do_not_all_go_to_the_middle_class():
    centres = np.random.default_rng(0).normal(size=(4, 80)) * [[1], [1], [1], [0.3]]
    model = SoundClassifier().fit(*around(centres, 40))
    middle = centres.mean(axis=0)
    new, y = around(middle + 0.45 * (centres[:3] - middle), 200, seed=1)
    assert model.score(new, y) > 0.85


def test_confidence_is_honest_where_classes_overlap():
    centres = [[0, 0, 0], [1, 0, 0]]
    model, (X, y) = SoundClassifier().fit(*around(centres, 2000)), around(centres, 2000, seed=1)
    assert model.score(X, y) == approx(0.69, abs=0.03)  # the normal distribution at 0.5
    assert calibration_error(model.predict_proba(X).max(axis=1), model.predict(X) == y) < 0.08


def test_a_strange_sound_gets_less_confidence():
    centres = np.zeros((2, 60))
    centres[:, :10] = [[2], [-2]]
    model = SoundClassifier().fit(*around(centres, 500))
    usual = centres[0] + np.r_[np.zeros(10), np.resize([0.7, -0.7], 50)]
    strange = centres[0] + np.r_[np.zeros(10), np.resize([5, -5], 50)]
    doubts = model.predict_proba([usual, strange])[:, 1]
    assert 10 * doubts[0] < doubts[1] < 0.5


def test_wide_covariances_are_solved_as_narrow_ones_are():
    X, y = around(np.random.default_rng(0).normal(size=(5, 300)), 20)
    inertia = Inertia.of(X, y, lambda rows: rows)
    axes = inertia.axes(None, 0.1)
    assert axes.T @ inertia.within(0.1) @ axes == approx(np.eye(4), abs=1e-9)


def test_a_large_class_is_not_favoured():
    X, y = around([[-2], [2]], 1000)
    model = SoundClassifier().fit(X[:1100], y[:1100])
    assert list(model.predict([[-0.4], [0.4]])) == [0, 1]


def test_units_and_useless_columns_make_no_difference():
    X, y = around([[0, 0, 0], [2, 0, 1], [0, 2, 1]], 20)
    expected = SoundClassifier(0).fit(X, y).predict_proba(X)
    changed = np.c_[(X + 5) * [1e-8, 1, 1e8], np.full(60, 0.1), np.full(60, np.nan)]
    assert SoundClassifier(0).fit(changed, y).predict_proba(changed) == approx(expected, abs=1e-4)
