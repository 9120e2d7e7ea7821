import numpy as np
import pytest

from timbrary.learn import RBFNetwork

from patterns import pinwheel


@pytest.mark.parametrize("basis", ["radial", "elliptical"])
def test_ncc_mends_a_network_that_starts_too_small(basis):
    start = RBFNetwork(basis, n_centroids=4, max_rounds=0).fit(*pinwheel())
    grown = RBFNetwork(basis, n_centroids=4).fit(*pinwheel())
    assert start.score(*pinwheel(1)) < 0.75
    assert grown.score(*pinwheel(1)) > 0.95
    assert grown.spreads_.shape == (len(grown.centres_), 1 if basis == "radial" else 2)


def test_rounds_stop_when_validation_stops_improving():
    random = np.random.default_rng(0)
    y = np.arange(1000) % 2
    X = random.normal(size=(1000, 2)) + y[:, None]  # the errors are noise, which is no use to learn
    network = RBFNetwork(n_centroids=4, steps=20).fit(X, y)
    assert len(network.history_) == network.n_rounds_ + 3 < 6
    assert all(0.65 < each.validation_accuracy < 0.85 for each in network.history_)


def test_without_early_stopping_each_round_is_of_the_network_kept():
    X, y = pinwheel()
    network = RBFNetwork(n_centroids=4, max_rounds=2, early_stopping=False, steps=20).fit(X, y)
    first, second, last = network.history_
    assert 4 == first.centroids < second.centroids < last.centroids == len(network.centres_)
    assert (last.training_accuracy, last.validation_accuracy) == (network.score(X, y), None)


def test_growth_is_capped():
    assert len(RBFNetwork(n_centroids=4, max_centroids=9).fit(*pinwheel()).centres_) == 9


def test_twins_are_held_out_together():
    random = np.random.default_rng(0)
    X, y = np.repeat(random.normal(size=(100, 6)), 3, axis=0), np.repeat(np.arange(100) % 2, 3)

    def best(groups):
        history = RBFNetwork(steps=20).fit(X, y, groups).history_
        return max(each.validation_accuracy for each in history)

    assert best(np.arange(300) // 3) < 0.75 < best(None)


def test_the_seed_decides_everything():
    first, again, other = (
        RBFNetwork(steps=20, random_state=seed).fit(*pinwheel()).centres_ for seed in (1, 1, 2)
    )
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
