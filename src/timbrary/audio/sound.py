"""The `Sound` that descriptors are computed from, and how one is cut from a stream."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import xxhash

from timbrary.arrays import Floats
from timbrary.audio.levels import after_last_reaching, first_reaching, peak
from timbrary.audio.limits import HIGHEST_RATE, LOWEST_RATE
from timbrary.audio.outline import Outline, column_peaks
from timbrary.errors import AudioError
from timbrary.kernels import kernel

if TYPE_CHECKING:
    from timbrary.audio.decoders import Stream

SILENCE = 1e-3  # 60 dB below the peak
NOT_FINITE = "Some samples are not finite numbers and were replaced by their neighbours."

_QUIETEST, _LOUDEST = 1e-12, 1e12  # beyond these, squares leave the range of float32
_LONGEST_ECHO = 0.07  # seconds
_SAMPLES_KEPT = 1 << 22  # longer audio is decoded a second time instead of being held


@dataclass(frozen=True)
class Sound:
    """Mono audio without its DC offset or the silence around it, cut to the span analysed."""

    samples: Floats
    rate: int
    duration: float  # seconds in the whole file
    digest: bytes  # of all decoded audio: equal for any lossless copy, whatever its name or tags
    warnings: tuple[str, ...]
    outline: Outline

    @property
    def onset(self) -> float:
        """Seconds from the start of the file to the first sample."""
        return self.outline.onset

    @cached_property
    def peak(self) -> float:
        return peak(self.samples)

    @property
    def pre_echo(self) -> int:
        """Samples in a brief, faint lead into a sudden attack, such as lossy codecs put there."""
        start, risen = (first_reaching(self.samples, share * self.peak) for share in (0.05, 0.3))
        echo = start - 2 * (risen - start)
        return echo if 0 < echo < _LONGEST_ECHO * self.rate else 0


def cut_sound(stream: "Stream", max_seconds: float) -> Sound:
    """Read a stream to its end in bounded memory, and keep `max_seconds` from its onset."""
    survey = _Survey(stream)
    mono = _mix_down(survey, max(1, round(max_seconds * stream.rate)))
    lead, samples = _trim(mono, top := peak(mono))
    offset = _dc_offset(samples)
    centred = samples - offset
    if abs(offset) <= SILENCE * top:
        samples = centred
    elif peak(centred) >= 1e-5 * top:  # the offset may have hidden silence
        more, samples = _trim(centred, peak(centred))
        lead += more
    elif not survey.onset and len(samples) == len(mono):  # beside silence, it is a square click
        raise AudioError("It is silent: every sample has the same value.")
    return Sound(
        samples=samples,
        rate=stream.rate,
        duration=survey.frames / stream.rate,
        digest=survey.digest,
        warnings=stream.warnings + ((NOT_FINITE,) if survey.has_holes else ()),
        outline=Outline.of((survey.onset + lead) / stream.rate, survey.lengths, survey.peaks),
    )


class _Survey:
    """One pass over a stream, for its length, identity, outline and onset."""

    def __init__(self, stream: "Stream") -> None:
        self.frames, self.channels, self.onset, self.has_holes = 0, 0, 0, False
        self._stream = stream
        self._kept: list[Floats] = []
        self.lengths: list[int] = []
        self.peaks: list[Floats] = []  # of each block's columns
        hasher = xxhash.xxh3_128()
        for block, peaks in self._mended():
            if not LOWEST_RATE <= stream.rate <= HIGHEST_RATE:
                raise AudioError(
                    f"Its sample rate of {stream.rate:,} Hz is outside the range that Timbrary "
                    f"reads, {LOWEST_RATE:,} to {HIGHEST_RATE:,} Hz."
                )
            hasher.update(block.data)
            self.frames += len(block)
            self.channels = block.shape[1]
            self.lengths.append(len(block))
            self.peaks.append(peaks)
            self._kept.append(block)
            if self.frames * self.channels > _SAMPLES_KEPT:
                self._kept.clear()
        if not self.frames:
            raise AudioError("It holds no audio.")
        self._peak = max(map(peak, self.peaks))
        if self._peak < _QUIETEST:
            raise AudioError("It is silent.")
        hasher.update(f"{stream.rate} {self.channels}".encode())
        self.digest = hasher.digest()

    def from_onset(self, frames: int) -> Iterator[Floats]:
        """Blocks with up to `frames` frames, from the first that is not silence."""
        threshold = SILENCE * self._peak
        self.onset, started = 0, False
        for block in self._kept or (block for block, _ in self._mended()):
            if not started:
                skipped = first_reaching(block.ravel(), threshold) // self.channels
                self.onset += skipped
                block, started = block[skipped:], skipped < len(block)
            if started:
                yield block[:frames]
                frames -= len(block)
            if frames <= 0:
                return

    def _mended(self) -> Iterator[tuple[Floats, Floats]]:
        for block in self._stream:
            peaks = column_peaks(block.ravel())
            if not peak(peaks) < _LOUDEST:
                self.has_holes, block = True, _fill_holes(block)
                peaks = column_peaks(block.ravel())
            yield block, peaks


def _mix_down(survey: _Survey, frames: int) -> Floats:
    """The mean of the channels. If they would cancel, those that oppose the loudest are flipped."""
    if survey.channels == 1:
        return _join(block[:, 0] for block in survey.from_onset(frames))
    weights = np.full(survey.channels, 1 / survey.channels, np.float32)
    parts, energy, mixed_energy = [], 0.0, 0.0
    for block in survey.from_onset(frames):
        parts.append(_mix_pair(block.ravel()) if survey.channels == 2 else block @ weights)
        energy += float(np.vdot(block, block))
        mixed_energy += float(np.vdot(parts[-1], parts[-1]))
    # Unrelated channels would give energy / channels² here.
    if mixed_energy * survey.channels**2 > 0.5 * energy or not parts:
        return _join(parts)
    products = np.sum([block.T @ block for block in survey.from_onset(frames)], axis=0)
    weights[products[products.diagonal().argmax()] < 0] *= -1
    return _join(block @ weights for block in survey.from_onset(frames))


@kernel
def _mix_pair(interleaved: Floats) -> Floats:
    mono = np.empty(len(interleaved) // 2, np.float32)
    for n in range(len(mono)):
        mono[n] = (interleaved[2 * n] + interleaved[2 * n + 1]) * np.float32(0.5)
    return mono


def _join(parts: Iterable[Floats]) -> Floats:
    parts = list(parts)
    if not parts:
        raise AudioError("It changed while it was being read.")
    return parts[0] if len(parts) == 1 else np.concatenate(parts)


@kernel
def _dc_offset(samples: Floats) -> float:
    """A kick's first half cycle also shifts the mean, but only a true offset survives a taper."""
    parts = min(64, len(samples) // 2)
    if not parts:
        return 0.0
    size = len(samples) // parts
    plain = tapered = weights = 0.0
    for p in range(parts):
        part, total = samples[p * size : (p + 1) * size], np.float32(0)
        for n in range(len(part)):
            total += part[n]
        weight = 1 - np.cos(2 * np.pi * (p + 1) / (parts + 1))
        plain += float(total) / size / parts
        tapered += float(total) / size * weight
        weights += weight
    return plain if abs(plain) <= abs(tapered / weights) else tapered / weights


def _trim(samples: Floats, top: float) -> tuple[int, Floats]:
    threshold = SILENCE * top
    lead = first_reaching(samples, threshold)
    return lead, samples[lead : after_last_reaching(samples, threshold)]


def _fill_holes(block: Floats) -> Floats:
    """Repeat the last good sample, which clicks less than a zero would."""
    is_good = np.abs(block) < _LOUDEST
    source = np.maximum.accumulate(np.arange(len(block))[:, None] * is_good, axis=0)
    return np.take_along_axis(np.where(is_good, block, np.float32(0)), source, axis=0)
