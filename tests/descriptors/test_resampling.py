import numpy as np
import pytest
import soxr

from timbrary.descriptors.front.frames import Signal
from timbrary.descriptors.front.resampling import resample

from signals import RATE, noise, sine


def quartered(samples):
    return resample(Signal(samples.astype(np.float32), RATE), RATE // 4).samples


@pytest.mark.parametrize("length", [9, 1000, 1001, 1002, 1003, RATE])
def test_a_quarter_of_the_rate_is_as_from_soxr(length):
    samples = noise()[:length]
    expected = soxr.resample(samples, RATE, RATE // 4)
    assert quartered(samples) == pytest.approx(expected, abs=5e-3)


@pytest.mark.parametrize("frequency", [5600, 9000, 16600, 17500, 19000, 22000])
def test_nothing_aliases(frequency):
    assert np.abs(quartered(sine(frequency))[1000:-1000]).max() < 1e-5
