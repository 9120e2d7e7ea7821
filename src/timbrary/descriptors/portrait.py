"""What a sound looks like over time: its spectrogram, and the curves of some tracks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from timbrary.audio.sound import Sound
from timbrary.descriptors import engine
from timbrary.descriptors.catalogue import ALL
from timbrary.descriptors.declarations import Track
from timbrary.descriptors.front.frames import FRAME_SECONDS, Signal, spectrogram
from timbrary.descriptors.front.units import power_decibels
from timbrary.errors import TimbraryError

# Each track, with the name of one of its statistics.
TRACKS = {found.source.name: name for name, found in ALL.items() if isinstance(found.source, Track)}
_COLUMNS, _ROWS = 320, 160
_LOWEST, _HIGHEST = 30.0, 20000.0
_RANGE = 80  # dB


@dataclass(frozen=True)
class Curve:
    name: str
    unit: str
    meaning: str
    values: list[float | None]


@dataclass(frozen=True)
class Portrait:
    start: float  # seconds into the file; it shows the span that is analysed
    stop: float
    lowest: float  # Hz, on a scale of equal ratios
    highest: float
    columns: int
    levels: bytes  # row by row from the highest frequency; 255 is the loudest, and 0 is 80 dB less
    times: list[float]  # of the curves' values
    curves: list[Curve]


def portray(sound: Sound, tracks: Sequence[str]) -> Portrait:
    if unknown := set(tracks) - TRACKS.keys():
        raise TimbraryError(f"There is no track {min(unknown)}.")
    frames = engine.compute(sound, [TRACKS[name] for name in tracks], frames=True)[1] or {}
    curves = []
    for name in tracks:
        track = ALL[TRACKS[name]].source
        values = [value if np.isfinite(value) else None for value in frames[name].tolist()]
        curves.append(Curve(name, track.unit, track.meaning, values))
    seconds = len(sound.samples) / sound.rate
    return Portrait(
        *(sound.onset, sound.onset + seconds, _LOWEST, _HIGHEST, _COLUMNS),
        *(_levels(sound, seconds), frames["time"].tolist(), curves),
    )


def _levels(sound: Sound, seconds: float) -> bytes:
    """Windows grow with the sound, so that a hit stays sharp and no part of a loop is missed."""
    window = np.clip(seconds / 12, FRAME_SECONDS / 4, max(FRAME_SECONDS, 2 * seconds / _COLUMNS))
    size = 2 ** round(np.log2(window * sound.rate))
    padded = np.pad(sound.samples / np.float32(sound.outline.peak), size)
    times = size / sound.rate + (np.arange(_COLUMNS) + 0.5) * seconds / _COLUMNS
    spectra = spectrogram(Signal(padded, sound.rate), times, size)
    magnitudes = np.pad(spectra.magnitudes, ((0, 0), (0, 2)))  # silence above the file's band
    places = np.geomspace(_LOWEST, _HIGHEST, _ROWS + 1) / spectra.bin_width
    places = places.clip(max=magnitudes.shape[1] - 2)
    below, share = places.astype(int), places % 1
    # A row lies between two bins at the bottom, and spans many at the top.
    between = magnitudes[:, below] * (1 - share) + magnitudes[:, below + 1] * share
    spanned = np.maximum.reduceat(magnitudes, below + 1, axis=1)
    rows = np.where(np.diff(below) > 1, spanned[:, :-1], between[:, :-1]).T[::-1]
    levels = power_decibels(np.square(rows / (rows.max() or 1)), floor=-_RANGE)
    return (255 * (1 + levels / _RANGE)).round().astype(np.uint8).tobytes()
