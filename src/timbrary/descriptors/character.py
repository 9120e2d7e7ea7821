"""Plain words for a sound, by fixed rules on its descriptors. docs/sounds.md states them."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from timbrary.arrays import Flags, Floats
from timbrary.descriptors.catalogue import ALL

_PLACES = {name: place for place, name in enumerate(ALL)}
_NOTE_NAMES = ("C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B")

# Each holds where all of its descriptors lie in their ranges. No NaN lies in a range.
RULES: dict[str, dict[str, tuple[float, float]]] = {
    "loop": {
        "sounding_time": (0.7, np.inf),
        "event_count": (4, np.inf),
        "pulse_clarity": (0.15, np.inf),
        "late_level": (-15, np.inf),
    },
    # Deep vibrato passes for events, but leaves the partials clean and the spectrum's detail still.
    "one note": {"floor_depth": (-np.inf, -50), "modulation_16": (0, 0.08)},
    "note": {"pitch": (0, np.inf), "periodicity.mean": (0.45, np.inf), "pitch_wander": (0, 30)},
    "bright": {"spectral_rolloff.mean": (5000, np.inf)},
    "dark": {"spectral_rolloff.mean": (0, 600)},
    "short": {"sounding_time": (0, 0.35)},
    "long": {"sounding_time": (3, np.inf)},
    # A brief tone has too few periods to measure as one.
    "noisy": {"periodicity.mean": (0, 0.25), "sounding_time": (0.12, np.inf)},
    "tonal": {"pitch": (0, np.inf), "periodicity.mean": (0.8, np.inf)},
    "punchy": {"attack_time": (0, 0.03), "effective_duration": (0, 0.15)},
    "soft": {
        "attack_time": (0.08, np.inf),
        "rise_time_2": (0.006, np.inf),
        "spectral_rolloff.mean": (0, 3000),
    },
}
WORDS = tuple(RULES)[3:]
TRAITS = ("one-shot", "loop", *WORDS)


class Character(NamedTuple):
    kind: str | None  # "one-shot" or "loop"
    note: str | None  # such as "C#3", where middle C is C4
    character: list[str]


def encode(everything: Floats) -> Floats:
    """From rows of the set "all": the rules that hold as bits, and the note's MIDI number."""
    holds = np.array([_holds(everything, rule) for rule in RULES.values()])
    notes = np.rint(69 + 12 * np.log2(everything[:, _PLACES["pitch"]] / 440))
    return np.column_stack([2 ** np.arange(len(RULES)) @ holds, notes])


def decode(bits: float, note: float) -> Character:
    """NaN bits stand for a sound whose descriptors are not at hand."""
    if math.isnan(bits):
        return Character(None, None, [])
    kind, is_note, words = _read(int(bits))
    name = f"{_NOTE_NAMES[int(note) % 12]}{int(note) // 12 - 1}" if is_note else None
    return Character(kind, name, [*words])


@cache
def _read(bits: int) -> tuple[str, bool, list[str]]:
    held = [name for place, name in enumerate(RULES) if bits >> place & 1]
    is_loop = "loop" in held and "one note" not in held
    words = [word for word in held if word in WORDS]
    return "loop" if is_loop else "one-shot", "note" in held and not is_loop, words


def has(bits: Floats, trait: str) -> Flags:
    """Which sounds have one of `TRAITS`, or with "note", any note."""
    return np.asarray(_having(trait)[np.fmin(bits, 2 ** len(RULES)).astype(np.intp)])


@cache
def _having(trait: str) -> Flags:
    """For every pattern of bits, and then for NaN."""
    each = (decode(bits, 0) for bits in (*range(2 ** len(RULES)), math.nan))
    return np.array([trait in (it.kind, it.note and "note", *it.character) for it in each])


def _holds(everything: Floats, rule: dict[str, tuple[float, float]]) -> Flags:
    values, (lows, highs) = everything[:, [_PLACES[n] for n in rule]], np.array([*rule.values()]).T
    return np.asarray(((lows <= values) & (values <= highs)).all(axis=1))
