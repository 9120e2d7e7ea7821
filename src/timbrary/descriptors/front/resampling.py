"""Change a signal's rate."""

from functools import cache

import numpy as np

from timbrary.arrays import Floats
from timbrary.descriptors.front.frames import Signal
from timbrary.kernels import kernel

_PAIRS, _KAISER = 8, 12.0  # of taps, and their window: what would alias is over 100 dB down


def resample(signal: Signal, rate: int) -> Signal:
    if signal.rate == rate:
        return signal
    import soxr

    samples = signal.samples
    shortest = 2 * signal.rate // rate + 1  # or nothing would come out
    if len(samples) < shortest:
        samples = np.pad(samples, (0, shortest))
    if signal.rate != 4 * rate:
        return Signal(soxr.resample(samples, signal.rate, rate), rate)
    # Only the second halving needs a steep filter, and a gentle one vectorises better than soxr's.
    lower = soxr.resample(_halve(samples, _half_band()), 2, 1)
    return Signal(lower[: (len(samples) + 2) // 4], rate)


@cache
def _half_band() -> tuple[np.float32, ...]:
    """The taps 1, 3, 5 … from the middle one, which is a half. The others are 0."""
    taps = np.sinc(np.arange(0.5, _PAIRS)) * np.kaiser(4 * _PAIRS - 1, _KAISER)[2 * _PAIRS :: 2]
    return tuple((taps / taps.sum() / 4).astype(np.float32))


@kernel
def _halve(samples: Floats, taps: tuple[np.float32, ...]) -> Floats:
    """Half as many samples and the filter's tail, true in the lowest quarter of the band."""
    pairs = len(samples) // 2
    even, odd = np.empty(pairs + _PAIRS, np.float32), np.empty(pairs + 3 * _PAIRS, np.float32)
    even[pairs:] = odd[:_PAIRS] = odd[pairs + _PAIRS :] = 0
    even[pairs] = samples[-1] * (len(samples) % 2)
    for n in range(pairs):
        even[n], odd[n + _PAIRS] = samples[2 * n], samples[2 * n + 1]
    for n in range(len(even)):
        total = np.float32(0.5) * even[n]
        for k in range(_PAIRS):
            total += taps[k] * (odd[n + _PAIRS - 1 - k] + odd[n + _PAIRS + k])
        even[n] = total
    return even
