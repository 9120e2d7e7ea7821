"""Whether a sound is one event or a run of them. These tell loops from one-shots, not classes."""

from math import log, log10

import numpy as np

from timbrary.arrays import Floats
from timbrary.audio.levels import peak
from timbrary.descriptors.declarations import Aspect, Family, Scale, Value
from timbrary.descriptors.front.analysis import Analysis
from timbrary.descriptors.front.bands import total
from timbrary.kernels import kernel

FAMILY = Family("rhythm", Aspect.ENVELOPE)
_LEAST_RISE = 0.22  # of the greatest loudness, in two frames
_LEAST_JUMP = 1.5  # dB, on average over the bands; slow beating in a drone is no event
_APART = 3  # frames between events
_SHORTEST_BEAT = 5  # frames


@FAMILY.values(
    Value("sounding_time", "s", "Length without the silence at either end", Scale.NONE),
    Value("late_level", "dB", "Loudest frame of the last third, against the loudest", Scale.NONE),
)
def extent(analysis: Analysis) -> tuple[float, float]:
    energy, signal = analysis.spectra.relative_energy, analysis.signal
    late = max(1e-8, energy[2 * len(energy) // 3 :].max())
    return len(signal.samples) / signal.rate, 10 * log10(late)


@FAMILY.values(
    Value("event_count", "", "How many hits or notes begin", Scale.NONE),
    Value("pulse_clarity", "", "How well the onsets repeat, 116 ms or more later", Scale.NONE),
)
def events(analysis: Analysis) -> tuple[float, float]:
    levels = analysis.mel_levels
    if levels.shape[1] < 2 * _SHORTEST_BEAT + 2:
        return 1, np.nan
    return _events(levels, np.exp(levels * (0.03 * log(10))))  # power to the 0.3


@kernel
def _events(levels: Floats, loudness: Floats) -> tuple[float, float]:
    rises, jumps, loudest = _gains(loudness, 0.0), _gains(levels, -55.0), 0.0
    for frame_loudness in total(loudness):
        loudest = max(loudest, frame_loudness)
    count = 1
    for m in range(1, len(rises)):
        if rises[m] > _LEAST_RISE * loudest and jumps[m] > _LEAST_JUMP * len(levels):
            count += rises[m] == peak(rises[max(0, m - _APART) : m + _APART + 1])
    return count, _best_likeness(rises)


@kernel
def _gains(levels: Floats, floor: float) -> Floats:
    """The sum over the bands of what each gains in two frames, above a floor."""
    gains, lowest = np.zeros(levels.shape[1] - 2, np.float32), np.float32(floor)
    for b in range(len(levels)):
        for m in range(len(gains)):
            gains[m] += max(np.float32(0), levels[b, m + 2] - max(levels[b, m], lowest))
    return gains


@kernel
def _best_likeness(rises: Floats) -> float:
    """The highest unbiased autocorrelation, from the shortest beat to half the length."""
    best, power, mean = -np.inf, 0.0, np.float32(0)
    for rise in rises:
        mean += rise / np.float32(len(rises))
    for lag in range(len(rises) // 2 + 3):
        later, shared = rises[lag:], np.float32(0)
        for m in range(len(later)):
            shared += (rises[m] - mean) * (later[m] - mean)
        if not lag:
            power = float(shared) / len(later)
        elif lag >= _SHORTEST_BEAT:
            best = max(best, float(shared) / len(later))
    return best / power
