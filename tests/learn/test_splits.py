import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from timbrary.learn.splits import deal_folds, draw_test_set

labels = st.lists(st.integers(0, 4), min_size=1, max_size=60).map(np.array)
randoms = st.integers(0, 99).map(np.random.default_rng)


@given(labels, randoms)
def test_folds_share_each_class_evenly(y, random):
    folds = deal_folds(y, None, 5, random)
    assert all(np.ptp(np.bincount(folds[y == k], minlength=5)) <= 1 for k in set(y))


@given(labels, randoms)
def test_a_group_stays_whole(y, random):
    groups = random.integers(0, 8, len(y))
    folds = deal_folds(y, groups, 5, random)
    assert len(set(zip(groups, folds, strict=True))) == len(set(groups))
    assert len(set(folds)) == min(5, len(set(groups)))


@given(randoms)
def test_a_test_set_takes_its_share_and_leaves_something_to_learn_from(random):
    y = random.permutation(np.repeat([0, 1, 2], [1, 2, 30]))
    assert list(np.bincount(y[draw_test_set(y, 0.2, random)])) == [0, 1, 6]
    assert list(np.bincount(y[draw_test_set(y, 0.99, random)])) == [0, 1, 29]
