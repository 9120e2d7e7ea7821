"""The strongest sinusoids in each frame of a spectrogram."""

from dataclasses import dataclass

import numpy as np

from timbrary.arrays import Floats, Integers
from timbrary.audio.levels import peak
from timbrary.descriptors.front.frames import Spectrogram
from timbrary.kernels import kernel

MOST_PEAKS = 32
_FAINTEST = 10 ** (-50 / 20)  # of a frame's strongest bin


@dataclass(frozen=True)
class Peaks:
    """Frame m has counts[m] peaks, in rising order. Its other slots hold zeros."""

    frequencies: Floats
    amplitudes: Floats
    counts: Integers


def find_peaks(spectra: Spectrogram) -> Peaks:
    return Peaks(*_find_peaks(spectra.magnitudes, spectra.bin_width))


@kernel
def refine_peak(below: float, top: float, above: float) -> tuple[float, float]:
    """A sinusoid's offset in bins and its amplitude, from three bins of a Hann spectrum."""
    offset = max(-0.5, min(0.5, 2 * (above - below) / (below + 2 * top + above)))
    squared = offset * offset
    # The series of (1 - offset²) / sinc(offset), which undoes the window's response there.
    return offset, top * (1 + squared * (0.6449 + 0.27 * squared))


@kernel
def _find_peaks(magnitudes: Floats, bin_width: float) -> tuple[Floats, Floats, Integers]:
    frequencies = np.zeros((len(magnitudes), MOST_PEAKS), np.float32)
    amplitudes = np.zeros((len(magnitudes), MOST_PEAKS), np.float32)
    counts = np.zeros(len(magnitudes), np.int64)
    heights = np.zeros((magnitudes.shape[1] + 5) // 8 * 8, np.float32)  # of bins 1 and up
    is_chosen, bins = np.empty(len(heights), np.uint8), np.empty(MOST_PEAKS + 1, np.uint32)
    eights = is_chosen.view(np.uint64)
    for m in range(len(magnitudes)):
        row = magnitudes[m]
        for k in range(len(row) - 2):
            is_peak = (row[k + 1] > row[k]) & (row[k + 1] >= row[k + 2])
            heights[k] = row[k + 1] if is_peak else np.float32(0)
        floor = peak(row) * _FAINTEST
        count = _mark_above(heights, np.float32(floor), is_chosen)
        while count > MOST_PEAKS:
            floor *= 1.5 if count > 2 * MOST_PEAKS else 1.15
            count = _mark_above(heights, np.float32(floor), is_chosen)
        found = np.uint64(0)
        for eight in range(len(eights)):
            if eights[eight]:
                for k in range(8):  # counting, since no branch here could be predicted
                    bins[found] = 8 * eight + k + 1
                    found += is_chosen[8 * eight + k]
        for i in range(np.int64(found)):
            top = np.int64(bins[i])
            offset, amplitudes[m, i] = refine_peak(row[top - 1], row[top], row[top + 1])
            frequencies[m, i] = (top + offset) * bin_width
        counts[m] = found
    return frequencies, amplitudes, counts


@kernel
def _mark_above(heights: Floats, floor: np.float32, is_above: Integers) -> np.int32:
    count = np.int32(0)
    for k in range(len(heights)):
        is_above[k] = heights[k] > floor
        count = np.int32(count + (heights[k] > floor))
    return count
