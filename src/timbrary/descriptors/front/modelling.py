"""Sum up tracks over time. A track is a row; NaN marks the frames where it has no value."""

import numpy as np

from timbrary.arrays import Floats
from timbrary.descriptors.front.frames import HOP_SECONDS, transform
from timbrary.kernels import kernel

CORRELATION_LAG = 2  # frames
SLOWEST_MODULATION, FASTEST_MODULATION = 1.0, 10.0
_FEWEST_MODULATED_FRAMES = 5  # one cycle of the fastest
_STEADY = 1e-3  # a track that varies by less than this share of its size is constant


def modulation(tracks: Floats, steps: Floats) -> Floats:
    """A row per track of the rate and amplitude of its strongest slow wave, about its trend.

    A track with no such wave has amplitude 0 and no rate.
    """
    size = max(128, 1 << (3 * tracks.shape[1]).bit_length())
    waves = np.zeros((len(tracks), size), np.float32)
    sizes = _detrend(np.ascontiguousarray(tracks), steps, waves)
    return _strongest_waves(transform(waves), sizes, 1 / (size * HOP_SECONDS))


@kernel
def weighted_mean(track: Floats, weights: Floats) -> float:
    return fit_line(weights, track, weights)[1]


@kernel
def is_known(value: float) -> bool:
    """Numba's `isfinite` tests x - x, which fast arithmetic may simplify away."""
    return abs(value) < np.inf


@kernel
def fit_line(x: Floats, y: Floats, weights: Floats) -> tuple[float, float, float, float]:
    """Weighted means of x and y, the slope of y on x, and the variance of y, where y is known."""
    total = sum_x = sum_y = 0.0
    for m in range(len(y)):
        weight, value = (weights[m], y[m]) if is_known(y[m]) else (0.0, 0.0)
        total += weight
        sum_x += weight * x[m]
        sum_y += weight * value
    mean_x, mean_y = sum_x / total, sum_y / total
    xx = xy = yy = 0.0
    for m in range(len(y)):
        weight, dy = (weights[m], y[m] - mean_y) if is_known(y[m]) else (0.0, 0.0)
        dx = x[m] - mean_x
        xx += weight * dx * dx
        xy += weight * dx * dy
        yy += weight * dy * dy
    has_spread = xx > 1e-12 * total * (1 + mean_x * mean_x)
    return mean_x, mean_y, xy / xx if has_spread else np.nan, yy / total


@kernel
def summarise(tracks: Floats, weights: Floats, steps: Floats) -> Floats:
    """A row per track of its mean, deviation, derivative, correlation and slope."""
    summary, times = np.empty((len(tracks), 5)), np.empty(len(weights))
    for m in range(len(times)):
        times[m] = m * HOP_SECONDS
    for t in range(len(tracks)):
        track = tracks[t]
        _, mean, slope, variance = fit_line(times, track, weights)

        total = change = 0.0
        for m in range(len(track) - 1):
            step = abs(track[m + 1] - track[m])
            weight = min(weights[m], weights[m + 1]) if is_known(step) else 0.0
            total += weight
            change += weight * step if weight > 0 else 0.0
        derivative = change / total / HOP_SECONDS

        total = ab = aa = bb = 0.0
        for m in range(len(track) - CORRELATION_LAG):
            a, b = track[m] - mean, track[m + CORRELATION_LAG] - mean
            weight = min(weights[m], weights[m + CORRELATION_LAG])
            weight, a, b = (weight, a, b) if is_known(a + b) else (0.0, 0.0, 0.0)
            total += weight
            ab += weight * a * b
            aa += weight * a * a
            bb += weight * b * b
        # Fades to 0 for a constant track, whose rounding errors would otherwise decide it.
        steady = total * (_STEADY * (abs(mean) + steps[t])) ** 2
        correlation = ab / (aa * bb + steady * steady) ** 0.5

        summary[t, 0], summary[t, 1], summary[t, 2] = mean, np.sqrt(variance), derivative
        summary[t, 3], summary[t, 4] = correlation, slope
    return summary


@kernel
def _detrend(tracks: Floats, steps: Floats, waves: Floats) -> Floats:
    """Fill `waves` with each windowed track, less its trend, over its size. Return the sizes."""
    frames = tracks.shape[1]
    sizes, places, window = np.empty(len(tracks)), np.empty(frames), np.empty(frames)
    for m in range(frames):
        places[m], window[m] = m, 0.54 - 0.46 * np.cos(2 * np.pi * m / (frames - 1))  # Hamming
    for t in range(len(tracks)):
        track, known, total = tracks[t], 0, 0.0
        for m in range(len(track)):
            known += is_known(track[m])
            total += window[m] if is_known(track[m]) else 0.0
        sizes[t] = np.nan
        if known >= _FEWEST_MODULATED_FRAMES:
            centre, mean, slope, _ = fit_line(places, track, window)
            sizes[t] = abs(mean) + steps[t]
            scale = 2 * waves.shape[1] / total / sizes[t]
            for m in range(len(track)):
                wave = (track[m] - mean - slope * (m - centre)) * window[m] * scale
                waves[t, m] = wave if is_known(wave) else 0.0
    return sizes


@kernel
def _strongest_waves(spectra: Floats, sizes: Floats, bin_width: float) -> Floats:
    """`spectra` are stored as real and imaginary pairs."""
    found = np.empty((len(spectra), 2))
    row = np.empty(round(FASTEST_MODULATION / bin_width) + 2, np.float32)
    for t in range(len(spectra)):
        pairs, rate, depth = spectra[t], np.nan, 0.0
        for k in range(len(row)):
            row[k] = np.sqrt(pairs[2 * k] ** 2 + pairs[2 * k + 1] ** 2)
        for k in range(round(SLOWEST_MODULATION / bin_width), len(row) - 1):
            if row[k] > depth and row[k] > row[k - 1] and row[k] >= row[k + 1]:
                offset = (row[k + 1] - row[k - 1]) / (2 * (2 * row[k] - row[k - 1] - row[k + 1]))
                rate = (k + offset) * bin_width
                depth = row[k] + offset * (row[k + 1] - row[k - 1]) / 4
        found[t, 0] = rate if depth > _STEADY else np.nan
        found[t, 1] = depth * sizes[t]
    return found
