import numpy as np
import pytest
from pytest import approx

from timbrary import describe

from signals import RATE, clock, noise, sine


def shaped(envelope, seconds=2.0, frequency=1000):
    return describe(sine(frequency, seconds=seconds) * envelope(clock(seconds)), RATE)


@pytest.mark.parametrize("rise", [0.1, 0.4])
@pytest.mark.parametrize("frequency", [110, 345, 1000])
def test_attack_of_a_ramp(rise, frequency):
    found = shaped(lambda t: np.minimum(t / rise, 1), frequency=frequency)
    assert found["attack_time"] == approx(0.7 * rise, rel=0.02)
    assert found["log_attack_time"] == approx(np.log10(0.925 * rise), abs=0.02)


def test_weakest_effort_ignores_a_swell_after_the_attack():
    found = shaped(lambda t: np.interp(t, [0, 0.1, 2], [0, 0.72, 1]))
    assert 10 ** found["log_attack_time"] < 0.12
    assert found["attack_time"] > 1


@pytest.mark.parametrize("tau", [0.25, 0.5])
def test_exponential_decay(tau):
    found = shaped(lambda t: np.exp(-t / tau), seconds=3)
    assert found["temporal_decrease"] == approx(-1 / tau, rel=0.01)
    assert found["temporal_centroid"] == approx(0.6652 * tau, rel=0.05)
    assert found["effective_duration"] == approx(0.9163 * tau, rel=0.06)
    assert found["fall_time_2"] == approx(tau * np.log(2), abs=0.003)
    assert found["tremolo_depth"] < 0.005


def test_rectangle():
    found = shaped(np.ones_like)
    assert found["duration"] == 2
    assert found["temporal_centroid"] == approx(1, rel=0.01)
    assert found["effective_duration"] == approx(2, rel=0.01)
    assert found["temporal_decrease"] == approx(0, abs=0.02)
    assert found["attack_time"] < 0.012


def test_a_low_note_leaves_no_ripple_in_the_envelope():
    found = shaped(np.ones_like, frequency=31)
    assert found["effective_duration"] == approx(2, rel=0.02)
    assert found["envelope_quantile_1"] == approx(1, abs=0.02)


@pytest.mark.parametrize(("speed", "depth"), [(3, 0.1), (6, 0.3), (9, 0.2)])
def test_tremolo(speed, depth):
    found = shaped(lambda t: 1 + depth * np.sin(2 * np.pi * speed * t), seconds=4)
    assert found["tremolo_rate"] == approx(speed, abs=0.05)
    assert found["tremolo_depth"] == approx(depth, rel=0.05)


def test_zero_crossing_rate():
    assert describe(sine(440), RATE)["zero_crossing_rate.mean"] == approx(880, rel=0.005)
    assert describe(noise(), RATE)["zero_crossing_rate.mean"] == approx(RATE / 2, rel=0.02)


def test_autocorrelation():
    of_sine, of_noise = describe(sine(440), RATE), describe(noise(rate=11025), 11025)
    for lag in range(1, 13):
        expected = (1 - lag / 512) * np.cos(2 * np.pi * 440 * lag / 11025)
        assert of_sine[f"autocorrelation_{lag}.mean"] == approx(expected, abs=0.005)
        assert of_noise[f"autocorrelation_{lag}.mean"] == approx(0, abs=0.1)


def test_the_shape_of_a_waveform():
    of_sine, of_noise = describe(sine(), RATE), describe(noise(), RATE)
    assert [of_sine[f"waveform_kurtosis_{n}"] for n in (1, 2, 3)] == approx([1.5] * 3, rel=0.01)
    assert of_noise["waveform_kurtosis_1"] == approx(3, rel=0.1)
    # Pulses that fill a share p of the time have a skewness of (1 - 2p) / sqrt(p (1 - p)).
    pulses = describe(1.0 * (np.arange(RATE) % 100 < 10), RATE)
    assert pulses["waveform_asymmetry_1"] == approx(np.sqrt(0.8 / 0.3), rel=0.02)
