import numpy as np
import pytest
from pytest import approx
from scipy.signal import lfilter

from timbrary import describe
from timbrary.descriptors.families.park import TWELVE
from timbrary.descriptors.front.frames import HOP_SECONDS

from signals import RATE, clock, noise, partials, pluck, saw, sine, vibrato

NUMBERS = np.arange(1, 11)


@pytest.fixture(params=["all", "park"])
def measure(request):
    """Park's descriptors under their plain names, through either set."""

    def measure(signal, rate=RATE):
        found = describe(signal, rate, descriptors=request.param)
        return {TWELVE.get(name, name): value for name, value in found.items()}

    return measure


def test_a_steady_saw(measure):
    found = measure(saw())
    assert found["harmonic_slope"] == approx(-6.0206, abs=0.01)
    for name in ("shimmer", "jitter", "inharmonicity", "harmonic_expansion", "flux_shift"):
        assert found[name] == approx(0, abs=5e-4), name


def test_shimmer_of_a_tremolo(measure):
    found = measure(saw(seconds=2) * (1 + 0.2 * np.sin(2 * np.pi * 4 * clock(2))))
    assert found["shimmer"] == approx(0.8 / np.pi * np.sin(np.pi * 4 * HOP_SECONDS), rel=0.05)


def test_jitter_of_a_vibrato(measure):
    found = measure(vibrato(220, depth=0.01, speed=4))
    assert found["jitter"] == approx(0.04 / np.pi * np.sin(np.pi * 4 * HOP_SECONDS), rel=0.05)


def test_a_stiff_string(measure):
    found = measure(partials(220 * NUMBERS * np.sqrt(1 + 1e-4 * NUMBERS**2), 1 / NUMBERS))
    assert found["inharmonicity"] == approx(0.001872, rel=0.02)
    assert found["harmonic_expansion"] == approx(0.002005, rel=0.02)


@pytest.mark.parametrize("stretch", [-0.005, 0.01])
def test_expansion_and_contraction(measure, stretch):
    found = measure(partials(220 * NUMBERS ** (1 + stretch), 1 / NUMBERS))
    assert found["harmonic_expansion"] == approx(stretch, rel=0.01)


def test_flux_shift_of_a_noisy_attack(measure):
    t = clock(1.5)
    signal = np.where(t < 0.3, noise(1.5) * t / 0.3, 1.2 * np.sqrt(2) * sine(seconds=1.5))
    assert measure(signal)["flux_shift"] == approx(np.sqrt(2 - np.pi / 2), abs=0.1)


def test_lpc_noise(measure):
    assert measure(noise(2))["lpc_noise.mean"] > 0.7
    assert measure(sine())["lpc_noise.mean"] < 1e-6


def test_lpc_noise_at_parks_rate():
    white = noise(2, rate=22050)
    for signal, expected in ((white, 0.98), (lfilter([1], [1, -0.9], white), 0.19)):
        found = describe(signal, 22050, descriptors="park")
        assert found["park_lpc_noise"] == approx(expected, abs=0.015)


def test_the_set_hears_two_seconds_from_the_onset():
    start = pluck(seconds=2)
    expected = describe(start, RATE, descriptors="park")
    longer = np.r_[np.zeros(RATE), start, 0.01 * noise()]
    assert describe(longer, RATE, descriptors="park") == approx(expected, rel=0.02, abs=1e-4)


def test_the_set_hears_nothing_above_11_khz():
    found = describe(sine(1000) + sine(15000), RATE, descriptors="park")
    assert found["park_spectral_centroid"] == approx(1000, rel=0.01)
    assert found["park_zero_crossing_rate"] == approx(2000, rel=0.01)
