import numpy as np
import pytest
from pytest import approx

from timbrary import describe
from timbrary.descriptors.families.harmonic import balance

from signals import RATE, clock, noise, partials, saw, sine, vibrato

NUMBERS = np.arange(1, 11)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("fundamental", 220),
        ("odd_to_even_ratio", 10 * np.log10(3.23546)),
        ("tristimulus_1", 0.341417),
        ("tristimulus_2", 0.369869),
        ("tristimulus_3", 0.288714),
        ("harmonic_deviation", 0.0575351),
        ("harmonic_spectral_centroid", 751.118),
        ("harmonic_spectral_spread", 587.090),
        ("harmonic_spectral_skewness", 0.98438),
        ("harmonic_spectral_kurtosis", 2.82697),
        ("harmonic_spectral_slope", -1.14922e-4),
        ("harmonic_spectral_decrease", -1),
        ("harmonic_spectral_rolloff", 1320),
        ("harmonic_level_2", 10 * np.log10(0.25 / 1.549768)),
    ],
)
def test_saw(name, expected):
    assert describe(saw(), RATE)[f"{name}.mean"] == approx(expected, rel=0.003)


@pytest.mark.parametrize(
    "name", ["noisiness", "weighted_inharmonicity", "harmonic_spectral_variation"]
)
def test_what_a_steady_saw_lacks(name):
    assert describe(saw(), RATE)[f"{name}.mean"] == approx(0, abs=0.002)


@pytest.mark.parametrize("pitch", [27.5, 41.2, 80, 89, 92, 130, 1500])
def test_harmonics_are_resolved_at_any_pitch(pitch):
    found = describe(saw(pitch), RATE)
    assert found["tristimulus_1.mean"] == approx(0.341417, rel=0.01)
    assert found["harmonic_spectral_centroid.mean"] == approx(751.118 * pitch / 220, rel=0.01)
    assert found["noisiness.mean"] < 0.02


@pytest.mark.parametrize("note", range(21, 109, 3))
def test_pitch_across_the_piano(note):
    pitch = 440 * 2 ** ((note - 69) / 12)
    numbers = NUMBERS[NUMBERS * pitch < 20000]
    for signal in (sine(pitch), partials(pitch * numbers, 1 / numbers)):
        assert describe(signal, RATE, descriptors=["pitch"])["pitch"] == approx(pitch, rel=0.002)


def test_pitch_without_the_fundamental():
    assert describe(saw() - sine(220), RATE)["pitch"] == approx(220, rel=0.001)


@pytest.mark.parametrize(
    "signal", [noise(), np.diff(noise()), sine(9000)], ids=["white", "blue", "too high"]
)
def test_no_pitch(signal):
    found = describe(signal, RATE)
    assert np.isnan([found["pitch"], found["tristimulus_1.mean"], found["jitter"]]).all()
    assert found["noisiness.mean"] == approx(1)
    assert found["periodicity.mean"] < 0.1


@pytest.mark.parametrize("exponent", [1, 2], ids=["pink", "brown"])
@pytest.mark.parametrize("seed", range(3))
def test_rumble_has_no_pitch(exponent, seed):
    spectrum = np.fft.rfft(noise(2, seed))
    spectrum *= np.maximum(np.fft.rfftfreq(2 * RATE, 1 / RATE), 20) ** (-exponent / 2)
    assert np.isnan(describe(np.fft.irfft(spectrum), RATE)["pitch"])


def test_equal_noise_makes_half_the_energy_noisy():
    found = describe(saw(seconds=2) + np.sqrt(0.774884) * noise(2), RATE)
    assert found["pitch"] == approx(220, rel=0.002)
    assert found["noisiness.mean"] == approx(0.5, abs=0.05)
    assert found["periodicity.mean"] == approx(0.5, abs=0.05)


def test_a_square_wave_reaches_the_limit_of_odd_to_even():
    odd = NUMBERS[::2]
    assert describe(partials(220 * odd, 1 / odd), RATE)["odd_to_even_ratio.mean"] == approx(40)


def test_weighted_inharmonicity_of_two_equal_partials():
    frequencies, amplitudes = np.float32([[100, 210]]), np.float32([[1, 1]])
    assert balance(frequencies, amplitudes, np.array([2]), np.array([100.0]))[-1, 0] == approx(0.1)


def test_harmonic_variation_of_a_changing_balance():
    angle = 8 * clock() + 0.1  # of the vector of two amplitudes, in radians
    swing = 0.7 + 0.5 * np.sin(angle)
    signal = np.cos(swing) * sine(400) + np.sin(swing) * sine(800)
    found = describe(signal, RATE, frames=True)
    expected = 1 - np.cos(np.diff(np.interp(found["time"], clock(), swing)))
    assert found["harmonic_spectral_variation"][1:] == approx(expected, abs=1e-4)


def test_vibrato():
    found = describe(vibrato(330, depth=0.02, speed=5.5), RATE)
    assert found["pitch"] == approx(330, rel=0.005)
    assert found["vibrato_rate"] == approx(5.5, abs=0.05)
    assert found["vibrato_depth"] == approx(1200 * np.log2(1.02), rel=0.05)
    assert found["fundamental.modulation_depth"] == approx(6.6, rel=0.05)
