import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.ndimage import minimum_filter1d
from scipy.signal import butter, sosfilt

from timbrary import describe
from timbrary.descriptors.front.running import running_minimum

from signals import RATE, noise, partials, saw, sine

OCTAVES_A_LEVEL = np.log2(15000 / 70) / 24


def series(found, name, numbers):
    return np.array([found[f"{name}_{n}"] for n in numbers])


@pytest.mark.parametrize("pitch", [130, 220, 415])
def test_the_formant_curve_is_the_same_at_any_pitch(pitch):
    frequencies = np.arange(pitch, 15000, pitch)
    found = describe(partials(frequencies, 100 / frequencies), RATE)
    levels = series(found, "formant_level", range(10, 23))
    assert np.diff(levels) == approx(-6.02 * OCTAVES_A_LEVEL, abs=0.1)
    assert found["formant_step_10"] == approx(-6.02 * 1.5 * OCTAVES_A_LEVEL, abs=0.1)


def test_the_floor_shows_a_resonance_between_the_harmonics():
    breath = sosfilt(butter(2, [980, 1180], "bandpass", fs=RATE, output="sos"), noise(2))
    found = describe(saw(220, 2) + 0.3 * breath, RATE)
    assert series(found, "floor_level", range(1, 20)).argmax() + 1 == 13  # 955 to 1,203 Hz


def test_the_floor_follows_the_noise():
    quiet, loud = (describe(saw(300, 2) + level * noise(2), RATE) for level in (0.01, 0.1))
    assert loud["floor_depth"] - quiet["floor_depth"] == approx(20, abs=2)


def test_ripple_and_the_dominant_frequency():
    of_noise, of_saw = describe(noise(4), RATE), describe(saw(200), RATE)
    assert of_noise["ripple_9"] < 0.5 < 10 < of_saw["ripple_9"]
    on_a_bin = 100 * 11025 / 1536
    found = describe(sine(on_a_bin), RATE)
    assert found["dominant_frequency"] == approx(on_a_bin)
    assert found["dominant_level"] == approx(10 * np.log10(1 / 1.5), abs=0.01)  # Hann's width


def test_peak_cepstra_of_a_steady_sound_are_its_mfccs():
    found = describe(partials(np.arange(1, 200) * RATE / 512, np.ones(199) / 99)[100:], RATE)
    mfccs = [found[f"mfcc_{n}.mean"] for n in range(1, 17)]
    assert series(found, "peak_cepstrum", range(1, 17)) == approx(mfccs, abs=0.5)


@given(st.lists(st.floats(-9, 9), min_size=1, max_size=40), st.integers(0, 50))
def test_running_minimum(values, reach):
    expected = minimum_filter1d(values, 2 * reach + 1, mode="nearest")
    assert running_minimum(np.array(values, np.float32), reach) == approx(expected, abs=1e-6)
