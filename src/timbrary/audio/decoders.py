"""Decode a file as a stream of float32 blocks of shape (frames, channels).

libsndfile is the faster on plain containers. FFmpeg takes the rest: MP3, whose length libsndfile
can only guess, M4A, mended WAV files, and whatever libsndfile gives up on.
"""

import io
import os
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, BinaryIO, Protocol

import numpy as np
import soundfile
from numpy.typing import NDArray

from timbrary.arrays import Floats
from timbrary.audio.limits import BLOCK_SAMPLES
from timbrary.errors import AudioError

if TYPE_CHECKING:
    import av

_UNKNOWN_LENGTH = 2**63 - 1
_DAMAGED = "Part of the audio is damaged and was skipped."
_NOT_AUDIO = "It is not audio in a format that Timbrary can read."

# FFmpeg also knows playlists, which would let a file with a sound's name open other files or URLs.
_FFMPEG_OPTIONS = {
    "format_whitelist": "wav,w64,aiff,flac,ogg,mp3,aac,caf,mov,matroska",
    "protocol_whitelist": "none",
}


class Stream(Protocol):
    """Audio that can be read more than once. `rate` is known from the first block on."""

    rate: int
    warnings: tuple[str, ...]

    def __iter__(self) -> Iterator[Floats]: ...


class SoundSource(io.FileIO):
    """A file whose failed seek returns -1, as FFmpeg expects when a bad header misleads it.

    PyAV would print an exception, or raise it later on another file.
    """

    def seek(self, offset: int, whence: int = os.SEEK_SET, /) -> int:
        try:
            return super().seek(offset, whence)
        except OSError:
            return -1


class _Unseeking(soundfile.SoundFile):
    """soundfile seeks after each read of a seekable file, which is slow on compressed audio."""

    def seekable(self) -> bool:
        return False


class SndfileStream:
    rate = 0
    start = 0.0  # seconds to pass over
    promised_seconds = 0.0  # by the header, if it was readable and gave a length
    warnings: tuple[str, ...] = ()

    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def __iter__(self) -> Iterator[Floats]:
        self._file.seek(0)
        # By descriptor, since libsndfile stumbles over some names and over "._" neighbours.
        # It gets a copy, because it closes the one it is given when opening fails. On Windows, its
        # descriptors are not Python's.
        source = self._file.name if sys.platform == "win32" else os.dup(self._file.fileno())
        with _Unseeking(source) as sound:
            self.rate = sound.samplerate
            if sound.frames < _UNKNOWN_LENGTH:
                self.promised_seconds = sound.frames / self.rate
            if self.start:
                sound.seek(min(round(self.start * self.rate), sound.frames))
            size = min(BLOCK_SAMPLES // sound.channels, sound.frames)
            while len(block := sound.read(size, dtype="float32", always_2d=True)):
                yield block


class FFmpegStream:
    rate = 0
    warnings: tuple[str, ...] = ()

    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def __iter__(self) -> Iterator[Floats]:
        import av

        options: dict[str, Any] = {"container_options": _FFMPEG_OPTIONS}
        if int(av.__version__.split(".")[0]) < 19:  # these fail on tags that are not UTF-8
            options["metadata_errors"] = "ignore"
        self._file.seek(0)
        try:
            with av.open(self._file, "r", **options) as container:
                # Some versions of PyAV crash on a stream whose codec they do not know.
                if not (container.streams.audio and container.streams.audio[0].codec_context):
                    raise AudioError(_NOT_AUDIO)
                yield from self._blocks(self._frames(container))
        except (av.FFmpegError, ValueError) as error:
            raise AudioError(_NOT_AUDIO) from error

    def _frames(self, container: "av.container.InputContainer") -> Iterator["av.AudioFrame"]:
        import av

        stream = container.streams.audio[0]
        decoded_any, skipped = False, False
        for packet in container.demux(stream):
            try:
                frames = stream.decode(packet)
            except av.InvalidDataError:
                skipped = True
                continue
            # A bad last packet is only a tag or padding, so warn when sound follows one.
            if frames and skipped and decoded_any:
                self.warnings = (_DAMAGED,)
            if frames:
                decoded_any, skipped = True, False
            yield from frames
        if skipped and not decoded_any:
            raise AudioError(_NOT_AUDIO)

    def _blocks(self, frames: Iterator["av.AudioFrame"]) -> Iterator[Floats]:
        """Convert to interleaved floats, at the first frame's rate and layout throughout."""
        import av

        queue, source, converter, layout = av.AudioFifo(), None, None, None
        for frame in frames:
            if layout is None:
                self.rate, layout = frame.rate, frame.layout
            if converter is None or source != (frame.format.name, frame.layout, frame.rate):
                source = (frame.format.name, frame.layout, frame.rate)
                # Its threads would live until it is collected, and hang a child forked before then.
                converter = av.AudioResampler("flt", layout, self.rate, threads=1)
            frame.pts = None
            for converted in converter.resample(frame):
                converted.pts = None
                queue.write(converted)
            if queue.samples * layout.nb_channels >= BLOCK_SAMPLES:
                yield _drain(queue)
        if queue.samples:
            yield _drain(queue)


def _drain(queue: "av.AudioFifo") -> Floats:
    frame = queue.read()
    assert frame is not None
    return np.asarray(frame.to_ndarray(), np.float32).reshape(frame.samples, -1)


class ArrayStream:
    warnings: tuple[str, ...] = ()

    def __init__(self, samples: NDArray[Any], rate: int) -> None:
        self._samples, self.rate = samples, rate

    def __iter__(self) -> Iterator[Floats]:
        size = BLOCK_SAMPLES // self._samples.shape[1]
        for start in range(0, len(self._samples), size):
            block = self._samples[start : start + size]
            if block.dtype.kind in "iu" and block.itemsize <= 4:  # wider ones are not PCM
                full_scale = 2.0 ** (8 * block.itemsize - 1)
                block = block / full_scale - (block.dtype.kind == "u")
            yield np.array(block, np.float32, order="C")  # a read-only array would compile anew
