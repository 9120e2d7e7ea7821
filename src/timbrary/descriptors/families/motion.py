"""How the whole sound moves: the shape of its envelope, each register's decay, and modulation."""

from itertools import product

import numpy as np

from timbrary.arrays import Floats
from timbrary.descriptors.declarations import Aspect, Family, Scale, Value, between
from timbrary.descriptors.front.analysis import Analysis
from timbrary.descriptors.front.bands import BARK_EDGES, MEL_BANDS, cepstrum
from timbrary.descriptors.front.frames import HOP_SECONDS

FAMILY = Family("motion", Aspect.ENVELOPE)
_QUANTILES = np.array([10, 25, 50, 75, 90])
_RISES = np.array([10, 20, 30, 50, 70, 90])
_FALLS = np.array([70, 40, 20, 10, 3, 1])
_SPENT = np.array([50, 90])
_RATE_EDGES = (0, 1.4, 3.4, 8, 14, 21.5)
_TERM_EDGES = np.array([0, 1, 3, 7, 15, MEL_BANDS])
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
def envelope_shape(analysis: Analysis) -> Floats:
    envelope = analysis.envelope
    body = np.sort(envelope.levels[envelope.span_above(0.05)])
    rises = np.array(envelope.rise_times)[_RISES // 10 - 1]
    from_the_end = np.maximum.accumulate(envelope.levels[::-1])
    falls = envelope.times[::-1][from_the_end.searchsorted(_FALLS / 100)]
    return np.concatenate(
        [
            body[_QUANTILES * len(body) // 100],
            rises[1:] - rises[:-1],
            falls[1:] - falls[:-1],
            [envelope.rise_times[-1] / (envelope.times[-1] + 0.01)],
        ]
    )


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
    power = analysis.bark_power[::2] + analysis.bark_power[1::2]
    # An empty band follows the whole sound, or a codec's noise alone would shape its decay.
    power += np.float32(1e-8) * power.max() + np.float32(1e-6) * power.sum(axis=0)
    spent = power.cumsum(axis=1)
    left = spent[:, -1:] * (_SPENT / 100).astype(np.float32)[:, None, None] - (spent - power)
    frames = np.minimum(np.maximum(left / power, 0), 1).sum(axis=2)
    logs = np.log(0.01 + HOP_SECONDS * frames)
    return np.ravel(logs - logs.sum(axis=1, keepdims=True) / logs.shape[1])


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
    from scipy.fft import rfft

    energy, levels = analysis.spectra.energy, np.maximum(analysis.mel_levels, -70)
    weights = np.sqrt(energy / energy.max(), dtype=np.float32)
    changes = (levels[:, 1:] - levels[:, :-1]) * np.minimum(weights[1:], weights[:-1])
    size = max(64, 1 << len(energy).bit_length())
    terms = np.zeros((MEL_BANDS, size), np.float32)
    terms[:, : len(energy) - 1] = cepstrum(changes, MEL_BANDS - 1, first=0)
    power = np.square(np.abs(rfft(terms))) / (size * (weights @ weights))
    rates = np.rint(np.array(_RATE_EDGES[:-1]) * size * HOP_SECONDS).astype(int)
    cells = np.add.reduceat(np.add.reduceat(power, rates, axis=1), _TERM_EDGES[:-1])
    return np.ravel(cells / np.diff(_TERM_EDGES)[:, None])
