import numpy as np
import pytest
from pytest import approx

from timbrary import describe

from signals import RATE, clock, noise, saw, sine


def test_the_shape_of_a_triangle():
    found = describe(sine(seconds=2) * np.interp(clock(2), [0, 0.5, 2], [0, 1, 0]), RATE)
    assert found["envelope_quantile_3"] == approx(0.525, abs=0.01)
    assert found["rise_time_4"] == approx(0.2 * 0.5, rel=0.03)
    assert found["fall_time_1"] == approx(0.3 * 1.5, rel=0.02)
    assert found["peak_position"] == approx(0.25, abs=0.01)


def test_a_band_that_rings_four_times_as_long():
    t = clock(4)
    found = describe(
        sine(300, seconds=4) * np.exp(-t / 0.8) + sine(3000, seconds=4) * np.exp(-t / 0.2), RATE
    )
    assert found["relative_decay_14"] - found["relative_decay_20"] == approx(np.log(4), abs=0.05)


@pytest.mark.parametrize(("speed", "cell"), [(2.5, 2), (6, 3), (11, 4)])
def test_modulation_lies_at_its_rate(speed, cell):
    found = describe(noise(3) * (1 + 0.6 * np.sin(2 * np.pi * speed * clock(3))), RATE)
    assert np.argmax([found[f"modulation_{n}"] for n in range(1, 26)]) + 1 == cell


def test_a_faint_click_in_an_empty_band_is_not_its_decay():
    tone = saw() * np.minimum(clock() / 0.02, 1) * np.exp(-3 * clock())
    clicked = tone + 0.003 * noise() * (clock() < 0.01)
    clean, found = (describe(x, RATE)["relative_decay_20"] for x in (tone, clicked))
    assert found == approx(clean, abs=0.2)
