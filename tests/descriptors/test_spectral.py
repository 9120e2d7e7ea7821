import numpy as np
import pytest
from pytest import approx

from timbrary import describe

from signals import RATE, noise, partials, saw, sine


def test_white_noise():
    found, top = describe(noise(4), RATE), RATE / 2
    assert found["spectral_centroid.mean"] == approx(top / 2, rel=0.01)
    assert found["spectral_spread.mean"] == approx(top / np.sqrt(12), rel=0.01)
    assert found["spectral_skewness.mean"] == approx(0, abs=0.02)
    assert found["spectral_kurtosis.mean"] == approx(1.8, rel=0.01)
    assert found["spectral_slope.mean"] == approx(0, abs=2e-9)
    assert found["spectral_rolloff.mean"] == approx(0.95 * top, rel=0.01)
    assert found["spectral_variation.mean"] == approx(1 - np.pi / 4, abs=0.01)
    assert found["spectral_flux.mean"] == approx(np.sqrt(2 - np.pi / 2), abs=0.02)


@pytest.mark.parametrize("rate", [22050, 44100, 48000, 96000])
def test_a_sine_at_any_rate(rate):
    found = describe(sine(1000, rate=rate), rate)
    assert found["spectral_centroid.mean"] == approx(1000, rel=0.002)
    assert found["spectral_rolloff.mean"] == approx(1000, abs=22)
    assert found["spectral_variation.mean"] == approx(0, abs=1e-5)


def test_three_sines_on_exact_bins():
    bins, amplitudes = np.array([20, 50, 200]), np.array([1, 0.5, 0.25])
    frequencies = np.arange(1025) * RATE / 2048
    v = np.zeros(1025)
    v[bins], v[bins - 1], v[bins + 1] = amplitudes, amplitudes / 2, amplitudes / 2  # a Hann window
    p = v / v.sum()
    centroid = p @ frequencies
    spread = np.sqrt(p @ (frequencies - centroid) ** 2)
    expected = {
        "centroid": centroid,
        "spread": spread,
        "skewness": p @ (frequencies - centroid) ** 3 / spread**3,
        "kurtosis": p @ (frequencies - centroid) ** 4 / spread**4,
        "slope": np.polyfit(frequencies, p, 1)[0],
        "decrease": (v[1:] / np.arange(1, 1025)).sum() / v.sum(),
        "rolloff": frequencies[51],
    }
    found = describe(partials(frequencies[bins], amplitudes), RATE)
    assert {name: found[f"spectral_{name}.mean"] for name in expected} == approx(expected, rel=0.01)


def test_energy_of_a_sine():
    assert describe(sine(amplitude=0.5), RATE)["energy.mean"] == approx(0.125, rel=1e-3)


def test_a_saw_is_all_harmonic_energy():
    found = describe(saw(), RATE)
    assert found["harmonic_energy.mean"] == approx(0.774884, rel=0.002)
    assert found["noise_energy.mean"] == approx(0, abs=0.002)


def test_added_noise_is_noise_energy():
    found = describe(saw(seconds=2) + 0.2 * noise(2), RATE)
    assert found["noise_energy.mean"] == approx(0.04, rel=0.12)


def test_texture_of_noise_and_of_a_sine():
    of_noise, of_sine = describe(noise(2), RATE), describe(sine(64 * RATE / 2048), RATE)
    # Rayleigh magnitudes have a geometric mean of 0.8455 times their mean.
    assert of_noise["flatness_7.mean"] == approx(20 * np.log10(0.8455), abs=0.05)
    # Half of a Hann lobe's sum is in its peak, and the band has 47 bins.
    assert of_sine["crest_4.mean"] == approx(20 * np.log10(47 / 2), abs=0.2)
    assert of_sine["bark_amplitude_11"] == approx(1, abs=0.001)
    assert of_sine["ring_time_4"] == approx(1, abs=0.03)
