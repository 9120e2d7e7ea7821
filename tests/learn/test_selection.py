import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from timbrary.learn import DiscriminantSelector, InertiaRatioSelector, MutualInformationSelector
from timbrary.learn.selection import mutual_information

from patterns import blobs

# Every combination of five signs, so that the columns are exactly independent.
A, B, C, D, E = np.array(list(itertools.product([-1.0, 1.0], repeat=5))).T


def test_equation_3():
    classes = np.array([0, 0, 1, 1])
    table = np.transpose([[1, 1, 0, 0], [0, 1, 0, 1], [0, 0, 0, 1]])
    partly = 0.5 * np.log2(4 / 3) + 0.25 * np.log2(2 / 3) + 0.25 * np.log2(2)
    assert mutual_information(table, classes) == approx([1, 0, partly])


def test_equation_4_subtracts_what_is_shared_with_the_chosen():
    # There are eight classes. Column 0 gives two of their three bits, column 1 one of those two,
    # and column 2 the third.
    X, y = np.c_[2 * A + B, A, C], 4 * A + 2 * B + C
    selector = MutualInformationSelector(beta=0.75).fit(X, y)
    assert list(selector.selected_) == [0, 2, 1]
    assert selector.merits_ == approx([2, 1, 1 - 0.75])


def test_redundancy_changes_the_order():
    X, y = np.c_[2 * A + B, 2 * A + C, D], 8 * A + 4 * B + 2 * C + D
    assert list(MutualInformationSelector(beta=0.5).fit(X, y).selected_) == [0, 1, 2]
    assert list(MutualInformationSelector(beta=1.5).fit(X, y).selected_) == [0, 2, 1]


def test_copies_and_constants_come_last():
    X, y = np.c_[2 * A + B, 6 * A + 3 * B + 1, 0 * A, C], 2 * A + B
    assert list(MutualInformationSelector(2).fit(X, y).selected_) == [0, 3]


def test_the_inertia_ratio_is_taken_after_projection():
    # With u = A + B, the second column is u + C and the third is A + 2 D. Their ratios start at
    # 1/2, 1/3 and 1/5. Without u, the second is C, and the third is (A - B) / 2 + 2 D.
    selector = InertiaRatioSelector(2).fit(np.c_[A + B, A + B + C, A + 2 * D], A)
    assert list(selector.selected_) == [0, 2]
    assert selector.merits_ == approx([1 / 2, 0.25 / 4.5])


@given(st.integers(0, 1000))
def test_the_inertia_ratio_is_as_by_gram_schmidt(seed):
    X, y = blobs(seed)
    left, order = X - X.mean(axis=0), []
    for _ in range(4):
        means = np.array([left[y == k].mean(axis=0) for k in range(3)])
        ratios = np.square(means[y]).sum(axis=0) / np.square(left).sum(axis=0).clip(1e-9)
        order.append(ratios.argmax())
        unit = left[:, order[-1]] / np.linalg.norm(left[:, order[-1]])
        left = left - np.outer(unit, unit @ left)
    assert list(InertiaRatioSelector(4, box_cox=False).fit(X, y).selected_) == order


def test_combinations_of_chosen_columns_are_passed_over():
    X = np.c_[A + B, A + 2 * C, 2 * A + B + 2 * C, 0 * A]
    assert InertiaRatioSelector().fit(X, A).get_support().sum() == 2


@pytest.mark.parametrize(("threshold", "kept"), [(0.2, [0, 1]), (0.1, [0, 1, 2]), (0.5, [0])])
def test_columns_above_a_share_of_the_largest_weight(threshold, kept):
    # A standardised column m A + noise weighs m sqrt(1 + m²): 1.41, 0.56, 0.20 and 0.
    X, y = np.tile(np.c_[A + B, 0.5 * A + C, 0.2 * A + D, E], (100, 1)), np.tile(A, 100)
    selector = DiscriminantSelector(threshold).fit(X * [1, 10, 1000, 0.01], y)
    assert list(selector.get_support(indices=True)) == kept
    assert selector.merits_ == approx([1, 0.3953, 0.1442][: len(kept)], abs=1e-3)


def test_each_axis_has_its_own_largest_weight():
    X, y = np.c_[E, 5 * A + C, 0.3 * B + D], 2 * A + B
    assert list(DiscriminantSelector().fit(X, y).get_support()) == [False, True, True]
    assert list(DiscriminantSelector(max_axes=1).fit(X, y).get_support()) == [False, True, False]
