"""The frequency and amplitude of each harmonic in each pitched frame."""

from dataclasses import dataclass

import numpy as np

from timbrary.arrays import Floats, Integers
from timbrary.descriptors.front.frames import Spectrogram
from timbrary.descriptors.front.peaks import refine_peak
from timbrary.kernels import kernel

HARMONICS = 20
_LEAST_SPACING = 4.2  # bins between harmonics that a Hann window still keeps apart
_REACH = 0.3  # how far from its predicted place a harmonic may lie, in fundamentals
_FAINTEST = 1e-3  # the series ends at the last harmonic within 60 dB of the strongest
_PROMINENCE = 3.0  # how far a partial stands above the gaps beside it, unlike noise
_MISSES = 3  # past HARMONICS, this many without a partial end the search


@dataclass(frozen=True)
class Harmonics:
    """A row per frame. A missing harmonic keeps its slot, with amplitude 0."""

    frequencies: Floats
    amplitudes: Floats
    counts: Integers  # length of the series; 0 in an unpitched frame
    fundamental: Floats  # Hz, fitted to the harmonics; NaN in an unpitched frame
    share: Floats  # of the frame's energy that is in harmonics, however many there are


def find_harmonics(short: Spectrogram, long: Spectrogram, pitch: Floats) -> Harmonics:
    """Use the short window wherever it resolves the harmonics, as it follows vibrato better."""
    spectra = (short.magnitudes, long.magnitudes), (short.energy, long.energy)
    return Harmonics(*_follow_series(*spectra, (short.bin_width, long.bin_width), pitch))


@kernel
def _follow_series(
    magnitudes: tuple[Floats, Floats],
    energy: tuple[Floats, Floats],
    bin_widths: tuple[float, float],
    pitch: Floats,
) -> tuple[Floats, Floats, Integers, Floats, Floats]:
    frequencies = np.zeros((len(pitch), HARMONICS), np.float32)
    amplitudes = np.zeros((len(pitch), HARMONICS), np.float32)
    counts, share = np.zeros(len(pitch), np.int64), np.zeros(len(pitch))
    fundamental = np.empty(len(pitch))
    for m in range(len(pitch)):
        window = 0 if pitch[m] >= _LEAST_SPACING * bin_widths[0] else 1
        row, bin_width = magnitudes[window][m], bin_widths[window]
        spacing = pitch[m] / bin_width  # NaN in an unpitched frame, which ends the search at once
        predicted, number, misses = spacing, 1, 0
        power = strongest = total = moment = 0.0
        while predicted + _REACH * spacing < len(row) - 2:
            if number > HARMONICS and misses >= _MISSES:
                break
            low = max(1, int(predicted - _REACH * spacing + 0.5))
            k, peak = low, row[low]
            for other in range(low + 1, int(predicted + _REACH * spacing + 0.5) + 1):
                height = row[np.uint64(other)]
                k, peak = (other if height > peak else k), max(peak, height)

            place, amplitude, is_partial = predicted, 0.0, False
            if peak > row[k - 1] and peak >= row[k + 1]:
                offset, amplitude = refine_peak(row[k - 1], peak, row[k + 1])
                place, gap = k + offset, int(spacing / 2 + 0.5)
                gaps = row[max(0, k - gap)] + row[min(len(row) - 1, k + gap)]
                is_partial = peak > _PROMINENCE * gaps / 2
            if number <= HARMONICS:
                frequencies[m, number - 1], amplitudes[m, number - 1] = place * bin_width, amplitude
                strongest = max(strongest, amplitude)
                total += amplitude**2 / number
                moment += amplitude**2 / number * place / number
            if number <= HARMONICS or is_partial:
                power += amplitude**2
            # Stepping from the last real partial follows a stretched series, but not noise.
            is_partial = is_partial and amplitude > _FAINTEST * strongest
            predicted = (place if is_partial else predicted) + spacing
            misses = 0 if is_partial else misses + 1
            number += 1

        for h in range(HARMONICS):
            if amplitudes[m, h] > _FAINTEST * strongest:
                counts[m] = h + 1
        fundamental[m] = moment / total * bin_width if counts[m] else np.nan
        share[m] = min(1.0, power / 2 / energy[window][m]) if counts[m] else 0.0
    return frequencies, amplitudes, counts, fundamental, share
