"""Windows that slide along a curve. Its first and last values repeat beyond its ends."""

import numpy as np

from timbrary.arrays import Floats
from timbrary.kernels import kernel


@kernel
def _extended(levels: Floats, reach: int) -> Floats:
    longer = np.empty(len(levels) + 2 * reach, np.float32)
    for n in range(len(longer)):
        longer[n] = levels[min(max(0, n - reach), len(levels) - 1)]
    return longer


@kernel
def running_minimum(levels: Floats, reach: int) -> Floats:
    """Over `reach` places to each side. The window doubles at each pass."""
    lowest, width = _extended(levels, reach), 1
    while width <= 2 * reach:
        shift = min(width, 2 * reach + 1 - width)
        later = lowest[shift:]
        for n in range(len(later)):
            lowest[n] = min(lowest[n], later[n])
        width += shift
    return lowest[: len(levels)]


@kernel
def running_mean(levels: Floats, reach: int) -> Floats:
    longer, means = _extended(levels, reach), np.zeros(len(levels), np.float32)
    for shift in range(2 * reach + 1):
        later = longer[shift:]
        for n in range(len(means)):
            means[n] += later[n] * np.float32(1 / (2 * reach + 1))
    return means
