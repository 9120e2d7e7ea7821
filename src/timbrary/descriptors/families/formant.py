"""The whole sound's spectrum as its body shapes it: through the harmonics, and between them.

MFCCs of a high note mostly say where its harmonics fall. These follow the pitch instead, so that
they say the same of every note of an instrument.
"""

from functools import cache
from itertools import product
from math import ceil

import numpy as np

from timbrary.arrays import Floats, Integers
from timbrary.descriptors.declarations import Aspect, Family, Scale, Value, between
from timbrary.descriptors.front.analysis import Analysis
from timbrary.descriptors.front.bands import MEL_TOP, cepstrum
from timbrary.descriptors.front.running import running_mean, running_minimum
from timbrary.descriptors.front.units import relative_decibels
from timbrary.kernels import kernel

FAMILY = Family("formant", Aspect.SPECTRUM)
_UNPITCHED_SPACING = 60.0  # Hz
_LEVELS, _STEPS, _CEPSTRA, _PEAK_CEPSTRA = 24, 16, 14, 16
_REFERENCE_LEVELS = 20  # up to 6 kHz, which every usual sample rate keeps
_OCTAVES = np.linspace(np.log2(70), np.log2(15000), 192)
_FLOOR_EDGES = tuple(round(edge) for edge in np.geomspace(60, 4800, 20))
_FLOOR_REACH = 0.6  # in fundamentals, so that it always spans a gap between two harmonics
_RIPPLE_EDGES = (40, 400, 1000, 2500, 5000, 10000, 15500)
_RIPPLE_BINS = (5, 41)
_FINE_EDGES, _FINE_BINS = (40, 200, 500, 1200, 2500, 5000), 15


def _edges(bands: int) -> list[int]:
    return [round(2**octave) for octave in np.linspace(_OCTAVES[0], _OCTAVES[-1], bands + 1)]


def _spacing(analysis: Analysis) -> float:
    return analysis.pitch.overall if analysis.pitch.overall > 0 else _UNPITCHED_SPACING


@FAMILY.values(
    *Value("formant_level", "dB", "Curve through the harmonics at {} Hz").numbered(
        between(_edges(_LEVELS))
    ),
    *Value("formant_step", "dB", "Rise of the curve through the harmonics across {} Hz").numbered(
        [str(edge) for edge in _edges(_STEPS)[1:-1]]
    ),
    *Value("formant_cepstrum", "dB", "Cosine term {} of the curve through the harmonics").numbered(
        _CEPSTRA
    ),
)
def formants(analysis: Analysis) -> Floats:
    spectra, spacing = analysis.spectra, _spacing(analysis)
    count = ceil(max(3, MEL_TOP / spacing + 0.5) - 0.5) - 1
    cells = _cells(spectra.average_power, spacing / spectra.bin_width, count)
    places = np.log2(spacing * np.arange(1.0, count + 1))
    return _views() @ np.interp(_OCTAVES, places, relative_decibels(cells, floor=-80))


@kernel
def _cells(power: Floats, spacing: float, count: int) -> Floats:
    """The power within half a spacing of each harmonic. Bins on a border are shared."""
    cells = np.zeros(count, np.float32)
    for h in range(count):
        low, high = (h + 0.5) * spacing + 0.5, (h + 1.5) * spacing + 0.5
        for k in range(int(low), min(int(high) + 1, len(power))):
            cells[h] += power[k] * (min(high, k + 1) - max(low, k))
    return cells


@cache
def _views() -> Floats:
    """Levels, steps and cosine terms are all linear in the curve."""
    levels, coarse = (
        np.eye(bands).repeat(len(_OCTAVES) // bands, axis=1) * bands / len(_OCTAVES)
        for bands in (_LEVELS, _STEPS)
    )
    centred = levels - levels[:_REFERENCE_LEVELS].mean(axis=0)
    return np.concatenate([centred, np.diff(coarse, axis=0), cepstrum(levels, _CEPSTRA)])


@FAMILY.values(
    *Value("peak_cepstrum", "dB", "Cosine term {} of each mel band's highest level").numbered(
        _PEAK_CEPSTRA
    )
)
def peak_cepstra(analysis: Analysis) -> Floats:
    return cepstrum(analysis.mel_levels.max(axis=1, initial=-70), _PEAK_CEPSTRA)


@FAMILY.values(
    Value("floor_depth", "dB", "Mean level between the partials, against the strongest"),
    *Value("floor_level", "dB", "Level between the partials at {} Hz, against its mean").numbered(
        between(_FLOOR_EDGES)
    ),
    *Value("floor_step", "dB", "Rise of the level between the partials across {} Hz").numbered(
        [str(edge) for edge in _FLOOR_EDGES[1:-1]]
    ),
    aspect=Aspect.TEXTURE,
)
def floor(analysis: Analysis) -> Floats:
    """Breath and bow noise ring in the body's resonances, even below the fundamental."""
    spectra = analysis.long_spectra
    reach = max(1, round(_FLOOR_REACH * _spacing(analysis) / spectra.bin_width / 2))
    lowest = running_minimum(spectra.average_levels, reach)
    levels = _band_means(lowest, spectra.bins(_FLOOR_EDGES))
    depth = levels.sum() / len(levels)
    return np.concatenate([[depth], levels - depth, levels[1:] - levels[:-1]])


@FAMILY.values(
    *Value(
        "ripple", "dB", "Distance of the spectrum from its own average over {}", Scale.RATIO, 0.2
    ).numbered(
        [
            f"{bins} bins at {band} Hz"
            for bins, band in product(_RIPPLE_BINS, between(_RIPPLE_EDGES))
        ]
    ),
    *Value(
        "fine_ripple", "dB", "Fine detail in the long spectrum at {} Hz", Scale.RATIO, 0.2
    ).numbered(between(_FINE_EDGES)),
    Value("dominant_frequency", "Hz", "Strongest frequency below 5.5 kHz", Scale.RATIO, 40),
    Value("dominant_level", "dB", "Share of the power below 5.5 kHz at its strongest frequency"),
    aspect=Aspect.TEXTURE,
)
def resonances(analysis: Analysis) -> Floats:
    short, long = analysis.spectra, analysis.long_spectra
    levels, edges = np.maximum(short.average_levels, -80), short.bins(_RIPPLE_EDGES)
    ripples = [_ripple(levels, bins, edges) for bins in _RIPPLE_BINS]
    fine = _ripple(np.maximum(long.average_levels, -70), _FINE_BINS, long.bins(_FINE_EDGES))
    power = long.average_power
    strongest = power.argmax()
    dominant = [strongest * long.bin_width, 10 * np.log10(power[strongest] / power.sum())]
    return np.concatenate([*ripples, fine, dominant])


@kernel
def _ripple(levels: Floats, bins: int, edges: Integers) -> Floats:
    distances = running_mean(levels, bins // 2)
    for k in range(len(levels)):
        distances[k] = abs(levels[k] - distances[k])
    return _band_means(distances, edges)


@kernel
def _band_means(values: Floats, edges: Integers) -> Floats:
    means = np.zeros(len(edges) - 1)
    for b in range(len(means)):
        for value in values[edges[b] : edges[b + 1]]:
            means[b] += value
        means[b] /= edges[b + 1] - edges[b]
    return means
