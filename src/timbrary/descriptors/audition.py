"""The gain at which sounds play about equally loud, worked out from their stored descriptors."""

import numpy as np

from timbrary.arrays import Floats
from timbrary.descriptors.front.bands import BARK_BANDS, BARK_EDGES
from timbrary.descriptors.subsets import in_units

_TARGET = 10 ** (-21 / 10)  # mean square; low enough that few hits would clip on the way there
_HEADROOM = 0.9
_INTEGRATION_SECONDS = 0.1  # a briefer sound seems quieter in proportion
_UNMEASURED_PEAK = 0.35
_MIDDLES = np.convolve(BARK_EDGES, [0.5, 0.5], "valid")
# The shape of the K weighting in ITU-R BS.1770: it falls away below 40 Hz, and gains 4 dB above 2k.
_WEIGHTS = (_MIDDLES**2 / (_MIDDLES**2 + 38**2)) ** 2 * (1 + 1.5 / (1 + (1700 / _MIDDLES) ** 4))
_NAMES = ["energy.mean", "energy.std", "sounding_time"]
_NAMES += [f"bark_amplitude_{band + 1}" for band in range(BARK_BANDS)]


def matching_gain(values: Floats, peak: float) -> float:
    """From a row of the set "all". No gain takes the file's peak to full scale."""
    mean, spread, seconds, *amplitudes = in_units(values[None], _NAMES)[0].astype(float)
    # A listener judges by the louder part of a sound, not by its tail.
    level = (mean + spread) * max(np.square(amplitudes) @ _WEIGHTS, 0.1)
    level *= min(1, seconds / _INTEGRATION_SECONDS)
    if not level > 0:
        return _UNMEASURED_PEAK / peak
    return float(min(np.sqrt(_TARGET / level), _HEADROOM / peak))
