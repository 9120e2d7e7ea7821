"""How a sound starts: its first 186 ms in fine steps.

A room or an equaliser changes these far less than it changes the spectrum.
"""

from itertools import product

import numpy as np

from timbrary.arrays import Floats
from timbrary.audio.levels import peak
from timbrary.descriptors.declarations import Aspect, Family, Scale, Value, between
from timbrary.descriptors.front.analysis import RATE, Analysis
from timbrary.descriptors.front.bands import band_power
from timbrary.descriptors.front.frames import Signal, spectrogram
from timbrary.descriptors.front.units import power_decibels
from timbrary.kernels import kernel

FAMILY = Family("onset", Aspect.ENVELOPE)
_HOP, _FRAMES = 128, 64
_LEAD = 3 * _HOP
_TIMES = np.arange(_FRAMES) * _HOP / RATE
_BAND_EDGES = (0, 430, 1200, 3000, 7000, 15500)
_BANDS = between(_BAND_EDGES)
_SPAN_EDGES = np.array([0, 3, 6, 10, 16, 26, 42, _FRAMES])
_SPANS = between(round(1000 * edge * _HOP / RATE) for edge in _SPAN_EDGES)
_EARLY, _STRIKES = 16, 26  # frames: 46 and 75 ms
_FLOOR = -40.0  # dB


def _per_band(name: str, unit: str, meaning: str, step: float) -> list[Value]:
    return Value(name, unit, meaning + " at {} Hz", Scale.RATIO, step).numbered(_BANDS)


@FAMILY.values(
    *Value("onset_level", "dB", "Level over {}, against that band's highest").numbered(
        [f"{span} ms at {band} Hz" for span, band in product(_SPANS, _BANDS)]
    ),
    *_per_band("onset_delay", "s", "Time of the strongest part of the first 186 ms", 0.005),
    *_per_band("onset_restrike", "dB", "Deepest dip between two peaks in the first 75 ms", 2),
    *_per_band("onset_rise", "dB", "Mean rise in 3 ms, from 9 to 46 ms,", 0.2),
    *_per_band("onset_flutter", "dB", "Mean change in 3 ms, from 46 to 186 ms,", 0.1),
)
def first_moments(analysis: Analysis) -> Floats:
    samples = analysis.signal.samples
    # Timed from 30% of the envelope, which a codec's pre-echo and earlier noise do not reach.
    start = round(analysis.envelope.rise_times[2] * RATE) - _LEAD
    excerpt, skipped = samples[max(0, start) : start + _HOP * (_FRAMES + 1)], max(0, -start)
    padded = np.zeros(_HOP * (_FRAMES + 1), np.float32)
    padded[skipped : skipped + len(excerpt)] = excerpt
    spectra = spectrogram(Signal(padded, RATE), _TIMES + _HOP / RATE, 2 * _HOP)
    power = _against_highest(band_power(spectra, _BAND_EDGES))
    return _measure_bands(power, power_decibels(power, _FLOOR)).ravel()


@kernel
def _against_highest(power: Floats) -> Floats:
    """An empty band holds only rounding, which a floor keeps from looking like a shape."""
    floor = 1e-8 * peak(power.reshape(-1))
    for band in power:
        highest = np.float32(peak(band) + floor)
        for m in range(len(band)):
            band[m] /= highest
    return power


@kernel
def _measure_bands(power: Floats, levels: Floats) -> Floats:
    """A column for each band: the level of each span, then delay, restrike, rise and flutter."""
    found = np.empty((len(_SPAN_EDGES) + 3, len(power)))
    for b in range(len(power)):
        for s in range(len(_SPAN_EDGES) - 1):
            total = 0.0
            for m in range(_SPAN_EDGES[s], _SPAN_EDGES[s + 1]):
                total += power[b, m] / (_SPAN_EDGES[s + 1] - _SPAN_EDGES[s])
            found[s, b] = max(_FLOOR, 10 * np.log10(total))
        level, total, moment, rise, flutter = levels[b], 0.0, 0.0, 0.0, 0.0
        for m in range(_FRAMES):
            total += np.float64(power[b, m]) ** 4
            moment += np.float64(power[b, m]) ** 4 * _TIMES[m]
        for m in range(3, _EARLY):
            rise += max(0.0, level[m + 1] - level[m]) / (_EARLY - 3)
        for m in range(_EARLY, _FRAMES - 1):
            flutter += abs(level[m + 1] - level[m]) / (_FRAMES - 1 - _EARLY)
        found[-4, b], found[-3, b] = moment / total, _deepest_dip(level[:_STRIKES])
        found[-2, b], found[-1, b] = rise, flutter
    return found


@kernel
def _deepest_dip(levels: Floats) -> float:
    """The most by which a level lies below both an earlier and a later one."""
    deepest = 0.0
    for last in range(len(levels)):
        lowest = levels[last]
        for first in range(last - 1, -1, -1):
            deepest = max(deepest, min(levels[first], levels[last]) - lowest)
            lowest = min(lowest, levels[first])
    return deepest
