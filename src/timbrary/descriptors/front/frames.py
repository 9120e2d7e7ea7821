"""Cut a signal into frames and take their spectra.

Every track lies on one grid of frame times. Windows stay inside the sound, because one that
straddles an edge hears a click. The exception is a sound whose energy comes so early that the
first window would miss it: there the grid starts on that energy.
"""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from timbrary.arrays import Floats, Integers
from timbrary.descriptors.front.units import relative_decibels
from timbrary.kernels import kernel

FRAME_SECONDS = 2048 / 44100
HOP_SECONDS = FRAME_SECONDS / 2
_ROUNDING = 3e-7  # of a frame's level; left in, float32's errors would sway the higher moments
_FRAMES_AT_ONCE = 128  # so that frames and spectra stay in the processor's cache


@dataclass(frozen=True)
class Signal:
    samples: Floats
    rate: int

    @cached_property
    def focus(self) -> float:
        """The time in seconds on which the energy is centred."""
        return _energy_centre(self.samples) / self.rate

    def frame_starts(self, times: Floats, size: int) -> Integers:
        """Where windows of `size` samples begin. Long ones are nudged back inside the sound."""
        earliest = min(0, round(self.focus * self.rate) - size // 2)
        return _starts(times, self.rate, size, earliest, len(self.samples) - size)


@dataclass(frozen=True)
class Spectrogram:
    """Hann-windowed spectra, scaled so that a sinusoid on a bin has its own amplitude there."""

    magnitudes: Floats  # (frames, bins)
    energy: Floats  # mean square of each frame
    bin_width: float

    @property
    def frequencies(self) -> Floats:
        return _frequencies(self.magnitudes.shape[1], self.bin_width)

    @cached_property
    def relative_energy(self) -> Floats:
        """Against the frame that has most."""
        return np.asarray(self.energy / self.energy.max())

    @cached_property
    def average_power(self) -> Floats:
        """The shape of the whole sound's spectrum. Frames count by their amplitude."""
        return _weighted_power(self.magnitudes, self.relative_energy)

    @cached_property
    def average_levels(self) -> Floats:
        """That in dB from the highest, down to -100."""
        return relative_decibels(self.average_power, floor=-100)

    def bins(self, frequencies: tuple[int, ...]) -> Integers:
        return _nearest_bins(frequencies, self.bin_width)


def frame_times(signal: Signal) -> Floats:
    first = min(FRAME_SECONDS / 2, signal.focus)
    last = len(signal.samples) / signal.rate - FRAME_SECONDS / 2
    count = 1 + max(0, int((last - first) / HOP_SECONDS))
    return first + HOP_SECONDS * np.arange(count, dtype=float)


def transform(rows: Floats, size: int | None = None) -> Floats:
    """Each row's FFT over its size, as real and imaginary pairs.

    Without a `norm`, NumPy would work in double precision and take three times as long.
    """
    return np.fft.rfft(rows, size, norm="forward").view(np.float32)


def spectrogram(signal: Signal, times: Floats, size: int) -> Spectrogram:
    starts = signal.frame_starts(times, size)
    magnitudes = np.empty((len(starts), size // 2 + 1), np.float32)
    energy = np.empty(len(starts))
    frames = np.empty((min(len(starts), _FRAMES_AT_ONCE), size), np.float32)
    for first in range(0, len(starts), _FRAMES_AT_ONCE):
        block = slice(first, first + _FRAMES_AT_ONCE)
        count = _cut_frames(signal.samples, starts[block], _window(size), frames)
        _measure(transform(frames[:count]), magnitudes[block], energy[block])
    return Spectrogram(magnitudes, energy, signal.rate / size)


@cache
def _window(size: int) -> Floats:
    hann = 0.5 - 0.5 * np.cos(2 * np.pi * np.arange(size) / size)
    return np.asarray(2 * hann / hann.mean(), np.float32)


@cache
def _frequencies(bins: int, bin_width: float) -> Floats:
    return np.arange(bins, dtype=np.float32) * np.float32(bin_width)


@cache
def _nearest_bins(frequencies: tuple[int, ...], bin_width: float) -> Integers:
    return np.rint(np.divide(frequencies, bin_width)).astype(np.int64)


@kernel
def _starts(times: Floats, rate: int, size: int, earliest: int, latest: int) -> Integers:
    starts = np.empty(len(times), np.int64)
    for m in range(len(times)):
        starts[m] = max(earliest, min(latest, int(np.rint(times[m] * rate)) - size // 2))
    return starts


@kernel
def _energy_centre(samples: Floats) -> float:
    total = moment = 0.0
    for start in range(0, len(samples), 4096):  # float32 vectorises, and is exact enough for these
        part = samples[start : start + 4096]
        power = local = np.float32(0)
        for n in range(len(part)):
            power += part[n] * part[n]
            local += part[n] * part[n] * np.float32(np.int32(n))
        total += float(power)
        moment += float(local) + float(power) * start
    return moment / total if total > 0 else 0.0


@kernel
def _weighted_power(magnitudes: Floats, energy: Floats) -> Floats:
    power = np.zeros(magnitudes.shape[1], np.float32)
    for m in range(len(magnitudes)):
        row, weight = magnitudes[m], np.float32(np.sqrt(energy[m]) / (energy[m] + 0.01))
        for k in range(len(row)):
            power[k] += weight * row[k] * row[k]
    return power


@kernel
def _cut_frames(samples: Floats, starts: Integers, window: Floats, frames: Floats) -> int:
    for m in range(len(starts)):
        skipped = max(0, -starts[m])
        source = samples[starts[m] + skipped : starts[m] + len(window)]
        taper, target = window[skipped:], frames[m, skipped:]
        frames[m, :skipped] = 0
        for n in range(len(source)):
            target[n] = source[n] * taper[n]
        target[len(source) :] = 0
    return len(starts)


@kernel
def _measure(spectra: Floats, magnitudes: Floats, energy: Floats) -> None:
    """Fill in magnitudes and energy from spectra stored as real and imaginary pairs."""
    for m in range(len(spectra)):
        pairs, row = spectra[m], magnitudes[m]
        total = np.float32(0)
        for k in range(len(row)):
            power = pairs[2 * k] * pairs[2 * k] + pairs[2 * k + 1] * pairs[2 * k + 1]
            row[k] = np.sqrt(power)
            total += power
        # Parseval: amplitude squared over 2, spread by the Hann window over 1.5 bins.
        energy[m] = (total - (row[0] ** 2 + row[-1] ** 2) / 2) / 3
        floor = np.float32(_ROUNDING) * np.sqrt(total)
        for k in range(len(row)):
            row[k] = row[k] - floor if row[k] > floor else np.float32(0)
