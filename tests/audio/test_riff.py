import struct

import numpy as np
import pytest
from pytest import approx

from timbrary import AudioError
from timbrary.audio.read import read_array, read_file
from timbrary.audio.riff import CUT_SHORT, UNFINISHED

from signals import RATE, pluck, write

SAMPLES = (pluck() * 32767).astype("<i2")
PCM = SAMPLES.tobytes()


def chunk(name, body, size=None):
    return name + struct.pack("<I", len(body) if size is None else size) + body


def read(tmp_path, *chunks, tag=1, size=None):
    header = chunk(b"fmt ", struct.pack("<HHIIHH", tag, 1, RATE, 2 * RATE, 2, 16))
    (tmp_path / "a.wav").write_bytes(chunk(b"RIFF", b"WAVE" + header + b"".join(chunks), size))
    return read_file(tmp_path / "a.wav")


@pytest.mark.parametrize(
    ("chunks", "size", "warnings"),
    [
        ([chunk(b"note", b"odd"), b"\0", chunk(b"data", PCM)], None, ()),
        ([chunk(b"note", b"odd"), chunk(b"data", PCM)], None, ()),
        ([chunk(b"data", PCM), chunk(b"LIST", b"INFO")], None, ()),
        ([chunk(b"data", PCM, 0xFFFFFFFF)], 0xFFFFFFFF, ()),
        ([chunk(b"data", PCM, 0)], 36, (UNFINISHED,)),
        ([chunk(b"data", PCM, 2 * len(PCM))], None, (CUT_SHORT,)),
    ],
    ids=["padded", "unpadded", "tags last", "streamed", "unfinished", "cut short"],
)
def test_odd_headers_give_the_same_audio(tmp_path, chunks, size, warnings):
    sound = read(tmp_path, *chunks, size=size)
    assert (sound.digest, sound.warnings) == (read_array(SAMPLES, RATE).digest, warnings)


def test_ogg_inside_wav(tmp_path):
    write(tmp_path / "a.ogg", pluck())
    sound = read(tmp_path, chunk(b"data", (tmp_path / "a.ogg").read_bytes()), tag=0x674F)
    assert sound.duration == approx(0.5, abs=0.01)
    assert np.abs(sound.samples).max() == approx(np.abs(pluck()).max(), rel=0.05)


def test_tags_after_an_empty_data_chunk_are_not_audio(tmp_path):
    with pytest.raises(AudioError, match="no audio"):
        read(tmp_path, chunk(b"data", b""), chunk(b"LIST", b"INFO"))
