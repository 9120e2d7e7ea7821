"""Walk a WAV file's chunks, and mend what decoders reject or misread. The file is untouched."""

import io
import struct
from collections.abc import Iterator
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from timbrary.audio.limits import check_channels

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

CUT_SHORT = "The file is cut short: it holds less audio than its header promises."
UNFINISHED = "The header was never finished, so the length was taken from the size of the file."

_VORBIS_TAGS = {0x674F, 0x6750, 0x6751, 0x676F, 0x6770, 0x6771}
UNKNOWN_SIZE = 0xFFFFFFFF
_MOST_CHUNKS = 1000
_LONGEST_FORMAT = 1024
_LONGEST_DATA = 1 << 40  # some file systems refuse to seek much further


class Chunk(NamedTuple):
    name: bytes
    start: int
    length: int  # as declared, so the file may hold less
    is_misplaced: bool  # an earlier chunk lacks its pad byte

    def read(self, file: BinaryIO, most: int) -> bytes:
        file.seek(self.start)
        return file.read(min(self.length, most))


class Header(NamedTuple):
    format: bytes  # the body of the "fmt " chunk
    data: Chunk


def chunks(file: BinaryIO) -> Iterator[Chunk]:
    """Up to the end of the file, whatever size its header gives."""
    position, is_misplaced, long_data = 12, False, UNKNOWN_SIZE
    for _ in range(_MOST_CHUNKS):
        file.seek(position)
        header = file.read(8)
        if len(header) < 8:
            return
        name, length = struct.unpack("<4sI", header)
        if name == b"ds64":  # RF64 keeps the size of its data here
            long_data = min(int.from_bytes(file.read(16)[8:], "little"), _LONGEST_DATA)
        elif name == b"data" and length == UNKNOWN_SIZE:
            length = long_data
        yield Chunk(name, position + 8, length, is_misplaced)
        position += 8 + length
        if length % 2:
            file.seek(position)
            if file.read(1).isalpha():  # the next chunk's name, where a zero should be
                is_misplaced = True
            else:
                position += 1


def wave_header(*parts: tuple[bytes, bytes], data: int = 0) -> bytes:
    """A WAV file of these chunks, up to the start of its `data` bytes of audio."""
    body = b"".join(
        _chunk_header(name, len(part) + len(part) % 2) + part + bytes(len(part) % 2)
        for name, part in parts
    ) + _chunk_header(b"data", data)
    return _chunk_header(b"RIFF", 4 + len(body) + data) + b"WAVE" + body


def read_header(file: BinaryIO) -> Header | None:
    """None unless there is a format, and then data."""
    format_body = b""
    for chunk in chunks(file):
        if chunk.name == b"data":
            return Header(format_body, chunk) if format_body else None
        if chunk.name == b"fmt ":
            format_body = chunk.read(file, _LONGEST_FORMAT)
    return None


def mend(file: BinaryIO, header: Header, size: int) -> tuple[BinaryIO, tuple[str, ...]]:
    """A view of a WAV file that a decoder can read, and warnings about what was wrong."""
    format_body, data = header
    check_channels(int.from_bytes(format_body[2:4], "little"))
    start, length = data.start, data.length
    available = size - start
    warnings: tuple[str, ...] = ()
    if length == 0 and available > 0 and not _is_chunk(file, start, size):
        length, warnings = available, (UNFINISHED,)
    elif length > available:
        length, warnings = available, () if length == UNKNOWN_SIZE else (CUT_SHORT,)

    if int.from_bytes(format_body[:2], "little") in _VORBIS_TAGS:
        return io.BufferedReader(_Spliced(b"", file, start, length)), warnings
    if length == data.length and not data.is_misplaced:
        return file, ()
    mended = wave_header((b"fmt ", format_body), data=length)
    return io.BufferedReader(_Spliced(mended, file, start, length)), warnings


def _is_chunk(file: BinaryIO, position: int, size: int) -> bool:
    """Whether a plausible chunk starts here, as opposed to samples."""
    file.seek(position)
    header = file.read(8)
    length = int.from_bytes(header[4:], "little")
    return header[:4].rstrip().isalnum() and position + 8 + length <= size


def _chunk_header(name: bytes, length: int) -> bytes:
    return struct.pack("<4sI", name, min(length, UNKNOWN_SIZE))


class _Spliced(io.RawIOBase):
    """Reads as `header` followed by `length` bytes of `file` from `start`."""

    def __init__(self, header: bytes, file: BinaryIO, start: int, length: int) -> None:
        self._header, self._file = header, file
        self._shift = start - len(header)
        self._size = len(header) + length
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = max(0, offset + (0, self._position, self._size)[whence])
        return self._position

    def readinto(self, buffer: "WriteableBuffer") -> int:
        target = memoryview(buffer)
        wanted = max(0, min(len(target), self._size - self._position))
        data = self._header[self._position : self._position + wanted]
        if wanted and not data:
            self._file.seek(self._position + self._shift)
            data = self._file.read(wanted)
        target[: len(data)] = data
        self._position += len(data)
        return len(data)
