import numpy as np
import pytest
from pytest import approx

from timbrary.learn.network import RIDGE, Bases, Network

from patterns import blobs


def test_equations_1_and_2():
    bases = Bases(np.array([[1.0, 1.0]]), np.array([[2.0]]))
    assert bases.activations(np.array([[4, 5], [1, 1.0]])).ravel() == approx([np.exp(-25 / 8), 1])


def test_equation_3():
    bases = Bases(np.array([[1.0, 1.0]]), np.array([[3.0, 2.0]]))
    assert bases.squared_distances(np.array([[4, 5.0]])) == approx(9 / 9 + 16 / 4)
    assert bases.activations(np.array([[4, 5.0]])) == approx(np.exp(-5 / 2))


def test_equation_4():
    # The basis is 1 at the first point and 0 at the second. For the first class that gives
    # (1 + ridge) w + b = 1 and w + 2 b = 1.
    bases = Bases(np.zeros((1, 1)), np.ones((1, 1)))
    found = Network.solve(bases, np.array([[0], [50.0]]), np.array([0, 1]), 2).weights
    w = 1 / (1 + 2 * RIDGE)
    assert found == approx(np.array([[w, -w], [(1 - w) / 2, (1 + w) / 2]]))


def loss(values, points, members):
    centres, log_spreads, weights = values
    outputs = Network(Bases(centres, np.exp(log_spreads)), weights).outputs(points)
    errors = outputs - np.eye(3)[members]
    return (np.square(errors).sum() + RIDGE * np.square(weights[:-1]).sum()) / 2


def values_of(network):
    return [network.bases.centres, np.log(network.bases.spreads), network.weights]


@pytest.mark.parametrize("spreads", [1, 3], ids=["radial", "elliptical"])
def test_gradients_match_finite_differences(spreads):
    (X, y), random = blobs(columns=3), np.random.default_rng(1)
    values = [random.normal(0, 0.5, shape) for shape in ((4, 3), (4, spreads), (5, 3))]
    found = Network(Bases(values[0], np.exp(values[1])), values[2]).gradients(X, y, RIDGE)
    for value, gradient in zip(values, found, strict=True):
        for place in np.ndindex(value.shape):
            value[place] += 1e-6
            above = loss(values, X, y)
            value[place] -= 2e-6
            assert gradient[place] == approx(
                (above - loss(values, X, y)) / 2e-6, rel=1e-4, abs=1e-6
            )
            value[place] += 1e-6


def test_least_squares_is_flat_in_the_weights_and_descent_improves_on_it():
    X, y = blobs(columns=3)
    start = Network.solve(Bases(X[::15], np.ones((4, 1))), X, y, 3)
    assert start.gradients(X, y, RIDGE)[2] == approx(0, abs=1e-9)
    end = start.descend(X, y, 200, 0.01, np.random.default_rng(0))
    assert loss(values_of(end), X, y) < 0.8 * loss(values_of(start), X, y)
