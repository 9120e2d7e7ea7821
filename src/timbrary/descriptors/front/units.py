"""Conversions between units."""

import numpy as np

from timbrary.arrays import Floats


def decibels(amplitudes: Floats, floor: float) -> Floats:
    """Levels against an amplitude of 1, and none below `floor`."""
    return 2 * power_decibels(amplitudes, floor / 2)


def power_decibels(power: Floats, floor: float) -> Floats:
    return np.asarray(10 * np.log10(np.maximum(power, 10 ** (floor / 10))))
