"""How the whole sound moves: the shape of its envelope, each register's decay, and modulation."""

from functools import cache
from itertools import pairwise, product

import numpy as np

from timbrary.arrays import Floats
from timbrary.audio.levels import after_last_reaching, peak
from timbrary.descriptors.declarations import Aspect, Family, Scale, Value, between
from timbrary.descriptors.front.analysis import Analysis
from timbrary.descriptors.front.bands import BARK_EDGES, MEL_BANDS, cepstrum, total
from timbrary.descriptors.front.envelope import STEP_SECONDS
from timbrary.descriptors.front.frames import HOP_SECONDS, transform
from timbrary.kernels import kernel

FAMILY = Family("motion", Aspect.ENVELOPE)
_QUANTILES = (10, 25, 50, 75, 90)
_RISES = (10, 20, 30, 50, 70, 90)
_FALLS = (70, 40, 20, 10, 3, 1)
_SPENT = (50, 90)
_RATE_EDGES = (0, 1.4, 3.4, 8, 14, 21.5)
_TERM_MEANS = np.array(
    [np.eye(MEL_BANDS)[low:high].mean(axis=0) for low, high in pairwise((0, 1, 3, 7, 15, None))],
    np.float32,
)
_TERMS = ["0", "1-2", "3-6", "7-14", "15-39"]


@FAMILY.values(
    *Value("envelope_quantile", "", "Percentile {} of the envelope while above 5%").numbered(
        [str(quantile) for quantile in _QUANTILES]
    ),
    *Value(
        "rise_time", "s", "Time that the envelope takes to rise {}%", Scale.RATIO, 0.004
    ).numbered(between(_RISES)),
    *Value(
        "fall_time", "s", "Time that the envelope takes to fall {}% for good", Scale.RATIO, 0.006
    ).numbered(between(_FALLS)),
    Value("peak_position", "", "Share of the sound that comes before the envelope's maximum"),
)
def envelope_shape(analysis: Analysis) -> list[float]:
    envelope = analysis.envelope
    body = np.sort(envelope.levels[envelope.span_above(0.05)])
    rises = [envelope.rise_times[level // 10 - 1] for level in _RISES]
    falls = [STEP_SECONDS * after_last_reaching(envelope.levels, level / 100) for level in _FALLS]
    return [
        *(body[quantile * len(body) // 100] for quantile in _QUANTILES),
        *(later - earlier for times in (rises, falls) for earlier, later in pairwise(times)),
        envelope.rise_times[-1] / (envelope.times[-1] + 0.01),
    ]


@FAMILY.values(
    *Value(
        "relative_decay", "", "Log of the time taken to spend {}, against the bands' mean"
    ).numbered(
        [
            f"{share}% of the energy at {band} Hz"
            for share, band in product(_SPENT, between(BARK_EDGES[::2]))
        ]
    )
)
def relative_decays(analysis: Analysis) -> Floats:
    return _relative_decays(analysis.bark_power[::2] + analysis.bark_power[1::2]).ravel()


@FAMILY.values(
    *Value(
        "modulation", "dB²", "Power of the mel spectrum's changes in {}", Scale.RATIO, 2e-3
    ).numbered(
        [
            f"cosine terms {terms} at {rate} Hz"
            for terms, rate in product(_TERMS, between(_RATE_EDGES))
        ]
    ),
    aspect=Aspect.TEXTURE,
)
def spectro_temporal_modulation(analysis: Analysis) -> Floats:
    weights = np.sqrt(analysis.spectra.relative_energy)
    size = max(64, 1 << len(weights).bit_length())
    terms = cepstrum(_weighted_changes(analysis.mel_levels, weights), MEL_BANDS - 1, first=0)
    squares = np.square(transform(terms, size))
    return np.ravel(_TERM_MEANS @ (squares @ _rate_sums(size)) * (size / (weights @ weights)))


@cache
def _rate_sums(size: int) -> Floats:
    """Sums the squared real and imaginary parts of a spectrum within each band of rates."""
    starts = np.rint(np.array(_RATE_EDGES[:-1]) * size * HOP_SECONDS)
    bands = starts.searchsorted(np.arange(size // 2 + 1), "right") - 1
    return np.asarray(np.eye(len(starts))[bands.repeat(2)], np.float32)


@kernel
def _weighted_changes(levels: Floats, weights: Floats) -> Floats:
    changes, floor = np.empty((len(levels), len(weights) - 1), np.float32), np.float32(-70)
    for b in range(len(levels)):
        for m in range(len(weights) - 1):
            change = max(levels[b, m + 1], floor) - max(levels[b, m], floor)
            changes[b, m] = change * min(weights[m], weights[m + 1])
    return changes


@kernel
def _relative_decays(power: Floats) -> Floats:
    """(shares, bands)."""
    logs = np.empty((len(_SPENT), len(power)))
    # An empty band follows the whole sound, or a codec's noise alone would shape its decay.
    whole, floor, band = total(power), 1e-8 * peak(power.reshape(-1)), np.empty(power.shape[1])
    for s in range(len(_SPENT)):
        mean = 0.0
        for b in range(len(power)):
            left = 0.0
            for m in range(len(band)):
                band[m] = power[b, m] + floor + 1e-6 * whole[m]
                left += band[m] * _SPENT[s] / 100
            m = 0
            while left > band[m]:
                left -= band[m]
                m += 1
            logs[s, b] = np.log(0.01 + HOP_SECONDS * (m + left / band[m]))
            mean += logs[s, b] / len(power)
        for b in range(len(power)):
            logs[s, b] -= mean
    return logs
