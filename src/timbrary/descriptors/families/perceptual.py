"""Descriptors that model hearing: mel cepstra, Bark-band loudness and roughness."""

import numpy as np

from timbrary.arrays import Floats, Integers
from timbrary.descriptors.declarations import (
    MEAN_AND_STD,
    STD,
    Aspect,
    Family,
    Scale,
    Track,
    between,
)
from timbrary.descriptors.front.analysis import LOUDNESS_EXPONENT, Analysis
from timbrary.descriptors.front.bands import BARK_BANDS, BARK_EDGES, cepstrum
from timbrary.descriptors.front.frames import HOP_SECONDS
from timbrary.kernels import kernel

FAMILY = Family("perceptual", Aspect.SPECTRUM)
CEPSTRA, DIFFERENCED_CEPSTRA = 20, 12

_BANDS = np.arange(1, BARK_BANDS + 1)
_SHARPNESS_WEIGHTS = 0.11 * _BANDS * np.where(_BANDS <= 14, 1, 0.066 * np.exp(0.171 * _BANDS))

# The Plomp-Levelt curve in Sethares' form, sampled until it has fallen below 0.1% of its peak.
_CURVE_STEPS = 400
_DISTANCES = (np.arange(int(2.5 * _CURVE_STEPS)) + 0.5) / _CURVE_STEPS
_DISSONANCE = np.exp(-3.5 * _DISTANCES) - np.exp(-5.75 * _DISTANCES)


@FAMILY.tracks(
    *Track(
        "mfcc",
        "dB",
        "Mel cepstrum of 40 bands up to 15.5 kHz: the spectral envelope",
        step=1,
        timbre=("derivative",),
    ).numbered(CEPSTRA, in_cuidado=range(1, 13)),
    *Track(
        "delta_mfcc",
        "dB/s",
        "First difference of MFCC {}",
        Scale.RATIO,
        10,
        statistics=MEAN_AND_STD,
        timbre=(),
        cuidado=STD,
    ).numbered(DIFFERENCED_CEPSTRA, in_cuidado=range(1, 4)),
    *Track(
        "delta_delta_mfcc",
        "dB/s²",
        "Second difference of MFCC {}",
        Scale.RATIO,
        100,
        statistics=MEAN_AND_STD,
        timbre=(),
        cuidado=STD,
    ).numbered(DIFFERENCED_CEPSTRA, in_cuidado=range(1, 4)),
    aspect=Aspect.TEXTURE,
)
def mel_cepstra(analysis: Analysis) -> Floats:
    mfcc = cepstrum(analysis.mel_levels, CEPSTRA)
    first = difference(mfcc[:DIFFERENCED_CEPSTRA])
    return np.concatenate([mfcc, first, difference(first)])


@kernel
def difference(tracks: Floats) -> Floats:
    """The slope over five frames, per second. The first and last frames repeat at the ends."""
    slopes, last = np.empty(tracks.shape, np.float32), tracks.shape[1] - 1
    for t in range(len(tracks)):
        for m in range(last + 1):
            near = tracks[t, min(m + 1, last)] - tracks[t, max(m - 1, 0)]
            far = tracks[t, min(m + 2, last)] - tracks[t, max(m - 2, 0)]
            slopes[t, m] = (near + 2 * far) / (10 * HOP_SECONDS)
    return slopes


@FAMILY.tracks(
    Track(
        "loudness",
        "",
        "Sum over the Bark bands of energy to the power 0.23; not in sones",
        Scale.LEVEL,
        cuidado=MEAN_AND_STD,
    ),
    Track(
        "sharpness",
        "acum",
        "Mean Bark band of the loudness, stressing the high ones",
        Scale.RATIO,
        0.1,
        cuidado=("mean", "slope"),
    ),
    Track(
        "perceptual_spread", "", "How far the loudness extends beyond its strongest band", step=0.01
    ),
    *Track(
        "specific_loudness",
        "",
        "Share of the loudness in the Bark band {} Hz",
        Scale.RATIO,
        0.01,
        statistics=MEAN_AND_STD,
        timbre=(),
    ).numbered(
        between(BARK_EDGES), in_cuidado=range(1, BARK_BANDS, 3)
    ),  # neighbours say much the same
)
def loudness(analysis: Analysis) -> Floats:
    shares = analysis.specific_loudness / analysis.loudness
    total = analysis.loudness * analysis.gain ** (2 * LOUDNESS_EXPONENT)
    return np.concatenate([[total, sharpness(shares), spread(shares)], shares])


def sharpness(shares: Floats) -> Floats:
    return np.asarray(_SHARPNESS_WEIGHTS @ shares)


def spread(shares: Floats) -> Floats:
    return np.asarray((1 - shares.max(axis=0)) ** 2)


@FAMILY.tracks(
    Track(
        "roughness",
        "",
        "Beating between pairs of the strongest peaks below 5 kHz",
        Scale.RATIO,
        1e-3,
        cuidado=MEAN_AND_STD,
    ),
    aspect=Aspect.TEXTURE,
)
def roughness(analysis: Analysis) -> Floats:
    peaks = analysis.peaks
    return _roughness(peaks.frequencies, peaks.amplitudes, peaks.counts)[None]


@kernel
def _roughness(frequencies: Floats, amplitudes: Floats, counts: Integers) -> Floats:
    found = np.empty(len(counts))
    for m in range(len(counts)):
        f, a = frequencies[m], amplitudes[m]
        beating = power = 0.0
        for i in range(counts[m]):
            scale = _CURVE_STEPS * 0.24 / (0.0207 * f[i] + 18.96)
            power += a[i] * a[i]
            for j in range(i + 1, counts[m]):
                place = np.uint64((f[j] - f[i]) * scale)
                if place >= len(_DISSONANCE):
                    break
                beating += a[i] * a[j] * _DISSONANCE[place]
        found[m] = beating / power
    return found
