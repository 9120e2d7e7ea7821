import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import accuracy_score, balanced_accuracy_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from timbrary import SoundClassifier, TimbraryError
from timbrary.evaluation.dataset import Dataset
from timbrary.evaluation.protocols import RandomSplits, plan
from timbrary.evaluation.scores import interval, score
from timbrary.evaluation.trials import run_trials
from timbrary.learn.methods import METHODS, Method

from patterns import blobs


def evaluate(X, y, method="auto", splits=None, **columns):
    data = Dataset("", [""] * len(y), X, np.asarray(y, str), **columns)
    protocol = plan(data, splits, seed=0)
    return score(run_trials(data, Method.named(method), protocol), protocol)


def test_given_folds_score_as_in_scikit_learn():
    X, y = blobs(columns=2)
    X, y, folds = X[10:], y[10:], np.arange(50) % 3
    predicted = cross_val_predict(SoundClassifier(), X, y, cv=PredefinedSplit(folds))
    scores = evaluate(X, y, folds=folds)
    assert scores.accuracy == approx(accuracy_score(y, predicted))
    assert scores.balanced_accuracy == approx(balanced_accuracy_score(y, predicted))
    assert scores.accuracy != approx(scores.balanced_accuracy)
    assert scores.confusion["1"].get("0", 0) == np.sum((y == 1) & (predicted == 0))


@pytest.mark.parametrize("method", METHODS)
def test_nothing_is_learned_from_noise(method):
    # Among this many columns some match the labels by chance, so any leak would show.
    X = np.random.default_rng(0).normal(size=(60, 400))
    assert evaluate(X, np.arange(60) % 2, method).accuracy < 0.68


def test_groups_keep_twins_from_vouching_for_each_other():
    groups = np.arange(240) // 4
    X = np.random.default_rng(0).normal(size=(60, 100))[groups]
    assert evaluate(X, groups % 2, groups=groups).accuracy < 0.68
    flattered = evaluate(X, groups % 2, splits=RandomSplits(3, 0.2), groups=groups)
    assert flattered.accuracy > 0.95
    assert "flatter" in flattered.notes[0]


def test_a_class_of_one_is_named_and_not_scored():
    X, y = blobs()
    scores = evaluate(X + 9 * y[:, None], [*y[:-1], 3])
    assert (scores.recall["3"], scores.recall["0"]) == (None, 1)
    assert scores.notes[-1] == "Not scored, having only one sound: 3."


def test_a_class_inside_one_fold_counts_as_wrong():
    X, y = blobs()
    scores = evaluate(X + 9 * y[:, None], y, folds=np.where(y == 0, 2, np.arange(60) % 2))
    assert scores.recall == {"0": 0, "1": 1, "2": 1}
    assert scores.notes == ["Always wrong, being held out whole in one fold: 0."]


@pytest.mark.parametrize(
    ("y", "columns", "message"),
    [
        ([0, 1, 2, 3], {}, "Each class has one sound"),
        ([0, 1, 0, 1], {"folds": np.zeros(4)}, "same fold"),
        ([0, 1, 0, 1], {"groups": np.zeros(4)}, "same group"),
    ],
)
def test_when_nothing_can_be_held_out(y, columns, message):
    with pytest.raises(TimbraryError, match=message):
        evaluate(np.eye(4), y, **columns)


def test_the_interval_is_wilsons_for_independent_sounds():
    is_right = np.arange(1000) < 800
    assert interval(is_right, np.arange(1000), 1000) == approx((0.7741, 0.8236), abs=1e-4)
    assert interval(np.ones(1000, bool), np.arange(1000), 1000) == approx((0.9962, 1), abs=1e-4)


def test_repeated_answers_do_not_narrow_the_interval():
    is_right, clusters = np.arange(20) < 15, np.arange(20)
    repeated = interval(np.tile(is_right, 50), np.tile(clusters, 50), 1000)
    assert repeated == approx(interval(is_right, clusters, 20))
