import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from timbrary.audio.levels import after_last_reaching, first_reaching, peak


@given(st.integers(0, 1000), st.integers(1, 2000), st.floats(0, 4))
def test_levels_agree_with_numpy(seed, length, size):
    values = np.random.default_rng(seed).standard_normal(length, np.float32)
    reaching = np.flatnonzero(np.abs(values, dtype=float) >= size)
    assert peak(values) == np.abs(values).max()
    assert first_reaching(values, size) == reaching.min(initial=length)
    assert after_last_reaching(values, size) == reaching.max(initial=-1) + 1


def test_the_peak_shows_what_is_not_finite():
    assert peak(np.float32([1, -np.inf, 2])) == np.inf
    assert np.isnan(peak(np.float32([np.inf, -np.nan, 2])))
