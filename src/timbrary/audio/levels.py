"""How large a run of float32 values gets, and where."""

import numpy as np

from timbrary.arrays import Floats
from timbrary.kernels import kernel

_STRIDE = 256


@kernel
def peak(values: Floats) -> float:
    """The largest size, or NaN if there is one.

    Sizes are in the same order as their bits, and only a maximum of integers vectorises.
    """
    bits, top = values.view(np.int32), np.int32(0)
    for n in range(len(bits)):
        top = max(top, np.int32(bits[n] & 0x7FFFFFFF))
    return float(np.int32(top).view(np.float32))


@kernel
def first_reaching(values: Floats, size: float) -> int:
    """The index of the first value of at least this size, or else the length."""
    start = 0
    while start < len(values) and peak(values[start : start + _STRIDE]) < size:
        start += _STRIDE
    while start < len(values) and abs(values[start]) < size:
        start += 1
    return min(start, len(values))


@kernel
def after_last_reaching(values: Floats, size: float) -> int:
    """The index that follows the last value of at least this size, or else 0."""
    stop = len(values)
    while stop > _STRIDE and peak(values[stop - _STRIDE : stop]) < size:
        stop -= _STRIDE
    while stop > 0 and abs(values[stop - 1]) < size:
        stop -= 1
    return stop
