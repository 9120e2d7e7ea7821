"""Synthesise noise, of which sample libraries hold too little."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from . import clips
from .clips import RATE, Signal
from .records import Recording

COUNT = 40  # of each kind


def coloured(chance: np.random.Generator, size: int) -> Signal:
    """Steady noise, from brown through pink and white to blue."""
    hertz = np.fft.rfftfreq(size, 1 / RATE).clip(20)
    return _filtered(chance.normal(size=size), hertz ** chance.choice([-1, -0.5, -0.5, 0, 0, 0.5]))


def static(chance: np.random.Generator, size: int) -> Signal:
    """A band of hiss with crackle."""
    clicks = chance.normal(size=size) * (chance.random(size) < 10 ** chance.uniform(-4, -2))
    return _band(chance.normal(size=size) + 12 * clicks, 2 ** chance.uniform(10, 13), 1.5)


def sweep(chance: np.random.Generator, size: int) -> Signal:
    """A band of noise that rises or falls, made by fading between fixed bands."""
    white, width = chance.normal(size=size), chance.uniform(0.3, 1.5)
    octaves = np.linspace(chance.uniform(7, 10), chance.uniform(12, 14), 16)
    place = np.linspace(0, len(octaves) - 1, size)
    rising = np.zeros(size, np.float32)
    for i, octave in enumerate(octaves):
        rising += _band(white, 2**octave, width) * (1 - np.abs(place - i)).clip(0)
    return rising[:: chance.choice([1, -1])]


def synthesised(work: Path) -> Iterator[Recording]:
    chance = np.random.default_rng(0)
    for kind in coloured, static, sweep:
        for i in range(COUNT):
            path = work / "clips" / "synthesised" / f"{kind.__name__}_{i}.flac"
            clips.write(path, kind(chance, RATE // 4 * int(chance.integers(3, 17))), RATE)
            yield Recording(path, "noise", "synthesised", "synthesised")


def _band(signal: np.ndarray, centre: float, octaves: float) -> Signal:
    hertz = np.fft.rfftfreq(len(signal), 1 / RATE).clip(1)
    return _filtered(signal, np.exp(-0.5 * (np.log2(hertz / centre) / octaves) ** 2))


def _filtered(signal: np.ndarray, gains: np.ndarray) -> Signal:
    out = np.fft.irfft(np.fft.rfft(signal) * gains, len(signal))
    return np.asarray(out / out.std(), np.float32)
