"""Compute a selection of descriptors for one sound, running only the measures that it needs."""

import io
from functools import cache

import numpy as np

from timbrary.arrays import Flags, Floats, reuse_freed_memory
from timbrary.audio.pcm import PcmStream
from timbrary.audio.sound import Sound, cut_sound
from timbrary.descriptors.catalogue import select
from timbrary.descriptors.declarations import STATISTICS, Scale
from timbrary.descriptors.families import park
from timbrary.descriptors.front.analysis import Analysis
from timbrary.descriptors.front.modelling import modulation, summarise
from timbrary.descriptors.sets import Selection
from timbrary.descriptors.timbre import to_timbre
from timbrary.kernel_cache import compile_once
from timbrary.kernels import kernel


def compute(
    sound: Sound, selection: Selection = "all", frames: bool = False
) -> tuple[Floats, dict[str, Floats] | None]:
    """The values in the selection's order, and if `frames` is set the tracks behind them."""
    prepare()
    if selection == "timbre":
        values, curves = compute(sound, "all", frames)
        return to_timbre(values), curves
    plan = _plan(selection if isinstance(selection, str) else tuple(selection))
    analysis = Analysis(sound, park.RATE, park.SECONDS) if selection == "park" else Analysis(sound)
    return plan.values(analysis), plan.curves(analysis) if frames else None


def track_names(selection: Selection) -> list[str]:
    """The tracks that `compute` gives for a selection, after "time"."""
    chosen = select("all" if selection == "timbre" else selection).values()
    return list(dict.fromkeys(found.source.name for found in chosen if found.statistic))


@cache
def prepare() -> None:
    """Get this process ready, and leave compiled kernels on disk for any workers."""
    compile_once(_exercise)
    reuse_freed_memory()


def _exercise() -> None:
    tone = (9000 * np.sin(np.arange(44100) / 20)).astype("<i2").tobytes()
    stereo = PcmStream(io.BytesIO(tone), start=0, frames=22050, channels=2, width=2, rate=44100)
    _plan("all").values(Analysis(cut_sound(stereo, 1)))


class _Plan:
    """Which measures a selection needs, and where each of its columns comes out."""

    def __init__(self, selection: Selection) -> None:
        chosen = list(select(selection).values())
        measures = list(dict.fromkeys(descriptor.measure for descriptor in chosen))
        self._of_tracks = [measure.compute for measure in measures if measure.tracks]
        self._of_values = [measure.compute for measure in measures if measure.values]
        tracks = [track for measure in measures for track in measure.tracks]
        self._rows = {track.name: row for row, track in enumerate(tracks)}
        self._curves = track_names(selection)
        self._steps = np.array([track.step for track in tracks], float)
        self._is_shape = np.array([t.scale not in (Scale.LEVEL, Scale.NONE) for t in tracks], bool)
        modulated = {d.source.name: None for d in chosen if ".modulation_" in d.name}
        self._modulated = np.array([self._rows[name] for name in modulated], int)
        computed = [f"{name}.{of.name}" for name in self._rows for of in STATISTICS[:-2]]
        computed += [f"{name}.{of.name}" for name in modulated for of in STATISTICS[-2:]]
        computed += [value.name for measure in measures for value in measure.values]
        places = {name: place for place, name in enumerate(computed)}
        self._columns = np.array([places[descriptor.name] for descriptor in chosen])

    def _tracks(self, analysis: Analysis) -> Floats:
        tracks = np.concatenate(list(map(analysis.result_of, self._of_tracks)), dtype=float)
        return _blank_silence(np.ascontiguousarray(tracks), self._is_shape, analysis.weights)

    @np.errstate(all="ignore")
    def curves(self, analysis: Analysis) -> dict[str, Floats]:
        tracks = self._tracks(analysis) if self._curves else np.empty(0)
        curves = {name: tracks[self._rows[name]] for name in self._curves}
        return {"time": analysis.onset + analysis.times, **curves}

    @np.errstate(all="ignore")  # 0/0 is how "cannot be measured" comes about
    def values(self, analysis: Analysis) -> Floats:
        computed = []
        if self._rows:
            tracks = self._tracks(analysis)
            computed.append(summarise(tracks, analysis.weights, self._steps).ravel())
            if len(rows := self._modulated):
                sustained = tracks[:, analysis.sustain].take(rows, axis=0)
                computed.append(modulation(sustained, self._steps[rows]).ravel())
        computed += map(analysis.result_of, self._of_values)
        values: Floats = np.concatenate(computed, dtype=float).take(self._columns)
        values[np.isinf(values)] = np.nan
        return values


@kernel
def _blank_silence(tracks: Floats, is_shape: Flags, weights: Floats) -> Floats:
    """Silence has a level, but no shape."""
    for m in range(len(weights)):
        for t in range(0 if weights[m] else len(tracks)):
            if is_shape[t]:
                tracks[t, m] = np.nan
    return tracks


_plan = cache(_Plan)
