"""What Park and Cook's twelve add to the other families.

Their paper names these without defining them, so each is a reconstruction.
"""

from functools import cache

import numpy as np

from timbrary.arrays import Floats
from timbrary.audio.levels import peak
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
_DECIBELS_AN_OCTAVE = 20 * np.log10(2)  # for a slope of 1 between logarithms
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
    amplitudes, frequencies = _present(found.amplitudes[frames], found.frequencies[frames])
    logs = np.log(frequencies), np.log(amplitudes)
    weights, fundamental = analysis.weights[frames], found.fundamental[frames]
    return [
        _unsteadiness(amplitudes, amplitudes),
        _unsteadiness(frequencies, amplitudes),
        _inharmonicity(frequencies, fundamental, weights),
        _mean_slope(logs[0], weights) - 1,
        _mean_slope(logs[1], weights) * _DECIBELS_AN_OCTAVE,
    ]


@kernel
def _present(amplitudes: Floats, frequencies: Floats) -> tuple[Floats, Floats]:
    """Those of the first harmonics, with NaN for any that is too faint."""
    kept = np.empty((2, len(amplitudes), _HARMONICS))
    for m in range(len(amplitudes)):
        floor = _FAINTEST * peak(amplitudes[m, :_HARMONICS])
        for h in range(_HARMONICS):
            kept[0, m, h] = amplitudes[m, h] if amplitudes[m, h] > floor else np.nan
            kept[1, m, h] = frequencies[m, h] if amplitudes[m, h] > floor else np.nan
    return kept[0], kept[1]


@kernel
def _inharmonicity(frequencies: Floats, fundamental: Floats, weights: Floats) -> float:
    track = np.empty(len(frequencies))
    for m in range(len(frequencies)):
        first = frequencies[m, 0] if is_known(frequencies[m, 0]) else fundamental[m]
        total = count = 0.0
        for h in range(_HARMONICS):
            if is_known(frequencies[m, h]):
                total += abs(frequencies[m, h] / ((h + 1) * first) - 1)
                count += 1
        track[m] = total / count
    return weighted_mean(track, weights)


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
def _mean_slope(logs: Floats, weights: Floats) -> float:
    """Of each frame's logarithms, on those of the harmonics' numbers."""
    slopes, places, equal = np.empty(len(logs)), np.empty(_HARMONICS), np.empty(_HARMONICS)
    for h in range(_HARMONICS):
        places[h], equal[h] = np.log(h + 1), 1
    for m in range(len(logs)):
        slopes[m] = fit_line(places, logs[m], equal)[2]
    return weighted_mean(slopes, weights)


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
    cosines = _lag_cosines(round(RATE / 2 / spectra.bin_width))
    return _prediction_error(_autocorrelation(spectra.magnitudes, cosines))


@cache
def _lag_cosines(top: int) -> Floats:
    """Turns the power in bins 0 to `top` into the autocorrelation at twice that bin's frequency.

    Only the lower half is given. The upper mirrors it, with a change of sign at odd lags.
    """
    cosines = np.cos(np.pi / top * np.outer(np.arange(_LPC_ORDER + 1), np.arange(top // 2 + 1)))
    cosines[:, [0, -1]] /= 2
    cosines[0] *= 1 + 1e-9  # keeps a pure tone's equations solvable
    return np.asarray(cosines)


@kernel
def _autocorrelation(magnitudes: Floats, cosines: Floats) -> Floats:
    """(lags, frames)."""
    half = cosines.shape[1]
    lags, folded = np.empty((len(cosines), len(magnitudes))), np.empty((2, half))
    for m in range(len(magnitudes)):
        for k in range(half):
            low = np.float64(magnitudes[m, k]) ** 2
            high = np.float64(magnitudes[m, np.uint64(2 * half - 2 - k)]) ** 2
            folded[0, k], folded[1, k] = low + high, low - high
        for lag in range(len(cosines)):
            total = 0.0
            for k in range(half):
                total += folded[lag & 1, k] * cosines[lag, k]
            lags[lag, m] = total
    return lags


@kernel
def _prediction_error(lags: Floats) -> Floats:
    """Schur's recursion on all frames at once, keeping only the relative error."""
    forward, backward, frames = lags.copy(), lags.copy(), lags.shape[1]
    reflections = np.empty(frames)
    for order in range(1, len(lags)):
        for m in range(frames):
            reflections[m] = forward[order, m] / backward[0, m]
        for j in range(len(lags) - order):
            ahead, behind = forward[j + order], backward[j]
            for m in range(frames):
                f, b = ahead[m], behind[m]
                ahead[m], behind[m] = f - reflections[m] * b, b - reflections[m] * f
    for m in range(frames):
        backward[0, m] /= lags[0, m]
    return backward[:1]
