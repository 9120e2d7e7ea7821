"""Whether a sound is one event or a run of them. These tell loops from one-shots, not classes."""

import numpy as np

from timbrary.descriptors.declarations import Aspect, Family, Scale, Value
from timbrary.descriptors.front.analysis import Analysis
from timbrary.descriptors.front.running import running_minimum
from timbrary.descriptors.front.units import power_decibels

FAMILY = Family("rhythm", Aspect.ENVELOPE)
_LEAST_RISE = 0.22  # of the greatest loudness, in two frames
_LEAST_JUMP = 1.5  # dB, on average over the bands; slow beating in a drone is no event
_APART = 3  # frames between events
_SHORTEST_BEAT = 5  # frames


@FAMILY.values(
    Value("sounding_time", "s", "Length without the silence at either end", Scale.NONE),
    Value("late_level", "dB", "Loudest frame of the last third, against the loudest", Scale.NONE),
)
def extent(analysis: Analysis) -> tuple[float, float]:
    energy, signal = analysis.spectra.energy, analysis.signal
    late = power_decibels(energy[2 * len(energy) // 3 :].max() / energy.max(), floor=-80)
    return len(signal.samples) / signal.rate, float(late)


@FAMILY.values(
    Value("event_count", "", "How many hits or notes begin", Scale.NONE),
    Value("pulse_clarity", "", "How well the onsets repeat, 116 ms or more later", Scale.NONE),
)
def events(analysis: Analysis) -> tuple[float, float]:
    levels = np.exp(analysis.mel_levels * np.float32(0.03 * np.log(10)))  # power to the 0.3
    if levels.shape[1] < 2 * _SHORTEST_BEAT + 2:
        return 1, np.nan
    rises = np.maximum(levels[:, 2:] - levels[:, :-2], 0).sum(axis=0) / levels.sum(axis=0).max()
    is_event = (rises > _LEAST_RISE) & (-rises == running_minimum(-rises, _APART))
    floored = np.maximum(analysis.mel_levels, -55)
    jumps = np.maximum(floored[:, 2:] - floored[:, :-2], 0).sum(axis=0) / len(floored)
    is_event &= jumps > _LEAST_JUMP
    waves = rises - rises.sum() / len(rises)
    likeness = np.correlate(waves, waves, "full")[len(waves) - 1 :] / np.arange(len(waves), 0, -1)
    best = likeness[_SHORTEST_BEAT : len(waves) // 2 + 3].max()
    return 1 + int(is_event[1:].sum()), best / likeness[0]
