"""The rows that the built-in taxonomy learns from: each recording, and variations of it."""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from typing import Self

import numpy as np
from sources import Recording
from variations import LOOP, vary

from timbrary.arrays import Flags, Floats, Labels
from timbrary.audio.read import read_array, read_file
from timbrary.descriptors import engine
from timbrary.descriptors.subsets import for_models

_SMALL_BANKS = ("timgm", "airfont", "freepats", "opl3")  # short loops, which count half
_VARIATIONS = 4
_VARIATIONS_OF_A_HIT = 10  # there are fewer hits than notes, and they are processed more


@dataclass(frozen=True)
class Examples:
    values: Floats  # the set "all"
    labels: Labels
    libraries: Labels
    paths: Labels
    is_original: Flags

    @classmethod
    def of(cls, recordings: list[Recording]) -> Self:
        engine.prepare()
        with ProcessPoolExecutor() as pool:
            blocks = list(pool.map(_rows, range(len(recordings)), recordings, chunksize=20))
        counts = [len(block) for block in blocks]
        columns = zip(*((r.label, r.library, str(r.path)) for r in recordings), strict=True)
        return cls(
            np.concatenate(blocks),
            *(np.repeat(column, counts) for column in columns),
            np.concatenate([np.arange(count) == 0 for count in counts]),
        )

    def where(self, rows: Flags) -> Self:
        return type(self)(*(column[rows] for column in vars(self).values()))

    @property
    def X(self) -> Floats:  # noqa: N802
        return for_models(self.values, "timbre")

    @property
    def weights(self) -> Floats:
        """Equal for each class. Within one, a library counts as the root of its size."""
        weights = np.empty(len(self.values))
        for label in np.unique(self.labels):
            rows = np.flatnonzero(self.labels == label)
            _, library, sizes = np.unique(
                self.libraries[rows], return_inverse=True, return_counts=True
            )
            # An original counts as much as all its variations.
            is_original = self.is_original[rows]
            own = np.where(is_original, (~is_original).sum() / is_original.sum(), 1)
            own = own / np.sqrt(sizes[library]) / (1 + np.isin(self.libraries[rows], _SMALL_BANKS))
            weights[rows] = own / own.sum()
        return weights / weights.sum()


def _rows(seed: int, recording: Recording) -> Floats:
    sound, random = read_file(recording.path), np.random.default_rng(seed)
    is_hit = recording.label.startswith("drum/") and recording.label != LOOP
    count = _VARIATIONS_OF_A_HIT if is_hit else _VARIATIONS
    varied = [
        read_array(*vary(sound.samples, sound.rate, recording.label, random)) for _ in range(count)
    ]
    return np.array([engine.compute(each)[0] for each in (sound, *varied)], np.float32)
