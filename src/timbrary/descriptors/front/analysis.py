"""Everything that descriptors share about one sound, each part computed when first asked for."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from timbrary.arrays import Floats
from timbrary.audio.levels import peak
from timbrary.audio.sound import SILENCE, Sound
from timbrary.descriptors.front import bands
from timbrary.descriptors.front.envelope import Envelope, find_envelope, span_between
from timbrary.descriptors.front.frames import (
    FRAME_SECONDS,
    Signal,
    Spectrogram,
    frame_times,
    spectrogram,
)
from timbrary.descriptors.front.harmonics import Harmonics, find_harmonics
from timbrary.descriptors.front.peaks import Peaks, find_peaks
from timbrary.descriptors.front.pitch import Pitch, find_pitch
from timbrary.descriptors.front.resampling import resample
from timbrary.descriptors.front.units import relative_decibels

RATE = 44100
LOW_RATE = 11025
LOUDNESS_EXPONENT = 0.23
_LONG_FRAME = 1536  # 139 ms at the low rate: resolves the harmonics of A0, and rough pairs

_Result = TypeVar("_Result")


class Analysis:
    """Works on the sound scaled to a peak of 1. Descriptors of level multiply `gain` back in."""

    def __init__(self, sound: Sound, rate: int = RATE, seconds: float | None = None) -> None:
        """Takes exactly the first `seconds`, or else all that follows any pre-echo."""
        start, stop = (
            (sound.pre_echo, None) if seconds is None else (0, round(seconds * sound.rate))
        )
        self.sound, self.onset = sound, sound.onset + start / sound.rate
        self._samples, self._rate = sound.samples[start:stop], rate
        self.gain = sound.peak if stop is None else peak(self._samples)
        self._results: dict[object, Any] = {}

    def result_of(self, measure: Callable[["Analysis"], _Result]) -> _Result:
        """Run a family's measure once, however many others build on it."""
        if measure not in self._results:
            self._results[measure] = measure(self)
        result: _Result = self._results[measure]
        return result

    @cached_property
    def signal(self) -> Signal:
        return resample(Signal(self._samples * (1 / self.gain), self.sound.rate), self._rate)

    @cached_property
    def low_signal(self) -> Signal:
        return resample(self.signal, LOW_RATE)

    @cached_property
    def times(self) -> Floats:
        """The middle of each frame, in seconds from the onset."""
        return frame_times(self.signal)

    @cached_property
    def spectra(self) -> Spectrogram:
        return spectrogram(self.signal, self.times, round(FRAME_SECONDS * self.signal.rate))

    @cached_property
    def long_spectra(self) -> Spectrogram:
        """Three times finer in frequency, up to 5 kHz."""
        return spectrogram(self.low_signal, self.times, _LONG_FRAME)

    @cached_property
    def bark_power(self) -> Floats:
        return bands.band_power(self.spectra, bands.BARK_EDGES)

    @cached_property
    def mel_levels(self) -> Floats:
        """(bands, frames), in dB from the highest, down to -80."""
        return relative_decibels(bands.mel_power(self.spectra), floor=-80)

    @cached_property
    def specific_loudness(self) -> Floats:
        return np.asarray(np.exp(LOUDNESS_EXPONENT * np.log(self.bark_power)))  # faster than **

    @cached_property
    def loudness(self) -> Floats:
        return bands.total(self.specific_loudness)

    @cached_property
    def weights(self) -> Floats:
        """How much each frame counts: its loudness, or 0 if it is 60 dB below the loudest."""
        return np.asarray(self.loudness * (self.spectra.relative_energy > SILENCE**2))

    @cached_property
    def peaks(self) -> Peaks:
        return find_peaks(self.long_spectra)

    @cached_property
    def pitch(self) -> Pitch:
        # Energy above the long spectra's band counts against a pitch: a hi-hat is not its hum.
        low_share = bands.total(self.bark_power[: bands.LOW_BARK_BANDS]) / self.spectra.energy
        energy = self.long_spectra.energy / np.minimum(low_share, 1.0)
        return find_pitch(self.peaks, energy, self.weights * np.sqrt(np.sqrt(self.spectra.energy)))

    @cached_property
    def harmonics(self) -> Harmonics:
        return find_harmonics(self.spectra, self.long_spectra, self.pitch.track)

    @cached_property
    def envelope(self) -> Envelope:
        return find_envelope(self.signal, self.pitch.overall)

    @cached_property
    def sustain(self) -> slice:
        """The frames of the sustain. There may be none."""
        return span_between(self.times, *self.envelope.sustain)
