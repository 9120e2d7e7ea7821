"""Conversions between units."""

from math import log

import numpy as np

from timbrary.arrays import Floats
from timbrary.audio.levels import peak

_DECIBELS_PER_LOG = 10 / log(10)  # of power; on most processors only `log` is vectorised


def power_decibels(power: Floats, floor: float) -> Floats:
    levels: Floats = _DECIBELS_PER_LOG * np.log(np.maximum(power, 10 ** (floor / 10)))
    return levels


def relative_decibels(power: Floats, floor: float) -> Floats:
    """Against the highest. The power is in float32."""
    return power_decibels(power / peak(power.ravel()), floor)
