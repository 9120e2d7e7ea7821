import numpy as np
import pytest
from pytest import approx

from timbrary.arrays import squared_distances
from timbrary.learn.layout import Axes, Layout


def test_clusters_that_no_plane_separates_stay_apart():
    members = np.arange(2501) % 25
    points = np.eye(25)[members] + 0.1 * np.random.default_rng(0).standard_normal((2501, 25))
    points = points.astype(np.float32)

    def purity(kind):
        places = kind.fit(points).apply(points)
        return (members[squared_distances(places, places).argsort(axis=1)[:, 1]] == members).mean()

    assert purity(Layout) > 0.99
    assert purity(Axes) < 0.7


def test_axes_follow_the_widest_direction():
    line = np.outer(np.array([-1, 1], np.float32), [3, 4, 0]) + 7
    assert Axes.fit(line).apply(line) == approx(np.array([[-1, 0], [1, 0]]), abs=1e-5)


@pytest.mark.parametrize("count", [1, 2, 4, 5, 6, 9, 40])
@pytest.mark.parametrize("spread", [0, 1])
def test_few_or_identical_points_have_places(count, spread):
    points = spread * np.random.default_rng(0).standard_normal((count, 3), np.float32)
    assert np.isfinite(Layout.fit(points).apply(points)).all()
