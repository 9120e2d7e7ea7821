import numpy as np
from pytest import approx

from timbrary.learn.explanation import Profile, evidence
from timbrary.learn.gaussians import Gaussians
from timbrary.learn.methods import Method

Y = np.repeat([0, 1], 5)
NOISE = np.array([-2, -1, 0, 1, 2.0] * 2)
X = np.c_[np.roll(NOISE, 2), NOISE + 10 * Y - 5, np.roll(NOISE, 1) - 2 * Y]


def test_a_profile_gives_medians_in_units_and_none_for_a_class_that_mostly_lacks_them():
    in_units = 100 * X
    in_units[:3, 0] = in_units[5, 1] = np.nan
    profile = Profile.of(Method.named("auto").fit(X, Y), X, in_units, Y)
    expected = np.array([[np.nan, -500, 0], [0, 550, -200]])
    assert profile.typical_in_units == approx(expected, nan_ok=True)
    assert (profile.separating[0], profile.separations[0]) == (1, approx(25 / 27))


def test_in_a_linear_model_the_evidence_sums_to_the_log_odds():
    model, row = Gaussians.fit(X, Y, pooling=1, box_cox=False), np.array([1, 4, -1.0])
    found = evidence(model, Profile.of(model, X, X, Y), row, winner=1, rival=0)
    assert found.sum() == approx(np.diff(model.log_probabilities(row[None])).item())
    assert found.argmax() == 1
    assert found[2] == approx(0, abs=1e-9)  # it is midway between the classes
