"""Descriptors of the first 20 harmonics. Most have a value in pitched frames only."""

import numpy as np

from timbrary.arrays import Floats, Integers
from timbrary.descriptors.declarations import (
    MEAN,
    MEAN_AND_STD,
    Aspect,
    Family,
    Scale,
    Track,
    Value,
)
from timbrary.descriptors.families.shape import shape_tracks, shapes
from timbrary.descriptors.front.analysis import Analysis
from timbrary.descriptors.front.modelling import modulation
from timbrary.descriptors.front.units import power_decibels
from timbrary.kernels import kernel

FAMILY = Family("harmonic", Aspect.SPECTRUM)
LEVELS = 12
_WIDEST_RATIO = 1e4  # 40 dB, since a square wave's odd-to-even ratio is infinite


@FAMILY.values(
    Value("pitch", "Hz", "Median fundamental, if the sound has one", Scale.RATIO, 20),
    aspect=Aspect.PITCH,
)
def pitch(analysis: Analysis) -> tuple[float]:
    return (analysis.pitch.overall,)


@FAMILY.values(
    Value("vibrato_rate", "Hz", "Frequency of the fundamental's strongest 1-10 Hz wave"),
    Value("vibrato_depth", "cents", "Amplitude of the vibrato", Scale.RATIO, 1),
    aspect=Aspect.TEXTURE,
)
def vibrato(analysis: Analysis) -> Floats:
    cents = 1200 * np.log2(
        analysis.harmonics.fundamental[analysis.sustain] / analysis.pitch.overall
    )
    cents[np.abs(cents) > 300] = np.nan  # other notes and octave slips are not vibrato
    return np.ravel(modulation(cents[None], np.full(1, 100.0)))


@FAMILY.tracks(
    Track(
        "fundamental",
        "Hz",
        "Fundamental frequency",
        Scale.RATIO,
        20,
        cuidado=("mean", "modulation_depth"),
    ),
    Track(
        "noisiness",
        "",
        "Share of the energy outside the harmonics; 1 in an unpitched frame",
        Scale.RATIO,
        0.01,
        cuidado=MEAN_AND_STD,
    ),
    Track(
        "periodicity",
        "",
        "Share of the energy that repeats at the likeliest period",
        step=0.02,
        cuidado=(),
    ),
    aspect=Aspect.TEXTURE,
)
def tonality(analysis: Analysis) -> Floats:
    harmonics = analysis.harmonics
    return np.array([harmonics.fundamental, 1 - harmonics.share, analysis.pitch.clarity])


@FAMILY.tracks(
    Track(
        "odd_to_even_ratio",
        "dB",
        "Energy of the odd harmonics over the even, within ±40",
        step=1,
        timbre=MEAN,
        cuidado=MEAN_AND_STD,
    ),
    *Track(
        "tristimulus",
        "",
        "Share of the amplitude in {}",
        step=0.02,
        timbre=MEAN,
    ).numbered(["harmonic 1", "harmonics 2 to 4", "the harmonics above 4"]),
    Track(
        "harmonic_deviation",
        "",
        "Jaggedness: distance from the three-harmonic average, over the summed amplitude",
        step=0.02,
        timbre=MEAN,
        cuidado=("mean", "derivative"),
    ),
    Track(
        "weighted_inharmonicity",
        "",
        "Energy-weighted distance from exact multiples, in half fundamentals",
        Scale.RATIO,
        1e-3,
        timbre=MEAN,
        cuidado=(),
    ),
)
def harmonic_balance(analysis: Analysis) -> Floats:
    found = analysis.harmonics
    return balance(found.frequencies, found.amplitudes, found.counts, found.fundamental)


@FAMILY.tracks(
    *shape_tracks(
        "harmonic_spectral",
        "the harmonic series",
        slope_step=1e-5,
        in_cuidado={"centroid": "derivative"},
    )
)
def harmonic_shape(analysis: Analysis) -> Floats:
    found = analysis.harmonics
    return shapes(found.frequencies, found.amplitudes, found.counts)


@FAMILY.tracks(
    *Track(
        "harmonic_level",
        "dB",
        "Level of harmonic {} against all of them, down to -60",
        step=1,
        cuidado=(),
        statistics=MEAN_AND_STD,
        timbre=(),
    ).numbered(LEVELS)
)
def harmonic_levels(analysis: Analysis) -> Floats:
    return power_decibels(_power_shares(analysis.harmonics.amplitudes), floor=-60)


@kernel
def _power_shares(amplitudes: Floats) -> Floats:
    shares = np.empty((LEVELS, len(amplitudes)), np.float32)
    for m in range(len(amplitudes)):
        power = np.float32(0)
        for h in range(amplitudes.shape[1]):
            power += amplitudes[m, h] ** 2
        for h in range(LEVELS):
            shares[h, m] = amplitudes[m, h] ** 2 / power
    return shares


@kernel
def balance(
    frequencies: Floats, amplitudes: Floats, counts: Integers, fundamental: Floats
) -> Floats:
    """The rows that `harmonic_balance` declares."""
    found = np.empty((6, len(counts)))
    for m in range(len(counts)):
        a, last = amplitudes[m], counts[m] - 1
        total = low = odd = power = jagged = mistuned = 0.0
        for h in range(counts[m]):
            total += a[h]
            power += a[h] * a[h]
            low += a[h] if 1 <= h <= 3 else 0.0
            odd += a[h] * a[h] if h % 2 == 0 else 0.0
            mistuned += abs(frequencies[m, h] - (h + 1) * fundamental[m]) * a[h] * a[h]
            if 0 < h < last:
                jagged += abs(a[h] - (a[h - 1] + a[h] + a[h + 1]) / 3)
            elif h > 0:
                jagged += abs(a[h] - a[h - 1]) / 2
        ratio = min(_WIDEST_RATIO, max(1 / _WIDEST_RATIO, odd / max(0.0, power - odd)))
        found[0, m] = 10 * np.log10(ratio) if counts[m] else np.nan
        found[1, m], found[2, m] = a[0] / total, low / total
        found[3, m] = abs(total - a[0] - low) / total
        found[4, m] = jagged / total
        found[5, m] = 2 * mistuned / (fundamental[m] * power)
    return found
