"""How a sound starts: its first 186 ms in fine steps, and how a note's harmonics and pitch settle.

A room or an equaliser changes these far less than it changes the spectrum.
"""

from itertools import product

import numpy as np

from timbrary.arrays import Flags, Floats
from timbrary.descriptors.declarations import Aspect, Family, Scale, Value, between
from timbrary.descriptors.front.analysis import RATE, Analysis
from timbrary.descriptors.front.bands import band_power
from timbrary.descriptors.front.frames import Signal, spectrogram
from timbrary.descriptors.front.units import power_decibels
from timbrary.kernels import kernel

FAMILY = Family("onset", Aspect.ENVELOPE)
_HOP, _FRAMES = 128, 64
_LEAD = 3 * _HOP
_TIMES = np.arange(_FRAMES) * _HOP / RATE
_BAND_EDGES = (0, 430, 1200, 3000, 7000, 15500)
_BANDS = between(_BAND_EDGES)
_SPAN_EDGES = np.array([0, 3, 6, 10, 16, 26, 42, _FRAMES])
_SPANS = between(round(1000 * edge * _HOP / RATE) for edge in _SPAN_EDGES)
_EARLY, _STRIKES = 16, 26  # frames: 46 and 75 ms
_GROUP_STARTS = np.array([0, 1, 2, 3, 5, 8, 13])
_GROUPS = ["1", "2", "3", "4-5", "6-8", "9-13", "14-20"]
_ARRIVAL = 0.3  # of its own greatest amplitude
_AUDIBLE, _LOUD = 0.003, 0.03  # of the greatest energy


def _per_band(name: str, unit: str, meaning: str, step: float) -> list[Value]:
    return Value(name, unit, meaning + " at {} Hz", Scale.RATIO, step).numbered(_BANDS)


@FAMILY.values(
    *Value("onset_level", "dB", "Level over {}, against that band's highest").numbered(
        [f"{span} ms at {band} Hz" for span, band in product(_SPANS, _BANDS)]
    ),
    *_per_band("onset_delay", "s", "Time of the strongest part of the first 186 ms", 0.005),
    *_per_band("onset_restrike", "dB", "Deepest dip between two peaks in the first 75 ms", 2),
    *_per_band("onset_rise", "dB", "Mean rise in 3 ms, from 9 to 46 ms,", 0.2),
    *_per_band("onset_flutter", "dB", "Mean change in 3 ms, from 46 to 186 ms,", 0.1),
)
def first_moments(analysis: Analysis) -> Floats:
    samples = analysis.signal.samples
    # Timed from 30% of the envelope, which a codec's pre-echo and earlier noise do not reach.
    start = round(analysis.envelope.rise_times[2] * RATE) - _LEAD
    excerpt, skipped = samples[max(0, start) : start + _HOP * (_FRAMES + 1)], max(0, -start)
    padded = np.zeros(_HOP * (_FRAMES + 1), np.float32)
    padded[skipped : skipped + len(excerpt)] = excerpt
    spectra = spectrogram(Signal(padded, RATE), _TIMES + _HOP / RATE, 2 * _HOP)
    power = band_power(spectra, _BAND_EDGES)
    # An empty band holds only rounding, which the floor keeps from looking like a shape.
    power /= power.max(axis=1, keepdims=True) + np.float32(1e-8) * power.max()

    spans = np.add.reduceat(power, _SPAN_EDGES[:-1], axis=1) / np.diff(_SPAN_EDGES)
    levels, sharpened = power_decibels(power, floor=-40), np.square(np.square(power, dtype=float))
    steps = levels[:, 1:] - levels[:, :-1]
    first = levels[:, :_STRIKES]
    before, after = (np.maximum.accumulate(first[:, ::way], axis=1)[:, ::way] for way in (1, -1))
    return np.concatenate(
        [
            power_decibels(spans, floor=-40).T.ravel(),
            sharpened @ _TIMES / sharpened.sum(axis=1),
            (np.minimum(before, after) - first).max(axis=1),
            np.maximum(steps[:, 3:_EARLY], 0).sum(axis=1) / (_EARLY - 3),
            np.abs(steps[:, _EARLY:]).sum(axis=1) / (_FRAMES - 1 - _EARLY),
        ]
    )


def _on_the_note(analysis: Analysis, least_energy: float) -> Flags:
    """The frames within 1.8 semitones of the sound's pitch that are loud enough."""
    energy, ratios = (
        analysis.spectra.energy,
        analysis.harmonics.fundamental / analysis.pitch.overall,
    )
    return np.asarray((np.abs(np.log2(ratios)) < 0.15) & (energy > least_energy * energy.max()))


@FAMILY.values(
    *Value(
        "harmonic_delay", "s", "How long after the sound harmonics {} arrive", Scale.RATIO, 0.02
    ).numbered(_GROUPS),
    *Value(
        "harmonic_head_start",
        "dB",
        "Share of harmonics {} in the first three frames, against their usual share",
        Scale.RATIO,
        3,
    ).numbered(_GROUPS),
)
def harmonic_entries(analysis: Analysis) -> Floats:
    is_loud = _on_the_note(analysis, _LOUD)
    if not is_loud.any():
        return np.full(2 * len(_GROUPS), np.nan)
    power = np.add.reduceat(np.square(analysis.harmonics.amplitudes.T, dtype=float), _GROUP_STARTS)
    power *= _on_the_note(analysis, 0)
    energy = analysis.spectra.energy
    arrivals = _arrivals(np.sqrt(np.vstack([energy, power])), analysis.times, _ARRIVAL)
    first = int((energy > 0.04 * energy.max()).argmax())
    early, usual = power[:, first : first + 3].sum(axis=1), power @ is_loud
    shares = power_decibels(np.array([early / (early.sum() + 1e-20), usual / usual.sum()]), -70)
    return np.concatenate([arrivals[1:] - arrivals[0], shares[0] - shares[1]])


def _cents(name: str, meaning: str, step: float) -> Value:
    return Value(name, "cents", meaning, Scale.RATIO, step)


@FAMILY.values(
    Value("pitch_delay", "s", "How long after the sound its pitch arrives", Scale.RATIO, 0.02),
    _cents("pitch_start", "Offset from `pitch` in the note's first two frames", 10),
    _cents("pitch_settling", "Offset from `pitch` in the note's third to fifth frames", 10),
    _cents("pitch_end", "Offset from `pitch` in the note's last three frames", 10),
    _cents("pitch_scoop", "Mean distance from `pitch` in the first four frames", 2),
    _cents("pitch_wander", "Median distance from `pitch`", 1),
    _cents("pitch_drift", "Median change of the fundamental from frame to frame", 0.2),
    _cents("pitch_tremor", "Median change in the fundamental's drift", 0.2),
    _cents("low_mistuning", "Median distance of harmonics 1 to 3 from exact multiples", 0.2),
    _cents("high_mistuning", "Median distance of harmonics 4 to 8 from exact multiples", 0.2),
    aspect=Aspect.TEXTURE,
)
def pitch_gesture(analysis: Analysis) -> list[float]:
    is_loud = _on_the_note(analysis, _LOUD)
    if not is_loud.any():
        return [np.nan] * 10
    found, audible = analysis.harmonics, np.flatnonzero(_on_the_note(analysis, _AUDIBLE))
    cents = 1200 * np.log2(found.fundamental / analysis.pitch.overall)
    note, loud = cents[audible], np.where(is_loud, cents, np.nan)
    changes = loud[1:] - loud[:-1]
    exact = found.fundamental[is_loud, None] * np.arange(1, 9)
    frequencies = found.frequencies[is_loud, :8]
    mistuning = 1200 * np.log2(np.where(frequencies > 0, frequencies, np.nan) / exact)
    start = _arrivals(np.sqrt(analysis.spectra.energy)[None], analysis.times, 0.1)[0]
    spreads = (loud, changes, changes[1:] - changes[:-1], mistuning[:, :3], mistuning[:, 3:])
    return [
        analysis.times[audible[0]] - start,
        *(part.sum() / len(part) for part in (note[:2], note[2:5], note[-3:], np.abs(note[:4]))),
        *map(_median_size, spreads),
    ]


def _median_size(values: Floats) -> float:
    sizes = np.abs(values[~np.isnan(values)])
    sizes.sort()
    return (
        float(sizes[(len(sizes) - 1) // 2] + sizes[len(sizes) // 2]) / 2 if len(sizes) else np.nan
    )


@kernel
def _arrivals(amplitudes: Floats, times: Floats, share: float) -> Floats:
    """When each row, rising from nothing at time 0, first reaches a share of its maximum."""
    found = np.empty(len(amplitudes))
    for r in range(len(amplitudes)):
        row, target = amplitudes[r], 0.0
        for amplitude in row:
            target = max(target, share * amplitude)
        m = 0
        while row[m] < target:
            m += 1
        time, level = (times[m - 1], row[m - 1]) if m else (0.0, 0.0)
        found[r] = time + (times[m] - time) * (target - level) / (row[m] - level)
    return found
