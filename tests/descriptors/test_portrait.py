"""What the browser shows of a sound, and how loud it plays it."""

import numpy as np
import pytest
from pytest import approx

from timbrary import TimbraryError
from timbrary.audio.read import read_array
from timbrary.descriptors import engine
from timbrary.descriptors.audition import matching_gain
from timbrary.descriptors.catalogue import ALL
from timbrary.descriptors.portrait import TRACKS, portray

from signals import RATE, hat, noise, sine


def gain(samples):
    sound = read_array(samples, RATE)
    return matching_gain(engine.compute(sound)[0], sound.outline.peak)


def decibels(samples):
    return 20 * np.log10(gain(samples) * samples.std())


def test_sounds_play_equally_loud():
    assert decibels(sine(500, 1e-3)) == approx(-21, abs=0.3) == decibels(sine(500, 1))
    assert decibels(sine(6000)) == approx(-25, abs=0.3)  # the ear is keener there
    assert gain(hat()) == approx(100 * gain(100 * hat()), rel=1e-3)


def test_no_gain_clips():
    spiked = np.r_[0.002 * noise(), 1, 0.002 * noise()]
    assert gain(spiked) == approx(0.9)
    assert matching_gain(np.full(len(ALL), np.nan), 0.01) == approx(35)


def test_the_spectrogram_puts_tones_at_their_times_and_frequencies():
    found = portray(read_array(np.r_[np.zeros(RATE), sine(200), sine(5000)], RATE), ["fundamental"])
    assert (found.start, found.stop) == approx((1, 3), abs=0.01)
    levels = np.frombuffer(found.levels, np.uint8).reshape(-1, found.columns)
    hertz = np.geomspace(found.highest, found.lowest, len(levels))
    assert hertz[levels[:, [80, 240]].argmax(axis=0)] == approx([200, 5000], rel=0.07)
    [curve] = found.curves
    assert (curve.unit, curve.values[10]) == ("Hz", approx(200, rel=0.01))


@pytest.mark.parametrize(
    ("frames", "rate"), [(2, 1000), (3, 768_000), (9000, 8000), (9000, 192_000)]
)
def test_any_sound_has_every_curve(frames, rate):
    found = portray(read_array(noise()[:frames], rate), list(TRACKS))
    assert {len(curve.values) for curve in found.curves} == {len(found.times)}


def test_an_unknown_track_is_named():
    with pytest.raises(TimbraryError, match="no track duration"):
        portray(read_array(sine(), RATE), ["duration"])
