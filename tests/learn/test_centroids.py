import numpy as np
from pytest import approx

from timbrary.learn.centroids import k_means, spawn
from timbrary.learn.network import Bases

MOTHERS = Bases(np.array([[0, 0], [20, 0.0]]), np.array([[2], [6.0]]))


def children(errors, classes=None, mothers=MOTHERS, **changes):
    settings = {"alpha": 0.5, "reach": 1, "drop_lone": False, "room": 9} | changes
    found = spawn(
        mothers, np.array(errors, float), np.array(classes or [0] * len(errors)), **settings
    )
    return np.c_[found.centres, found.spreads].round(9).tolist()


def test_k_means_gives_twice_each_clusters_radius():
    points = np.array([[-3, 0], [3, 0], [0, 4], [0, -4], [99, 0], [101, 0.0]])
    found = k_means(points, 2, elliptical=False, seed=0)
    rows = sorted(np.c_[found.centres, found.spreads].tolist())
    assert rows == approx(np.array([[0, 0, 2 * 12.5**0.5], [100, 0, 2]]))


def test_an_ellipsoid_follows_its_cluster():
    points = np.tile([[-3, -1], [3, 1.0]], (5000, 1))
    assert k_means(points, 1, True, 0).spreads[0] == approx(2 * 2**0.5 * np.array([3, 1]), 0.01)


def test_equation_7_a_lone_child_takes_a_share_of_its_nearest_mothers_spread():
    assert children([[17, 0], [1, 0]]) == [[1, 0, 1], [17, 0, 3]]
    assert children([[1, 0]], alpha=0.25) == [[1, 0, 0.5]]


def test_equation_6_siblings_share_a_child_at_their_mean():
    # Their radius is 1, and a spread is twice that.
    assert children([[1, 0], [3, 0]]) == [[2, 0, 2]]
    assert children([[1, 0], [1.2, 0]]) == [[1.1, 0, 1]]  # but no less than a lone child's


def test_equation_5_siblings_lie_within_the_inherited_hyperellipsoid():
    mother = Bases(np.zeros((1, 2)), np.array([[4, 1.0]]))
    # (3/4)² + 0.6² is 0.92, and (3/4)² + 0.7² is 1.05.
    assert len(children([[1, 0], [4, 0.6]], mothers=mother)) == 1
    assert len(children([[1, 0], [4, 0.7]], mothers=mother)) == 2
    assert len(children([[1, 0], [4, 0.6]], mothers=mother, reach=0.9)) == 2


def test_the_error_nearest_a_mother_goes_first():
    # Starting from the middle one would have gathered all three.
    assert children([[2.5, 0], [4, 0], [1, 0]]) == [[1.75, 0, 1.5], [4, 0, 1]]


def test_siblings_are_of_one_class():
    assert len(children([[1, 0], [1.2, 0]], classes=[0, 1])) == 2


def test_lone_children_can_be_dropped_and_are_the_first_to_lose_their_room():
    errors = [[0.5, 0], [16, 0], [17, 0]]
    assert children(errors, drop_lone=True) == children(errors, room=1) == [[16.5, 0, 3]]
    assert children(errors[:1], drop_lone=True) == []
