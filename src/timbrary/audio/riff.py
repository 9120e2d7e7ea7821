"""Mend the faults in WAV headers that decoders reject or misread. The file itself is untouched."""

import io
import struct
from dataclasses import dataclass
from typing import TYPE_CHECKING, BinaryIO

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

CUT_SHORT = "The file is cut short: it holds less audio than its header promises."
UNFINISHED = "The header was never finished, so the length was taken from the size of the file."

_VORBIS_TAGS = {0x674F, 0x6750, 0x6751, 0x676F, 0x6770, 0x6771}
_UNKNOWN_SIZE = 0xFFFFFFFF
_MOST_CHUNKS = 1000
_LONGEST_FORMAT = 1024


@dataclass(frozen=True)
class _Layout:
    format: bytes
    data_start: int
    declared_size: int
    lacks_padding: bool


def mend(file: BinaryIO, size: int) -> tuple[BinaryIO, tuple[str, ...]]:
    """A view of a WAV file that a decoder can read, and warnings about what was wrong."""
    layout = _find_layout(file)
    if layout is None:
        return file, ()
    start, length = layout.data_start, layout.declared_size
    available = size - start
    warnings: tuple[str, ...] = ()
    if length == 0 and available > 0 and not _is_chunk(file, start, size):
        length, warnings = available, (UNFINISHED,)
    elif length > available:
        length, warnings = available, () if length == _UNKNOWN_SIZE else (CUT_SHORT,)

    if int.from_bytes(layout.format[:2], "little") in _VORBIS_TAGS:
        return io.BufferedReader(_Spliced(b"", file, start, length)), warnings
    if length == layout.declared_size and not layout.lacks_padding:
        return file, ()
    chunks = _chunk_header(b"fmt ", len(layout.format)) + layout.format
    chunks += _chunk_header(b"data", length)
    header = _chunk_header(b"RIFF", 4 + len(chunks) + length) + b"WAVE" + chunks
    return io.BufferedReader(_Spliced(header, file, start, length)), warnings


def _find_layout(file: BinaryIO) -> _Layout | None:
    position, format_body, lacks_padding = 12, b"", False
    for _ in range(_MOST_CHUNKS):
        file.seek(position)
        header = file.read(8)
        if len(header) < 8:
            break
        name, length = struct.unpack("<4sI", header)
        position += 8
        if name == b"data":
            return _Layout(format_body, position, length, lacks_padding) if format_body else None
        if name == b"fmt ":
            format_body = file.read(min(length, _LONGEST_FORMAT))
            format_body += bytes(len(format_body) % 2)
        position += length
        if length % 2:
            file.seek(position)
            if file.read(1).isalpha():  # the next chunk's name, where a zero should be
                lacks_padding = True
            else:
                position += 1
    return None


def _is_chunk(file: BinaryIO, position: int, size: int) -> bool:
    """Whether a plausible chunk starts here, as opposed to samples."""
    file.seek(position)
    header = file.read(8)
    length = int.from_bytes(header[4:], "little")
    return header[:4].rstrip().isalnum() and position + 8 + length <= size


def _chunk_header(name: bytes, length: int) -> bytes:
    return struct.pack("<4sI", name, min(length, _UNKNOWN_SIZE))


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
