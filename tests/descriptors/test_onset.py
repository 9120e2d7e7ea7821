import numpy as np
from pytest import approx

from timbrary import describe

from signals import RATE, clock, noise, partials, saw, sine, vibrato


def test_onset_levels_follow_a_decay():
    found = describe(sine(2000) * np.exp(-clock() / 0.1), RATE)
    # The last two spans are centred 55 ms apart, and the band from 1,200 to 3,000 Hz is the third.
    assert found["onset_level_33"] - found["onset_level_28"] == approx(-8.686 * 0.55, abs=0.3)
    assert found["onset_flutter_3"] == approx(86.86 * 128 / RATE, rel=0.02)
    assert found["onset_restrike_3"] < 1


def test_a_clap_strikes_again():
    t = clock(0.3)
    single, clap = np.exp(-t / 0.004), np.exp(-np.where(t < 0.045, t % 0.015, t - 0.03) / 0.004)
    once, again = (
        describe(noise(0.3) * shape, RATE)["onset_restrike_5"] for shape in (single, clap)
    )
    assert once < 2 < 12 < again


def test_a_band_that_comes_late():
    t = clock(0.3)
    late = sine(5000, seconds=0.3) * np.exp(-np.square((t - 0.1) / 0.01))
    found = describe(sine(800, seconds=0.3) * np.exp(-t / 0.005) + late, RATE)
    assert found["onset_delay_4"] - found["onset_delay_2"] == approx(0.1, abs=0.005)


def test_a_harmonic_that_comes_late():
    found = describe(partials([300, 600], [1, 0.5]) + sine(900, 0.2) * (clock() > 0.3), RATE)
    assert found["harmonic_delay_3"] - found["harmonic_delay_2"] == approx(0.29, abs=0.02)
    assert found["harmonic_head_start_3"] < -30
    assert found["harmonic_head_start_2"] == approx(0, abs=0.3)


def test_a_scoop_into_the_note():
    phase = 2 * np.pi * np.cumsum(300 * 2 ** (np.where(clock() < 0.25, -80, 0) / 1200)) / RATE
    found = describe(sum(np.sin(h * phase) / h for h in range(1, 11)), RATE)
    offsets = [found[f"pitch_{name}"] for name in ("start", "settling", "scoop", "end", "wander")]
    assert offsets == approx([-80, -80, 80, 0, 0], abs=1)


def test_vibrato_wanders_and_a_stiff_string_is_mistuned():
    found = describe(vibrato(300, 2 ** (30 / 1200) - 1, 2), RATE)
    assert found["pitch_wander"] == approx(30 / np.sqrt(2), rel=0.1)
    assert found["pitch_drift"] == approx(found["pitch_wander"] * 4 * np.pi * 1024 / RATE, rel=0.15)
    numbers = np.arange(1, 9)
    stiff = describe(partials(200 * numbers * np.sqrt(1 + 4e-4 * numbers**2), 1 / numbers), RATE)
    assert stiff["high_mistuning"] == approx(600 * np.log2(1 + 4e-4 * 36), rel=0.1)
    assert describe(saw(), RATE)["high_mistuning"] < 0.2


def test_noise_has_no_gesture():
    found = describe(noise(), RATE)
    assert np.isnan([found["pitch_start"], found["harmonic_delay_1"]]).all()
