import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from timbrary import describe
from timbrary.descriptors.front.frames import HOP_SECONDS
from timbrary.descriptors.front.modelling import CORRELATION_LAG, modulation, summarise

from signals import RATE, clock, sine

TIMES = HOP_SECONDS * np.arange(400)


def statistics(track, weights=None):
    weights = np.ones(len(track)) if weights is None else weights
    row = np.r_[
        summarise(track[None], weights, np.ones(1))[0], modulation(track[None], np.ones(1))[0]
    ]
    return dict(
        zip(
            ["mean", "std", "derivative", "correlation", "slope", "rate", "depth"], row, strict=True
        )
    )


def test_a_constant():
    expected = {
        "mean": 7,
        "std": 0,
        "derivative": 0,
        "correlation": 0,
        "slope": 0,
        "rate": np.nan,
        "depth": 0,
    }
    assert statistics(np.full(50, 7.0)) == approx(expected, abs=1e-9, nan_ok=True)


def test_a_ramp():
    found = statistics(5 - 3 * TIMES)
    assert [found["slope"], found["derivative"], found["depth"]] == approx([-3, 3, 0], abs=1e-6)


@pytest.mark.parametrize("rate", [1.2, 4, 9.7])
def test_a_sinusoid(rate):
    found = statistics(10 + 2 * np.sin(2 * np.pi * rate * TIMES))
    assert found["std"] == approx(np.sqrt(2), rel=0.01)
    assert found["derivative"] == approx(8 * rate * np.sinc(rate * HOP_SECONDS), rel=0.01)
    assert found["correlation"] == approx(
        np.cos(2 * np.pi * rate * CORRELATION_LAG * HOP_SECONDS), abs=0.01
    )
    assert [found["rate"], found["depth"]] == approx([rate, 2], rel=0.01)


@given(st.integers(0, 1000), st.integers(12, 200))
def test_gaps_and_weights_agree_with_numpy(seed, frames):
    random = np.random.default_rng(seed)
    track, weights = random.normal(size=frames), random.uniform(0.1, 1, frames)
    track[random.integers(frames, size=3)] = np.nan
    known = ~np.isnan(track)
    t, d, q = TIMES[:frames][known], track[known], weights[known]
    found = statistics(track, weights)
    assert found["mean"] == approx(np.average(d, weights=q))
    assert found["std"] == approx(np.sqrt(np.cov(d, aweights=q, bias=True)))
    assert found["slope"] == approx(np.polyfit(t, d, 1, w=np.sqrt(q))[0])
    assert np.isfinite([found["derivative"], found["correlation"], found["depth"]]).all()


def test_one_frame_has_no_change_to_measure():
    found = statistics(np.array([3.0]))
    assert (found.pop("mean"), found.pop("std")) == (3, 0)
    assert np.isnan(list(found.values())).all()


def test_a_sweep_from_audio():
    t = clock(2)
    found = describe(np.sin(2 * np.pi * (1000 * t + 250 * t**2)), RATE)
    assert found["spectral_centroid.mean"] == approx(1500, rel=0.01)
    assert found["spectral_centroid.slope"] == approx(500, rel=0.01)
    assert found["spectral_centroid.derivative"] == approx(500, rel=0.01)


def test_frames_count_by_loudness_and_silent_ones_not_at_all():
    signal = np.r_[sine(1000, seconds=4), np.zeros(RATE), sine(3000, 0.01, seconds=4)]
    curves, found = describe(signal, RATE, frames=True), describe(signal, RATE)
    gap = (curves["time"] > 4.1) & (curves["time"] < 4.9)
    assert np.isnan(curves["spectral_centroid"][gap]).all()
    assert curves["energy"][gap] == approx(0, abs=1e-9)
    weight = 1e-4**0.23
    assert found["spectral_centroid.mean"] == approx(
        (1000 + 3000 * weight) / (1 + weight), rel=0.03
    )
