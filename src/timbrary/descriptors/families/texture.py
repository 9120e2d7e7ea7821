"""Where a sound's energy lies, how long each register rings, and how tonal each one is.

Neither paper has these. They are what tells one drum from another.
"""

import numpy as np

from timbrary.arrays import Floats, Integers
from timbrary.audio.levels import peak
from timbrary.descriptors.declarations import (
    MEAN_AND_STD,
    Aspect,
    Family,
    Scale,
    Track,
    Value,
    between,
)
from timbrary.descriptors.front.analysis import Analysis
from timbrary.descriptors.front.bands import BARK_EDGES
from timbrary.descriptors.front.frames import HOP_SECONDS
from timbrary.kernels import kernel

FAMILY = Family("texture", Aspect.TEXTURE)
_OCTAVE_EDGES = (40, 250, 500, 1000, 2000, 4000, 8000, 15500)
_OCTAVES = len(_OCTAVE_EDGES) - 1
_FLOOR = 1e-5  # 100 dB below the sound's strongest bin
_RUN = 96  # so many magnitudes in that range can be multiplied without overflow


@FAMILY.values(
    *Value("bark_amplitude", "", "Root of the share of energy in the Bark band {} Hz").numbered(
        between(BARK_EDGES)
    ),
    aspect=Aspect.SPECTRUM,
)
def band_amplitudes(analysis: Analysis) -> Floats:
    return np.asarray(np.sqrt(analysis.bark_power.sum(axis=1) / analysis.spectra.energy.sum()))


def _octave_measures(analysis: Analysis) -> Floats:
    """(3, bands, frames): flatness, crest and power."""
    spectra = analysis.spectra
    return _measure_bands(spectra.magnitudes, spectra.bins(_OCTAVE_EDGES))


@FAMILY.tracks(
    *Track(
        "flatness",
        "dB",
        "Geometric over arithmetic mean magnitude at {} Hz",
        step=0.2,
        statistics=MEAN_AND_STD,
        cuidado=(),
    ).numbered(between(_OCTAVE_EDGES)),
    *Track(
        "crest",
        "dB",
        "Largest over mean magnitude at {} Hz",
        step=0.2,
        statistics=MEAN_AND_STD,
        timbre=MEAN_AND_STD,
        cuidado=(),
    ).numbered(between(_OCTAVE_EDGES)),
)
def peakiness(analysis: Analysis) -> Floats:
    return analysis.result_of(_octave_measures)[:2].reshape(2 * _OCTAVES, -1)


@FAMILY.values(
    *Value(
        "ring_time",
        "s",
        "Energy over peak power at {} Hz",
        Scale.RATIO,
        0.01,
    ).numbered(between(_OCTAVE_EDGES)),
    aspect=Aspect.ENVELOPE,
)
def ring_times(analysis: Analysis) -> Floats:
    power = analysis.result_of(_octave_measures)[2]
    return np.asarray(HOP_SECONDS * power.sum(axis=1) / power.max(axis=1))


@kernel
def _measure_bands(magnitudes: Floats, edges: Integers) -> Floats:
    found = np.empty((3, len(edges) - 1, len(magnitudes)))
    top = 0.0
    for m in range(len(magnitudes)):
        for b in range(len(edges) - 1):
            found[1, b, m] = peak(magnitudes[m, edges[b] : edges[b + 1]])
            top = max(top, found[1, b, m])
    floor, decibels = np.float32(_FLOOR * top), 20 / np.log(10)
    scale = np.float32(1 / np.sqrt(_FLOOR) / top)  # centres the range on 1
    for m in range(len(magnitudes)):
        for b in range(len(edges) - 1):
            band, total_log = magnitudes[m, edges[b] : edges[b + 1]], 0.0
            total = power = np.float32(0)
            for start in range(0, len(band), _RUN):
                run, product = band[start : start + _RUN], 1.0
                for k in range(len(run)):
                    total += run[k] + floor
                    power += (run[k] + floor) ** 2
                    product *= (run[k] + floor) * scale
                total_log += np.log(product)
            mean = total / np.float32(len(band))
            found[0, b, m] = decibels * (total_log / len(band) - np.log(mean * scale))
            found[1, b, m] = decibels * np.log((np.float32(found[1, b, m]) + floor) / mean)
            found[2, b, m] = power
    return found
