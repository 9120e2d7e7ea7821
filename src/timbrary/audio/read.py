"""Make a `Sound` from a file or an array, or raise `AudioError` with the reason."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import soundfile
from numpy.typing import ArrayLike

from timbrary.audio import riff
from timbrary.audio.decoders import ArrayStream, FFmpegStream, SndfileStream, SoundSource
from timbrary.audio.files import PathLike, explain
from timbrary.audio.limits import DEFAULT_MAX_SECONDS, check_channels
from timbrary.audio.pcm import PcmStream
from timbrary.audio.sound import Sound, cut_sound
from timbrary.errors import AudioError

_SNDFILE_SIGNATURES = (b"RIFF", b"RIFX", b"RF64", b"riff", b"FORM", b"fLaC", b"OggS", b"caff")


class Decoders(NamedTuple):
    """Fastest first. The last takes whatever the others do not know, or give up on."""

    pcm: PcmStream | None
    plain: SndfileStream | None
    thorough: FFmpegStream
    warnings: tuple[str, ...]  # the header's faults


def read_file(path: PathLike, max_seconds: float = DEFAULT_MAX_SECONDS) -> Sound:
    """Decode a file by its content, whatever its name says."""
    with decoders(path) as (pcm, plain, thorough, warnings):
        if first := pcm or plain:
            with suppress(soundfile.LibsndfileError):
                return cut_sound(first, max_seconds)
        sound = cut_sound(thorough, max_seconds)
    if plain and sound.duration < plain.promised_seconds:
        warnings = (riff.CUT_SHORT,)
    return replace(sound, warnings=warnings + sound.warnings)


@contextmanager
def decoders(path: PathLike) -> Iterator[Decoders]:
    try:
        status = os.stat(path)
        if stat.S_ISDIR(status.st_mode):
            os.scandir(path).close()  # raises the reason if it cannot be listed
            raise AudioError("It is a folder.")
        if not stat.S_ISREG(status.st_mode):  # opening a pipe would wait for ever
            raise AudioError("It is not a regular file.")
        if not status.st_size:
            raise AudioError("The file is empty.")
        with SoundSource(os.fspath(path)) as file:
            signature = file.read(4)
            header = riff.read_header(file) if signature == b"RIFF" else None
            view, warnings = riff.mend(file, header, status.st_size) if header else (file, ())
            is_plain = view is file and signature in _SNDFILE_SIGNATURES
            yield Decoders(
                PcmStream.of(file, header) if is_plain and header else None,
                SndfileStream(file) if is_plain else None,
                FFmpegStream(view),
                warnings,
            )
    except OSError as error:
        raise AudioError(explain(error)) from error


def read_array(samples: ArrayLike, rate: float, max_seconds: float = DEFAULT_MAX_SECONDS) -> Sound:
    """Take mono samples, or channels along the shorter of two axes. Integers are read as PCM."""
    array = np.asarray(samples)
    if array.ndim not in (1, 2) or array.dtype.kind not in "fiu":
        raise AudioError("Samples must be real numbers in an array of one or two dimensions.")
    if not array.size:
        raise AudioError("It holds no audio.")
    array = array.reshape(len(array), -1)
    if array.shape[0] < array.shape[1]:
        array = array.T
    check_channels(array.shape[1])
    return cut_sound(ArrayStream(array, round(rate)), max_seconds)
