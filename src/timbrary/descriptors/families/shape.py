"""The eight measures of shape, which serve both whole spectra and series of harmonics."""

from collections.abc import Collection, Iterator, Mapping

import numpy as np

from timbrary.arrays import Floats, Integers
from timbrary.descriptors.declarations import MEAN, Scale, Track
from timbrary.kernels import kernel

ROLL_OFF = 0.95
_STRIDE = 64


def shape_tracks(
    prefix: str,
    of: str,
    slope_step: float,
    in_cuidado: Mapping[str, str],
    in_timbre: tuple[str, ...] = MEAN,
    smooth: Collection[str] = (),
) -> Iterator[Track]:
    """The declarations that match the rows of `shapes`.

    The set "timbre" gets `in_timbre`, and the trends of those that are `smooth`. The set "cuidado"
    gets each mean, and `in_cuidado`.
    """
    for name, unit, meaning, step in (
        ("centroid", "Hz", f"Mean frequency of {of}: brightness", 20),
        ("spread", "Hz", f"Standard deviation of {of} about the centroid", 20),
        ("skewness", "", f"Asymmetry of {of} about the centroid", 1),
        ("kurtosis", "", f"Peakedness of {of}; 1.8 if flat", 1),
        ("slope", "1/Hz", f"Slope of a line fitted to {of}, scaled to sum to 1", slope_step),
        ("decrease", "", f"Fall of {of} from its lowest frequency", 0.05),
        ("rolloff", "Hz", f"Frequency below which {of} has 95% of its energy", 20),
        ("variation", "", f"One minus the cosine of {of} in adjacent frames", 1e-3),
    ):
        timbre = in_timbre + (("correlation", "slope") if name in smooth else ())
        cuidado = ("mean", in_cuidado[name]) if name in in_cuidado else MEAN
        yield Track(
            f"{prefix}_{name}", unit, meaning, Scale.RATIO, step, timbre=timbre, cuidado=cuidado
        )


@kernel
def shapes(frequencies: Floats, magnitudes: Floats, counts: Integers) -> Floats:
    """(8, frames), from the first counts[m] magnitudes of each frame.

    `frequencies` has a row per frame, or one row for all.
    """
    found = np.empty((8, len(magnitudes)))
    inverses = np.zeros(magnitudes.shape[1], np.float32)
    for k in range(1, len(inverses)):
        inverses[k] = 1 / k
    for m in range(len(magnitudes)):
        for row in range(8):
            found[row, m] = np.nan
        f, v = frequencies[min(m, len(frequencies) - 1)], magnitudes[m, : counts[m]]
        before = magnitudes[max(0, m - 1)]
        total = moment = sum_f = falling = power = shared = power_before = np.float32(0)
        for k in range(len(v)):
            total += v[k]
            moment += v[k] * f[k]
            sum_f += f[k]
            falling += (v[k] - v[0]) * inverses[k]
            power += v[k] * v[k]
            shared += v[k] * before[k]
            power_before += before[k] * before[k]
        if power <= 0:
            continue

        centroid, middle = moment / total, sum_f / np.float32(len(v))
        second = third = fourth = scatter = np.float32(0)
        for k in range(len(v)):
            distance = f[k] - centroid
            weighted = v[k] * distance * distance
            second += weighted
            third += weighted * distance
            fourth += weighted * distance * distance
            scatter += (f[k] - middle) * (f[k] - middle)
        variance = np.float64(second) / total
        found[0, m], found[1, m] = centroid, np.sqrt(variance)
        if len(v) > 1:
            found[2, m] = third / total / (variance * np.sqrt(variance))
            found[3, m] = fourth / total / (variance * variance)
            found[4, m] = (centroid - middle) / scatter
            found[5, m] = falling / (total - v[0])
        found[6, m] = f[_reach(v, ROLL_OFF * np.float64(power))]
        if m > 0 and power_before > 0:
            found[7, m] = max(0.0, 1 - shared / np.sqrt(np.float64(power) * power_before))
    return found


@kernel
def _reach(magnitudes: Floats, power: np.float64) -> int:
    """The index at which the running sum of squares reaches `power`; first found in strides."""
    start = 0
    while start + _STRIDE < len(magnitudes):
        stride, total = magnitudes[start : start + _STRIDE], np.float32(0)
        for k in range(len(stride)):
            total += stride[k] * stride[k]
        if total >= power:
            break
        power -= total
        start += _STRIDE
    for k in range(start, len(magnitudes)):
        power -= magnitudes[k] * magnitudes[k]
        if power <= 0:
            return k
    return len(magnitudes) - 1
