"""A whole file's waveform, small enough to store and to send with every row of a list."""

from typing import NamedTuple, Self

import numpy as np

from timbrary.arrays import Floats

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
        peak = float(joined.max())
        return cls(onset, peak, (joined * (255 / peak) + 0.5).astype(np.uint8).tobytes())


def column_peaks(block: Floats) -> Floats:
    """The largest size of a sample in each of `COLUMNS` equal parts."""
    samples = block.ravel()
    starts = _STEPS * len(samples) // COLUMNS
    return np.maximum(np.maximum.reduceat(samples, starts), -np.minimum.reduceat(samples, starts))
