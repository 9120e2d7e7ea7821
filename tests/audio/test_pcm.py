import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from timbrary.audio.limits import BLOCK_SAMPLES
from timbrary.audio.read import decoders

from signals import noise, write


@given(
    st.sampled_from([1, 2, 7, 1001, BLOCK_SAMPLES // 2 + 1]),
    st.integers(1, 6),
    st.sampled_from(["PCM_16", "PCM_24"]),
    st.sampled_from(["WAV", "WAVEX"]),
)
def test_the_samples_are_those_of_libsndfile(tmp_path_factory, frames, channels, subtype, kind):
    samples = np.random.default_rng(frames).uniform(-1, 1, (frames, channels))
    samples[0], samples[-1] = -1, 1
    path = write(tmp_path_factory.getbasetemp() / "pcm.wav", samples, subtype=subtype, format=kind)
    with decoders(path) as found:
        decoded = np.concatenate(list(found.pcm))
    assert np.array_equal(decoded, soundfile.read(path, dtype="float32", always_2d=True)[0])


@pytest.mark.parametrize("kind", ["WAV", "WAVEX"])
@pytest.mark.parametrize("subtype", ["PCM_U8", "PCM_32", "FLOAT", "ULAW"])
def test_other_encodings_are_left_to_libsndfile(tmp_path, kind, subtype):
    with decoders(write(tmp_path / "a.wav", noise(0.1) / 9, subtype=subtype, format=kind)) as found:
        assert found.plain
        assert not found.pcm
