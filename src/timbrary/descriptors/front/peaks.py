"""The strongest sinusoids in each frame of a spectrogram."""

from dataclasses import dataclass

import numpy as np

from timbrary.arrays import Floats, Integers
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
    frames = len(spectra.magnitudes)
    frequencies, amplitudes = np.zeros((2, frames, MOST_PEAKS), np.float32)
    counts = np.zeros(frames, np.int64)
    floors = spectra.magnitudes.max(axis=1) * np.float32(_FAINTEST)
    _find_peaks(spectra.magnitudes, floors, spectra.bin_width, frequencies, amplitudes, counts)
    return Peaks(frequencies, amplitudes, counts)


@kernel
def refine_peak(below: float, peak: float, above: float) -> tuple[float, float]:
    """A sinusoid's offset in bins and its amplitude, from three bins of a Hann spectrum."""
    offset = max(-0.5, min(0.5, 2 * (above - below) / (below + 2 * peak + above)))
    squared = offset * offset
    # The series of (1 - offset²) / sinc(offset), which undoes the window's response there.
    return offset, peak * (1 + squared * (0.6449 + 0.27 * squared))


@kernel
def _find_peaks(
    magnitudes: Floats,
    floors: Floats,
    bin_width: float,
    frequencies: Floats,
    amplitudes: Floats,
    counts: Integers,
) -> None:
    bins = np.empty(magnitudes.shape[1], np.uint32)
    is_peak = np.empty(magnitudes.shape[1] - 2, np.uint8)
    for m in range(len(magnitudes)):
        row, floor = magnitudes[m], floors[m]
        # Counting instead of branching: in noise, no branch here could be predicted.
        for k in range(len(is_peak)):
            is_peak[k] = (row[k + 1] > row[k]) & (row[k + 1] >= row[k + 2]) & (row[k + 1] > floor)
        count = np.uint64(0)
        for k in range(len(is_peak)):
            bins[count] = k + 1
            count += is_peak[k]
        while count > MOST_PEAKS:
            floor *= 1.5 if count > 2 * MOST_PEAKS else 1.15
            candidates, count = bins[:count], np.uint64(0)
            for index in candidates:
                bins[count] = index
                count += np.uint64(row[index] > floor)
        for i in range(count):
            k = int(bins[i])
            offset, amplitudes[m, i] = refine_peak(row[k - 1], row[k], row[k + 1])
            frequencies[m, i] = (k + offset) * bin_width
        counts[m] = count
