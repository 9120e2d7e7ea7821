"""Descriptors of the envelope and of the waveform."""

from math import log10

import numpy as np

from timbrary.arrays import Floats, Integers
from timbrary.descriptors.declarations import MEAN_AND_STD, Aspect, Family, Scale, Track, Value
from timbrary.descriptors.front.analysis import Analysis
from timbrary.descriptors.front.envelope import STEP_SECONDS, SUSTAIN_LEVEL, span_between
from timbrary.descriptors.front.frames import FRAME_SECONDS, Signal
from timbrary.descriptors.front.modelling import fit_line, modulation
from timbrary.kernels import kernel

FAMILY = Family("temporal", Aspect.ENVELOPE)
LAGS = 12
_SHORTEST_ATTACK = 0.001
_CENTROID_LEVEL = 0.15
_WAVES = ["the waveform", "its slope", "its curvature"]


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
        STEP_SECONDS * _centre(body),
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
    logarithms = np.log(np.maximum(envelope.levels[span], 1e-3)).astype(float)
    centre, level, decrease, _ = fit_line(
        envelope.times[span], logarithms, np.ones(len(logarithms))
    )

    times = analysis.times[analysis.sustain]
    levels = np.interp(times, envelope.times, envelope.levels)
    waves = (levels - np.exp(level + decrease * (times - centre))) * (len(levels) / levels.sum())
    rate, depth = modulation(waves[None], np.ones(1))[0]
    return decrease, rate, depth


@FAMILY.values(
    *Value("waveform_kurtosis", "", "Spikiness of {}; 3 for noise", Scale.RATIO, 0.1).numbered(
        _WAVES
    ),
    *Value("waveform_asymmetry", "", "Root of the size of the skewness of {}").numbered(_WAVES),
    aspect=Aspect.TEXTURE,
)
def waveform_shape(analysis: Analysis) -> Floats:
    """Over 140 ms around the loudest frame. Lips and reeds make pulses, and bows make ramps."""
    signal = analysis.signal
    middle = round(analysis.times[analysis.spectra.energy.argmax()] * signal.rate)
    reach = round(1.5 * FRAME_SECONDS * signal.rate)
    return _wave_moments(signal.samples[max(0, middle - reach) : middle + reach].astype(float))


@FAMILY.tracks(
    Track(
        "zero_crossing_rate",
        "1/s",
        "Sign changes of the waveform per second",
        Scale.RATIO,
        40,
        cuidado=MEAN_AND_STD,
    ),
    aspect=Aspect.SPECTRUM,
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
        timbre=(),
    ).numbered(LAGS, in_cuidado=range(1, 5)),
    aspect=Aspect.SPECTRUM,
)
def autocorrelation(analysis: Analysis) -> Floats:
    signal = analysis.low_signal
    return _autocorrelation(signal.samples, *_plain_frames(signal, analysis.times))


def _plain_frames(signal: Signal, times: Floats) -> tuple[Integers, int]:
    """The starts and the size of unwindowed frames."""
    size = round(FRAME_SECONDS * signal.rate)
    return signal.frame_starts(times, size), size


@kernel
def _centre(levels: Floats) -> float:
    total = moment = 0.0
    for n in range(len(levels)):
        total += levels[n]
        moment += levels[n] * (n + 0.5)
    return moment / total


@kernel
def _wave_moments(wave: Floats) -> Floats:
    """Differences `wave` in place."""
    found = np.empty(6)
    for order in range(3):
        count = max(0, len(wave) - order)
        mean = second = third = fourth = 0.0
        for n in range(count):
            mean += wave[n] / count
        for n in range(count):
            offset = wave[n] - mean
            second += offset * offset / count
            third += offset * offset * offset / count
            fourth += offset * offset * offset * offset / count
        found[order] = fourth / (second * second)
        found[3 + order] = np.sqrt(abs(third) / (second * np.sqrt(second)))
        for n in range(len(wave) - 1):
            wave[n] = wave[n + 1] - wave[n]
    return found


@kernel
def _crossings(samples: Floats, starts: Integers, size: int) -> Floats:
    rates = np.empty(len(starts))
    for m in range(len(starts)):
        frame = samples[max(0, starts[m]) : starts[m] + size]
        total = count = np.float32(0)
        for n in range(len(frame)):
            total += frame[n]
        mean = total / np.float32(len(frame))
        for n in range(len(frame) - 1):
            count += np.float32((frame[n] < mean) != (frame[n + 1] < mean))
        rates[m] = count / (len(frame) - 1)
    return rates


@kernel
def _autocorrelation(samples: Floats, starts: Integers, size: int) -> Floats:
    sums = np.empty((LAGS + 1, len(starts)))
    for m in range(len(starts)):
        frame = samples[max(0, starts[m]) : starts[m] + size]
        for lag in range(LAGS + 1):
            later, total = frame[lag:], np.float32(0)
            for n in range(len(later)):
                total += frame[n] * later[n]
            sums[lag, m] = total / sums[0, m] if lag else total
    return sums[1:]
