import numpy as np
import pytest
from pytest import approx
from scipy.linalg import eigh

from timbrary.learn.inertia import Inertia

from patterns import blobs

# The class means are (1, 1) and (5, 3), and the mean of all is (4, 2.5).
X = np.array([[0, 1], [2, 1], [4, 2], [6, 4], [4, 4], [6, 2], [5, 3], [5, 3.0]])
MEMBERS = np.array([0, 0, 1, 1, 1, 1, 1, 1])


def test_equations_1_and_2():
    inertia = Inertia.of(X, MEMBERS, np.asarray)
    assert inertia.total == approx(np.array([[30, 12], [12, 10]]) / 8)
    between = 2 / 8 * np.outer([-3, -1.5], [-3, -1.5]) + 6 / 8 * np.outer([1, 0.5], [1, 0.5])
    assert inertia.offsets.T @ inertia.offsets == approx(between)
    assert inertia.ratios == approx([24 / 30, 6 / 10])


def test_two_classes_have_fishers_axis():
    # The scatter within classes is diag(6, 4), and the imagined example makes it diag(7, 5).
    direction = np.array([4 / 7, 2 / 5])
    deviation = np.sqrt(direction @ np.diag([7, 5]) @ direction / 7)
    assert Inertia.of(X, MEMBERS, np.asarray).axes(8, 0).ravel() == approx(direction / deviation)


@pytest.mark.parametrize("columns", [2, 6])
def test_the_axes_are_the_eigenvectors_of_t_inverse_b(columns):
    X, y = blobs(each=2000, columns=columns)
    X, y = X[1500:], y[1500:]  # classes of unequal size, across several blocks
    offsets = np.array([X[y == k].mean(axis=0) for k in range(3)])[y] - X.mean(axis=0)
    expected = eigh(offsets.T @ offsets / len(y), np.cov(X.T, bias=True))[1][:, :-3:-1]
    found = Inertia.of(X, y, np.asarray).axes(8, 0)
    cosines = (found * expected).sum(0) / np.hypot.reduce(found) / np.hypot.reduce(expected)
    assert np.abs(cosines) == approx(1, abs=1e-6)
