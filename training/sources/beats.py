"""Play each kit's hits as beats. Without them, a model takes every drum loop for ambience."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soxr

from . import clips
from .clips import RATE, Signal
from .records import Recording

COUNT = 10  # for each kit
# The chance that a drum is in a beat, and then that it plays on each sixteenth of half a bar.
PARTS = {
    "kick": (0.8, [0.95, 0.05, 0.25, 0.2, 0.4, 0.05, 0.3, 0.15]),
    "snare": (0.7, [0.02, 0.15, 0.05, 0.1, 0.95, 0.05, 0.1, 0.25]),
    "clap": (0.25, [0, 0, 0, 0.05, 0.95, 0, 0.05, 0.05]),
    "hihat_closed": (0.8, [0.85, 0.4, 0.9, 0.4] * 2),
    "hihat_open": (0.3, [0, 0, 0.5, 0.05] * 2),
    "ride": (0.2, [0.9, 0.05, 0.6, 0.2] * 2),
    "tom": (0.2, [0.2] * 8),
    "rim": (0.15, [0.25] * 8),
    "hand_drum": (0.3, [0.7, 0.4] * 4),
    "small_percussion": (0.3, [0.7, 0.5] * 4),
}


def beats(recordings: list[Recording], work: Path) -> Iterator[Recording]:
    kits: dict[str, dict[str, list[Recording]]] = defaultdict(lambda: defaultdict(list))
    for each in recordings:
        if (drum := each.label.removeprefix("drum/")) in PARTS:
            kits[each.library][drum].append(each)
    chance = np.random.default_rng(0)
    for library, kit in sorted(kits.items()):
        for i in range(COUNT):
            drums = [drum for drum in kit if chance.random() < PARTS[drum][0]] or list(kit)
            hits = {drum: kit[drum][chance.integers(len(kit[drum]))] for drum in drums}
            path = work / "clips" / "beats" / library / f"{i}.flac"
            if clips.write(path, _play(hits, chance), RATE):
                yield Recording(path, "drum/loop", library, hits[drums[0]].source)


def _play(hits: dict[str, Recording], chance: np.random.Generator) -> Signal:
    """One bar or two, at 80 to 175 beats a minute, sometimes with swing."""
    step, steps = 15 * RATE / chance.uniform(80, 175), int(chance.choice([16, 32]))
    swing = chance.choice([0, 0, 0.15, 0.3]) * (np.arange(steps) % 2)
    starts = ((np.arange(steps) + swing) * step).astype(int)
    beat = np.zeros(int(steps * step), np.float32)
    for drum, recording in hits.items():
        hit = soxr.resample(*clips.read(recording.path), RATE)
        hit *= chance.uniform(0.3, 1) / np.abs(hit).max()
        for start in starts[chance.random(steps) < np.resize(PARTS[drum][1], steps)]:
            beat[start : start + len(hit)] += chance.uniform(0.6, 1) * hit[: len(beat) - start]
    return beat
