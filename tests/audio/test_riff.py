import tracemalloc
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from timbrary import AudioError
from timbrary.audio.read import read_array, read_file
from timbrary.audio.riff import CUT_SHORT, UNFINISHED
from timbrary.audio.tags import embedded_text

from signals import RATE, chunk, pluck, wave, write

SAMPLES = (pluck() * 32767).astype("<i2")
PCM = SAMPLES.tobytes()


def read(tmp_path, *chunks, **header):
    (tmp_path / "a.wav").write_bytes(wave(*chunks, **header))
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


@pytest.mark.parametrize(
    ("header", "reason"),
    [({"channels": 65535}, "more than 1,024 channels"), ({"rate": 2_000_000}, "768,000 Hz")],
)
def test_a_header_past_a_limit_is_refused_by_name(tmp_path, header, reason):
    with pytest.raises(AudioError, match=reason):
        read(tmp_path, chunk(b"data", PCM), **header)


_SIZES = st.sampled_from([None, 0, 1, 7, 2**31, 2**32 - 2, 2**32 - 1])
_NAMES = st.sampled_from([b"fmt ", b"data", b"ds64", b"LIST", b"bext", b"iXML", b"id3 "])
_BODIES = st.binary(max_size=40) | st.sampled_from([PCM, b"\xff" * 28, b"INFOINAM\xff\xff\xff\x7f"])


@settings(max_examples=200)
@given(st.lists(st.builds(chunk, _NAMES, _BODIES, _SIZES), max_size=4), _SIZES)
def test_no_header_is_taken_at_its_word(tmp_path_factory, chunks, size):
    folder = tmp_path_factory.getbasetemp()
    tracemalloc.start()
    with suppress(AudioError):
        assert read(folder, *chunks, size=size).duration < 2.1
    assert isinstance(embedded_text(str(folder / "a.wav")), str)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40e6
