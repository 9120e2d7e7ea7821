"""Conversions between units."""

import numpy as np

from timbrary.arrays import Floats


def decibels(amplitudes: Floats, floor: float) -> Floats:
    """Levels against an amplitude of 1, and none below `floor`."""
    return np.asarray(20 * np.log10(np.maximum(amplitudes, 10 ** (floor / 20))))
