"""Windows that slide along a curve. Its first and last values repeat beyond its ends."""

import numpy as np

from timbrary.arrays import Floats


def extended(levels: Floats, reach: int) -> Floats:
    return levels.take(np.arange(-reach, len(levels) + reach), mode="clip")


def running_minimum(levels: Floats, reach: int) -> Floats:
    """Over `reach` places to each side. The window doubles at each pass."""
    lowest, width = extended(levels, reach), 1
    while shift := min(width, 2 * reach + 1 - width):
        lowest, width = np.minimum(lowest[:-shift], lowest[shift:]), width + shift
    return lowest
