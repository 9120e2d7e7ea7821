"""A whole file's waveform, small enough to store and to send with every row of a list."""

from typing import NamedTuple, Self

import numpy as np

from timbrary.arrays import Floats
from timbrary.audio.levels import peak
from timbrary.kernels import kernel

COLUMNS = 128
_STEPS = np.arange(COLUMNS)


class Outline(NamedTuple):
    onset: float = 0.0  # seconds of silence before the sound
    peak: float = 1.0
    heights: bytes = b""  # of each column; the peak has 255

    @classmethod
    def of(cls, onset: float, lengths: list[int], peaks: list[Floats]) -> Self:
        """From the length of each block, and its `column_peaks`."""
        joined = peaks[0]
        if len(peaks) > 1:
            sizes, joined = np.array(lengths)[:, None], np.zeros_like(joined)
            middles = sizes.cumsum(axis=0) - sizes * (1 - (_STEPS + 0.5) / COLUMNS)
            np.maximum.at(joined, (middles * COLUMNS / sizes.sum()).astype(int), peaks)
        top = peak(joined)
        return cls(onset, top, (joined * (255 / top) + 0.5).astype(np.uint8).tobytes())


@kernel
def column_peaks(samples: Floats) -> Floats:
    """The largest size of a sample in each of `COLUMNS` equal parts."""
    peaks = np.empty(COLUMNS, np.float32)
    for column in range(COLUMNS):
        start, stop = column * len(samples) // COLUMNS, (column + 1) * len(samples) // COLUMNS
        peaks[column] = peak(samples[start : max(stop, start + 1)])
    return peaks
