"""Gain, padding and channel layout do not change a sound's timbre."""

from pathlib import Path

import numpy as np
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import timbrary
from timbrary import describe, descriptor_names

from signals import RATE, hat

RECORDINGS = sorted(Path(timbrary.__file__).parent.glob("data/demo/*/*/*/*.ogg"))
recordings = st.sampled_from(RECORDINGS).map(lambda path: soundfile.read(path)[0])


def timbre(samples):
    return describe(samples, RATE, descriptors="timbre")


def assert_same_timbre(changed, original):
    """Rounding still shows in bands that are all but empty, as above a pure kick."""
    a, b = (np.array(list(timbre(samples).values())) for samples in (changed, original))
    assert a == approx(b, abs=0.15, nan_ok=True)
    assert np.isclose(a, b, atol=1e-3, equal_nan=True).mean() > 0.95


@given(recordings, st.floats(-80, 40), st.sampled_from([1, -1]))
def test_gain_and_polarity(samples, decibels, sign):
    assert_same_timbre(sign * 10 ** (decibels / 20) * samples, samples)


@given(recordings, st.integers(0, 40 * RATE), st.integers(0, 3 * RATE))
def test_padding(samples, before, after):
    assert timbre(np.pad(samples, (before, after))) == approx(timbre(samples), nan_ok=True)


@given(recordings, st.lists(st.sampled_from([1, 1, 0.5, 0]), min_size=1, max_size=7), st.booleans())
def test_channel_layout(samples, gains, channels_first):
    channels = np.outer(samples, [*gains, 1])
    assert_same_timbre(channels.T if channels_first else channels, samples)


@given(recordings, st.sampled_from([(1, -1), (-0.9, 1), (1, -1, 1, -1)]))
def test_channels_that_would_cancel(samples, gains):
    assert_same_timbre(np.outer(samples, gains), samples)


@given(recordings, st.floats(0.01, 10))
def test_only_levels_follow_the_gain(samples, gain):
    before, after = describe(samples, RATE), describe(gain * samples, RATE)
    assert after["energy.mean"] == approx(before["energy.mean"] * gain**2, rel=1e-4)
    assert after["loudness.mean"] == approx(before["loudness.mean"] * gain**0.46, rel=1e-3)
    assert after["spectral_centroid.mean"] == approx(before["spectral_centroid.mean"], rel=1e-3)


@settings(max_examples=200)
@given(
    st.integers(0, 10**6),
    st.one_of(st.integers(1, 40), st.integers(1, 12000)),
    st.sampled_from([1000, 8000, 44100, 48000, 192000]),
    st.sampled_from(["noise", "sparse", "steps", "nyquist"]),
    st.sampled_from(["all", "timbre", "park"]),
)
def test_any_signal_gives_numbers_or_nan(seed, length, rate, kind, chosen):
    random = np.random.default_rng(seed)
    samples = {
        "noise": random.normal(size=length),
        "sparse": np.r_[1, random.random(length) < 0.001, -1],
        "steps": np.r_[-np.ones(length), np.ones(length)],
        "nyquist": (-1.0) ** np.arange(length),
    }[kind]
    found = describe(samples, rate, descriptors=chosen)
    assert list(found) == descriptor_names(chosen)
    assert not np.isinf(list(found.values())).any()
    assert np.isfinite(list(found.values())).any()


def test_a_codec_s_pre_echo_does_not_move_the_frames():
    echo = 0.003 * np.random.default_rng(0).standard_normal(1024)
    plain, echoed = (describe(each, RATE, frames=True) for each in (hat(), np.r_[echo, hat()]))
    assert echoed["time"] == approx(plain["time"] + len(echo) / RATE, abs=2e-4)
    assert echoed["energy"] == approx(plain["energy"], rel=0.02)


def test_a_slow_attack_keeps_its_faint_start():
    swell = np.linspace(0, 1, RATE) * np.sin(np.arange(RATE) / 7)
    assert describe(swell, RATE)["sounding_time"] == approx(1, abs=0.002)
