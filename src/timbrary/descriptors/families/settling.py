"""How a note's harmonics enter, and how its pitch settles."""

import numpy as np

from timbrary.arrays import Floats, Integers
from timbrary.descriptors.declarations import Aspect, Family, Scale, Value
from timbrary.descriptors.front.analysis import Analysis
from timbrary.descriptors.front.modelling import is_known
from timbrary.kernels import kernel

FAMILY = Family("settling", Aspect.ENVELOPE)
_GROUP_EDGES = np.array([0, 1, 2, 3, 5, 8, 13, 20])
_GROUPS = ["1", "2", "3", "4-5", "6-8", "9-13", "14-20"]
_ARRIVAL = 0.3  # of its own greatest amplitude
_AUDIBLE, _LOUD = 0.003, 0.03  # of the greatest energy
_ON_THE_NOTE = 180  # cents


def _note(analysis: Analysis) -> Floats:
    """Cents from the sound's pitch, or NaN in a frame that is not on the note."""
    cents = 1200 * np.log2(analysis.harmonics.fundamental / analysis.pitch.overall)
    return np.where(np.abs(cents) < _ON_THE_NOTE, cents, np.nan)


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
    note, energy = analysis.result_of(_note), analysis.spectra.relative_energy
    return _entries(analysis.harmonics.amplitudes, note, energy, analysis.times)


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
    note, energy = analysis.result_of(_note), analysis.spectra.relative_energy
    found = analysis.harmonics
    sizes, counts = _unsteady_sizes(note, energy, found.frequencies, found.fundamental)
    if not counts[0]:
        return [np.nan] * 10
    audible = (np.isfinite(note) & (energy > _AUDIBLE)).nonzero()[0]
    cents = note[audible].tolist()
    spans = (cents[:2], cents[2:5], cents[-3:], [abs(offset) for offset in cents[:4]])
    return [
        analysis.times[audible[0]] - _arrival(energy, analysis.times, 0.1),
        *(sum(span) / len(span) if span else np.nan for span in spans),
        *(_median(row[:count]) for row, count in zip(sizes, counts.tolist(), strict=True)),
    ]


def _median(values: Floats) -> float:
    values.sort()
    count = len(values)
    return float(values[(count - 1) // 2] + values[count // 2]) / 2 if count else np.nan


@kernel
def _unsteady_sizes(
    note: Floats, energy: Floats, frequencies: Floats, fundamental: Floats
) -> tuple[Floats, Integers]:
    """In cents, over the loud frames: rows for wander, drift, tremor, and low and high mistuning.

    Each is filled up to its count.
    """
    sizes, counts = np.empty((5, 5 * len(note)), np.float32), np.zeros(5, np.int64)

    def keep(row: int, cents: float) -> None:
        sizes[row, counts[row]] = abs(cents)
        counts[row] += is_known(cents)

    last = last_change = np.nan
    for m in range(len(note)):
        cents = note[m] if energy[m] > _LOUD else np.nan
        if is_known(cents):
            keep(0, cents)
            keep(1, cents - last)
            keep(2, cents - last - last_change)
            for h in range(8):
                exact = fundamental[m] * (h + 1)
                keep(3 if h < 3 else 4, 1200 * np.log2(frequencies[m, h] / exact))
        last, last_change = cents, cents - last
    return sizes, counts


@kernel
def _entries(amplitudes: Floats, note: Floats, energy: Floats, times: Floats) -> Floats:
    groups, first = len(_GROUP_EDGES) - 1, 0
    while first < len(energy) - 1 and energy[first] <= 0.04:
        first += 1
    power, early, usual = np.zeros((groups, len(note))), np.zeros(groups), np.zeros(groups)
    all_early = all_usual = 0.0
    for m in range(len(note)):
        for g in range(groups if is_known(note[m]) else 0):
            for h in range(_GROUP_EDGES[g], _GROUP_EDGES[g + 1]):
                power[g, m] += np.float64(amplitudes[m, h]) ** 2
            if first <= m < first + 3:
                early[g] += power[g, m]
                all_early += power[g, m]
            if energy[m] > _LOUD:
                usual[g] += power[g, m]
                all_usual += power[g, m]
    found, start = np.empty(2 * groups), _arrival(energy, times, _ARRIVAL)
    for g in range(groups):
        lead = max(1e-7, early[g] / (all_early + 1e-20)) / max(1e-7, usual[g] / all_usual)
        found[g] = _arrival(power[g], times, _ARRIVAL) - start if all_usual else np.nan
        found[groups + g] = 10 * np.log10(lead) if all_usual else np.nan
    return found


@kernel
def _arrival(power: Floats, times: Floats, share: float) -> float:
    """When the amplitude, rising from nothing at time 0, first reaches a share of its maximum."""
    target, m = 0.0, 0
    for value in power:
        target = max(target, share * share * value)
    while power[m] < target:
        m += 1
    time, level = (times[m - 1], np.sqrt(power[m - 1])) if m else (0.0, 0.0)
    return float(time + (times[m] - time) * (np.sqrt(target) - level) / (np.sqrt(power[m]) - level))
