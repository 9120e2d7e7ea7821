"""What Park and Cook's twelve add to the other families.

Their paper names these without defining them, so each is a reconstruction.
"""

from functools import cache

import numpy as np

from timbrary.arrays import Floats
from timbrary.descriptors.declarations import Aspect, Family, Scale, Track, Value
from timbrary.descriptors.families.spectral import spectral_shape
from timbrary.descriptors.front.analysis import Analysis
from timbrary.descriptors.front.modelling import fit_line, is_known, weighted_mean
from timbrary.kernels import kernel

FAMILY = Family("park", Aspect.TEXTURE)
RATE, SECONDS = 22050, 2.0
# The set "park", in the paper's order, and the descriptor of "all" that each one is.
TWELVE = {
    "park_shimmer": "shimmer",
    "park_jitter": "jitter",
    "park_spectral_spread": "spectral_spread.mean",
    "park_spectral_centroid": "spectral_centroid.mean",
    "park_lpc_noise": "lpc_noise.mean",
    "park_inharmonicity": "inharmonicity",
    "park_attack_time": "attack_time",
    "park_harmonic_slope": "harmonic_slope",
    "park_harmonic_expansion": "harmonic_expansion",
    "park_flux_shift": "flux_shift",
    "park_temporal_centroid": "temporal_centroid",
    "park_zero_crossing_rate": "zero_crossing_rate.mean",
}

_HARMONICS = 10
_FAINTEST = 10 ** (-50 / 20)
_LPC_ORDER = 12
_FEWEST_FRAMES = 3


@FAMILY.values(
    Value("attack_time", "s", "Time for the envelope to rise from 20% to 90%", Scale.RATIO, 0.002),
    aspect=Aspect.ENVELOPE,
)
def attack_time(analysis: Analysis) -> tuple[float]:
    rise = analysis.envelope.rise_times
    return (rise[8] - rise[1],)


@FAMILY.values(
    Value(
        "shimmer",
        "",
        "Relative change in the harmonics' amplitudes from frame to frame",
        Scale.RATIO,
        0.005,
    ),
    Value(
        "jitter",
        "",
        "Relative change in the harmonics' frequencies from frame to frame",
        Scale.RATIO,
        1e-4,
    ),
    Value(
        "inharmonicity",
        "",
        "Mean relative distance of the harmonics from multiples of the first",
        Scale.RATIO,
        5e-4,
    ),
    Value(
        "harmonic_expansion",
        "",
        "Stretch of the harmonic series; negative if compressed",
        Scale.RATIO,
        1e-3,
    ),
    Value("harmonic_slope", "dB/octave", "Fall in level along the harmonic series"),
)
def partials(analysis: Analysis) -> list[float]:
    """Over the first ten harmonics in the sustain, or in all pitched frames if it has too few."""
    found, frames = analysis.harmonics, analysis.sustain
    if np.count_nonzero(found.counts[frames]) < _FEWEST_FRAMES:
        frames = slice(None)
    amplitudes = found.amplitudes[frames, :_HARMONICS].astype(float)
    frequencies = found.frequencies[frames, :_HARMONICS].astype(float)
    is_present = amplitudes > _FAINTEST * amplitudes.max(axis=1, keepdims=True)
    amplitudes[~is_present] = frequencies[~is_present] = np.nan

    numbers = np.arange(1, _HARMONICS + 1)
    first = np.where(is_present[:, 0], frequencies[:, 0], found.fundamental[frames])
    mistuning = np.abs(frequencies / (numbers * first[:, None]) - 1)
    octaves = np.log2(numbers)
    tracks = (
        mistuning.sum(axis=1, where=is_present) / is_present.sum(axis=1),
        _slopes(octaves, np.log2(frequencies)) - 1,
        _slopes(octaves, 20 * np.log10(amplitudes)),
    )
    weights = analysis.weights[frames]
    return [
        _unsteadiness(amplitudes, amplitudes),
        _unsteadiness(frequencies, amplitudes),
        *(weighted_mean(track, weights) for track in tracks),
    ]


@kernel
def _unsteadiness(values: Floats, amplitudes: Floats) -> float:
    """Each harmonic's mean step over its mean value, averaged with the amplitudes as weights."""
    total = moment = 0.0
    for h in range(values.shape[1]):
        steps = size = weight = 0.0
        for m in range(len(values) - 1):
            step = abs(values[m + 1, h] - values[m, h])
            if is_known(step):
                steps += step
                size += (values[m + 1, h] + values[m, h]) / 2
                weight += amplitudes[m, h]
        if weight > 0:
            total += weight
            moment += weight * steps / size
    return moment / total


@kernel
def _slopes(x: Floats, rows: Floats) -> Floats:
    slopes, weights = np.empty(len(rows)), np.ones(len(x))
    for m in range(len(rows)):
        slopes[m] = fit_line(x, rows[m], weights)[2]
    return slopes


@FAMILY.tracks(
    Track(
        "spectral_flux",
        "",
        "Distance between adjacent spectra of unit length",
        Scale.RATIO,
        0.02,
        cuidado=(),
    )
)
def spectral_flux(analysis: Analysis) -> Floats:
    return np.sqrt(2 * analysis.result_of(spectral_shape)[-1:])


@FAMILY.values(
    Value(
        "flux_shift",
        "",
        "Mean spectral flux in the attack minus that in the sustain",
        Scale.RATIO,
        0.05,
    )
)
def flux_shift(analysis: Analysis) -> tuple[float]:
    flux, weights = spectral_flux(analysis)[0], analysis.weights
    # The first frame has no flux. A sustain that ends with the attack gives way to what follows.
    end = max(1 + _FEWEST_FRAMES, int(analysis.times.searchsorted(analysis.envelope.attack[1])))
    start = max(end, analysis.sustain.start)
    sustain = slice(start, max(start + _FEWEST_FRAMES, analysis.sustain.stop))
    in_attack = weighted_mean(flux[:end], weights[:end])
    return (in_attack - weighted_mean(flux[sustain], weights[sustain]),)


@FAMILY.tracks(
    Track(
        "lpc_noise",
        "",
        "Share of the energy below 11 kHz that a 12-pole predictor misses",
        Scale.RATIO,
        1e-5,
        cuidado=(),
    )
)
def lpc_noise(analysis: Analysis) -> Floats:
    spectra = analysis.spectra
    return _prediction_error(spectra.magnitudes, _lag_cosines(round(RATE / 2 / spectra.bin_width)))[
        None
    ]


@cache
def _lag_cosines(top: int) -> Floats:
    """Turns the power in bins 0 to `top` into the autocorrelation at twice that bin's frequency."""
    cosines = np.cos(np.pi / top * np.outer(np.arange(_LPC_ORDER + 1), np.arange(top + 1)))
    cosines[:, [0, -1]] /= 2
    cosines[0] *= 1 + 1e-9  # keeps a pure tone's equations solvable
    return np.asarray(cosines)


@kernel
def _prediction_error(magnitudes: Floats, cosines: Floats) -> Floats:
    """Levinson's recursion, keeping only the relative error."""
    errors, power = np.empty(len(magnitudes)), np.empty(cosines.shape[1])
    lags, poles = np.empty(_LPC_ORDER + 1), np.empty((_LPC_ORDER + 1, _LPC_ORDER + 1))
    for m in range(len(magnitudes)):
        for k in range(len(power)):
            power[k] = np.float64(magnitudes[m, k]) ** 2
        for lag in range(_LPC_ORDER + 1):
            total = 0.0
            for k in range(len(power)):
                total += power[k] * cosines[lag, k]
            lags[lag] = total
        error = lags[0]
        for order in range(1, _LPC_ORDER + 1):
            unexplained = lags[order]
            for j in range(1, order):
                unexplained -= poles[order - 1, j] * lags[order - j]
            reflection = poles[order, order] = unexplained / error
            for j in range(1, order):
                poles[order, j] = poles[order - 1, j] - reflection * poles[order - 1, order - j]
            error *= 1 - reflection * reflection
        errors[m] = error / lags[0]
    return errors
