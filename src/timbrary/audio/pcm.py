"""Read a well-formed WAV file of 16 or 24 bits, which is what most sample packs hold.

This gives the same numbers as libsndfile, which takes as long over them as a third of the analysis.
"""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO, Self

import numpy as np

from timbrary.arrays import Floats, Integers
from timbrary.audio.limits import BLOCK_SAMPLES
from timbrary.audio.riff import Header
from timbrary.kernels import kernel

_INTEGERS, _EXTENSIBLE = b"\x01\x00", b"\xfe\xff"
_FORMAT = struct.Struct("<2sHI4xHH")


@dataclass
class PcmStream:
    file: BinaryIO
    start: int
    frames: int
    channels: int
    width: int  # bytes in a sample
    rate: int
    warnings: tuple[str, ...] = ()

    @classmethod
    def of(cls, file: BinaryIO, header: Header) -> Self | None:
        """None for any other kind of WAV file."""
        if len(header.format) < _FORMAT.size:
            return None
        tag, channels, rate, frame_bytes, bits = _FORMAT.unpack_from(header.format)
        if tag == _EXTENSIBLE:
            tag = header.format[24:26]
        if tag != _INTEGERS or bits not in (16, 24) or not 0 < frame_bytes == channels * bits // 8:
            return None
        frames = header.data.length // frame_bytes
        return cls(file, header.data.start, frames, channels, bits // 8, rate)

    def __iter__(self) -> Iterator[Floats]:
        size, frame_bytes = BLOCK_SAMPLES // self.channels, self.channels * self.width
        done = 0
        while done < self.frames:
            self.file.seek(self.start + done * frame_bytes)
            data = self.file.read(min(size, self.frames - done) * frame_bytes)
            if not (frames := len(data) // frame_bytes):
                return
            done += frames
            packed = np.frombuffer(data, np.uint8, frames * frame_bytes)
            yield _unpack(packed, self.width).reshape(frames, self.channels)


@kernel
def _unpack(packed: Integers, width: int) -> Floats:
    samples = np.empty(len(packed) // width, np.float32)
    if width == 2:
        words = packed.view(np.int16)
        for n in range(len(samples)):
            samples[n] = np.float32(words[n]) * np.float32(2.0**-15)
    else:
        for n in range(len(samples)):
            word = packed[3 * n] << 8 | packed[3 * n + 1] << 16 | packed[3 * n + 2] << 24
            samples[n] = np.float32(np.int32(word)) * np.float32(2.0**-31)
    return samples
