"""Descriptors of the envelope and of the waveform."""

from math import log10

import numpy as np

from timbrary.arrays import Floats, Integers
from timbrary.descriptors.declarations import MEAN_AND_STD, Family, Scale, Track, Value
from timbrary.descriptors.front.analysis import Analysis
from timbrary.descriptors.front.envelope import STEP_SECONDS, SUSTAIN_LEVEL, span_between
from timbrary.descriptors.front.frames import FRAME_SECONDS, Signal
from timbrary.descriptors.front.modelling import fit_line, modulation
from timbrary.descriptors.front.units import decibels
from timbrary.kernels import kernel

FAMILY = Family("temporal")
LAGS = 12
_SHORTEST_ATTACK = 0.001
_CENTROID_LEVEL = 0.15
_DECAY_TIMES = np.array([0.02, 0.05, 0.1, 0.2, 0.4, 0.8])


@FAMILY.values(Value("duration", "s", "Length of the whole file, silence included", Scale.NONE))
def duration(analysis: Analysis) -> tuple[float]:
    return (analysis.sound.duration,)


@FAMILY.values(
    Value("log_attack_time", "log10 s", "Length of the attack, by weakest effort", cuidado=True),
    Value(
        "temporal_centroid",
        "s",
        "Mean time of the envelope above 15%",
        Scale.RATIO,
        0.005,
        cuidado=True,
    ),
    Value(
        "effective_duration",
        "s",
        "Time that the envelope spends above 40%",
        Scale.RATIO,
        0.005,
        cuidado=True,
    ),
)
def envelope_times(analysis: Analysis) -> tuple[float, float, float]:
    envelope = analysis.envelope
    start, end = envelope.attack
    body = envelope.levels[envelope.span_above(_CENTROID_LEVEL)]
    return (
        log10(max(end - start, _SHORTEST_ATTACK)),
        STEP_SECONDS * float(np.arange(0.5, len(body)) @ body / body.sum()),
        STEP_SECONDS * np.count_nonzero(envelope.levels >= SUSTAIN_LEVEL),
    )


@FAMILY.values(
    Value(
        "temporal_decrease",
        "1/s",
        "Slope of the log envelope over the sustain; negative for a decay",
        Scale.RATIO,
        0.5,
        cuidado=True,
    ),
    Value("tremolo_rate", "Hz", "Frequency of the envelope's strongest 1-10 Hz wave"),
    Value("tremolo_depth", "", "Amplitude of the tremolo over the mean level", Scale.RATIO, 0.01),
)
def sustain_shape(analysis: Analysis) -> tuple[float, float, float]:
    envelope = analysis.envelope
    span = span_between(envelope.times, *envelope.sustain)
    logarithms = np.log(np.maximum(envelope.levels[span], 1e-3))
    centre, level, decrease, _ = fit_line(
        envelope.times[span], logarithms, np.ones(len(logarithms))
    )

    times = analysis.times[analysis.sustain]
    levels = np.interp(times, envelope.times, envelope.levels)
    waves = (levels - np.exp(level + decrease * (times - centre))) * len(levels) / levels.sum()
    rate, depth = modulation(waves[None], np.ones(1))[0]
    return decrease, rate, depth


@FAMILY.values(
    *Value(
        "decay_level",
        "dB",
        "Envelope {} ms after its maximum, down to -40",
    ).numbered([f"{1000 * time:.0f}" for time in _DECAY_TIMES])
)
def decay_levels(analysis: Analysis) -> Floats:
    envelope = analysis.envelope
    levels = np.interp(
        envelope.rise_times[-1] + _DECAY_TIMES, envelope.times, envelope.levels, right=0
    )
    return decibels(levels, floor=-40)


@FAMILY.tracks(
    Track(
        "zero_crossing_rate",
        "1/s",
        "Sign changes of the waveform per second",
        Scale.RATIO,
        40,
        cuidado=MEAN_AND_STD,
    )
)
def zero_crossing_rate(analysis: Analysis) -> Floats:
    signal = analysis.signal
    return _crossings(signal.samples, *_plain_frames(signal, analysis.times))[None] * signal.rate


@FAMILY.tracks(
    *Track(
        "autocorrelation",
        "",
        "Likeness of the waveform to itself at lag {}, in samples at 11,025 Hz",
        step=0.02,
        statistics=MEAN_AND_STD,
    ).numbered(LAGS, in_cuidado=range(1, 5))
)
def autocorrelation(analysis: Analysis) -> Floats:
    signal = analysis.low_signal
    return _autocorrelation(signal.samples, *_plain_frames(signal, analysis.times))


def _plain_frames(signal: Signal, times: Floats) -> tuple[Integers, Integers]:
    """Starts and stops of unwindowed frames, cut off at the ends of the signal."""
    size = round(FRAME_SECONDS * signal.rate)
    starts = signal.frame_starts(times, size)
    return np.maximum(starts, 0), starts + size


@kernel
def _crossings(samples: Floats, starts: Integers, stops: Integers) -> Floats:
    rates = np.empty(len(starts))
    for m in range(len(starts)):
        frame, total, count = samples[starts[m] : stops[m]], np.float32(0), np.float32(0)
        for n in range(len(frame)):
            total += frame[n]
        mean = total / np.float32(len(frame))
        for n in range(len(frame) - 1):
            count += np.float32((frame[n] < mean) != (frame[n + 1] < mean))
        rates[m] = count / (len(frame) - 1)
    return rates


@kernel
def _autocorrelation(samples: Floats, starts: Integers, stops: Integers) -> Floats:
    sums = np.empty((LAGS + 1, len(starts)))
    for m in range(len(starts)):
        frame = samples[starts[m] : stops[m]]
        for lag in range(LAGS + 1):
            later, total = frame[lag:], np.float32(0)
            for n in range(len(later)):
                total += frame[n] * later[n]
            sums[lag, m] = total / sums[0, m] if lag else total
    return sums[1:]
