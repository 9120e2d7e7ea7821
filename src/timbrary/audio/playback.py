"""Any audio as one kind of WAV stream, which every browser can play while it arrives."""

import struct
from collections.abc import Iterable, Iterator

import numpy as np
import soxr

from timbrary.arrays import Floats
from timbrary.audio.riff import UNKNOWN_SIZE, wave_header

_CHANNELS, _SAMPLE_BYTES = 2, 2
_FRAMES_AT_ONCE = 1 << 15  # so that the first can sound while the rest are converted


def wave_stream(blocks: Iterable[tuple[Floats, int]], gain: float, rate: int) -> Iterator[bytes]:
    """16-bit stereo at `rate`. The header comes with the first samples, and states no length."""
    frame = _CHANNELS * _SAMPLE_BYTES
    layout = struct.pack("<HHIIHH", 1, _CHANNELS, rate, rate * frame, frame, 8 * _SAMPLE_BYTES)
    header = wave_header((b"fmt ", layout), data=UNKNOWN_SIZE)
    for samples in _resampled(blocks, gain, rate):
        yield header + np.rint(samples.clip(-1, 1) * 32767).astype("<i2").tobytes()
        header = b""


def _resampled(blocks: Iterable[tuple[Floats, int]], gain: float, rate: int) -> Iterator[Floats]:
    converter = None
    for block, own_rate in blocks:
        if converter is None and own_rate != rate:
            converter = soxr.ResampleStream(own_rate, rate, _CHANNELS)
        for start in range(0, len(block), _FRAMES_AT_ONCE):
            part = _stereo(block[start : start + _FRAMES_AT_ONCE], gain)
            yield converter.resample_chunk(part) if converter else part
    nothing = np.empty((0, _CHANNELS), np.float32)
    yield converter.resample_chunk(nothing, last=True) if converter else nothing


@np.errstate(all="ignore")
def _stereo(block: Floats, gain: float) -> Floats:
    """More than two channels are mixed to one. A sample that is no number would ring for ever."""
    block = block * np.float32(gain)
    block = np.where(np.abs(block) < 4, block, np.float32(0))
    if block.shape[1] == _CHANNELS:
        return block
    return np.repeat(block.mean(axis=1, keepdims=True), _CHANNELS, axis=1)
