"""Sum a spectrum's power into bands, and bands' levels into cosine terms."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from timbrary.arrays import Floats, Integers
from timbrary.descriptors.front.frames import Spectrogram
from timbrary.kernels import kernel

# Zwicker's table, in Hz.
BARK_EDGES = (
    *(0, 100, 200, 300, 400, 510, 630, 770, 920, 1080, 1270, 1480, 1720),
    *(2000, 2320, 2700, 3150, 3700, 4400, 5300, 6400, 7700, 9500, 12000, 15500),
)
BARK_BANDS = len(BARK_EDGES) - 1
LOW_BARK_BANDS = BARK_EDGES.index(5300)  # those that the long spectra cover
MEL_BANDS = 40
MEL_TOP = 15500  # lossy codecs cut above this


@dataclass(frozen=True)
class _Filters:
    weights: Floats  # (bands, bins)
    starts: Integers
    stops: Integers


def band_power(spectra: Spectrogram, edges: tuple[int, ...]) -> Floats:
    """(bands, frames), in the unit of energy."""
    return _apply(_plain_filters(spectra.magnitudes.shape[1], spectra.bin_width, edges), spectra)


def mel_power(spectra: Spectrogram) -> Floats:
    return _apply(_mel_filters(spectra.magnitudes.shape[1], spectra.bin_width), spectra)


def cepstrum(levels: Floats, last: int, first: int = 1) -> Floats:
    """Terms `first` to `last` of the cosine transform over bands, which are the rows."""
    return _cosines(len(levels))[first : last + 1] @ levels


@cache
def _cosines(bands: int) -> Floats:
    angles = np.outer(np.arange(bands), np.arange(0.5, bands)) * np.pi / bands
    cosines = np.sqrt(2 / bands) * np.cos(angles)
    cosines[0] /= np.sqrt(2)
    return np.asarray(cosines, np.float32)


def _apply(filters: _Filters, spectra: Spectrogram) -> Floats:
    return _sum_bands(spectra.magnitudes, filters.weights, filters.starts, filters.stops)


@cache
def _plain_filters(bins: int, bin_width: float, hertz: tuple[int, ...]) -> _Filters:
    frequencies, edges = np.arange(bins) * bin_width, np.array(hertz)[:, None]
    return _pack(1.0 * (edges[:-1] <= frequencies) * (frequencies < edges[1:]))


@cache
def _mel_filters(bins: int, bin_width: float) -> _Filters:
    frequencies = np.arange(bins) * bin_width
    corners = 700 * np.expm1(np.linspace(0, np.log1p(MEL_TOP / 700), MEL_BANDS + 2))
    triangles = [np.interp(frequencies, corners[b : b + 3], [0, 1, 0]) for b in range(MEL_BANDS)]
    return _pack(np.array(triangles))


def _pack(weights: Floats) -> _Filters:
    starts = (weights > 0).argmax(axis=1)
    stops = starts + (weights > 0).sum(axis=1)
    return _Filters(np.asarray(weights / 3, np.float32), starts, stops)  # Parseval, as for energy


@kernel
def total(bands: Floats) -> Floats:
    """Each frame's sum over the bands."""
    totals = np.zeros(bands.shape[1])
    for b in range(len(bands)):
        for m in range(len(totals)):
            totals[m] += bands[b, m]
    return totals


@kernel
def _sum_bands(magnitudes: Floats, weights: Floats, starts: Integers, stops: Integers) -> Floats:
    power = np.empty((len(weights), len(magnitudes)), np.float32)
    for m in range(len(magnitudes)):
        for b in range(len(weights)):
            summed = np.float32(0)
            for k in range(np.uint64(starts[b]), np.uint64(stops[b])):
                summed += weights[b, k] * magnitudes[m, k] * magnitudes[m, k]
            power[b, m] = summed
    return power
