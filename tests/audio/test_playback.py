import io

import numpy as np
import pytest
import soundfile
from pytest import approx

from timbrary.audio.excerpts import read_blocks, read_opening
from timbrary.audio.playback import wave_stream
from timbrary.audio.read import read_array, read_file

from signals import RATE, chunk, noise, sine, wave, write, write_m4a


def played(path, start=0.0, gain=1.0, rate=RATE):
    stream = b"".join(wave_stream(read_blocks(path, start), gain, rate))
    samples, stated = soundfile.read(io.BytesIO(stream))
    assert stated == rate
    return samples


@pytest.mark.parametrize("suffix", ["wav", "aiff", "caf", "flac", "w64", "ogg", "mp3", "m4a"])
def test_every_format_plays_at_its_pitch_and_level(tmp_path, suffix):
    path, tone = tmp_path / f"a.{suffix}", sine(440, 0.5)
    write_m4a(path, tone, "aac") if suffix == "m4a" else write(path, tone)
    middle = played(path, gain=0.5, rate=48000)[12000:36000]
    assert np.abs(np.fft.rfft(middle[:, 0])).argmax() == 220
    assert middle.std(axis=0) == approx([0.25 / 2**0.5] * 2, rel=0.06)


def test_a_long_file_plays_whole_from_any_time_without_seams(tmp_path):
    stereo = np.c_[sine(300, 0.5, 15), sine(500, 0.5, 15)]
    path = write(tmp_path / "long.wav", stereo)
    assert np.abs(played(path, start=7.0) - stereo[7 * RATE :]).max() < 1e-4
    wanted = np.c_[sine(300, 0.5, 15, 48000), sine(500, 0.5, 15, 48000)]
    assert np.abs(played(path, rate=48000) - wanted)[500:-500].max() < 1e-3
    assert not len(played(path, start=16.0))


@pytest.mark.parametrize("suffix", ["aiff", "flac", "ogg", "mp3"])
def test_a_part_is_the_same_as_in_the_whole(tmp_path, suffix):
    path = write(tmp_path / f"a.{suffix}", np.r_[np.zeros(RATE), sine(313, 0.5, 13)])
    assert np.abs(played(path, start=12.5) - played(path)[round(12.5 * RATE) :]).max() < 1e-4
    whole = read_file(path, 2)
    opening = read_opening(path, whole.onset, 2)
    assert (opening.onset, opening.samples.tobytes()) == (whole.onset, whole.samples.tobytes())
    assert opening.duration < whole.duration


def test_a_file_that_is_cut_short_plays_what_it_has_once(tmp_path):
    write(path := tmp_path / "a.flac", 0.1 * noise(14))
    whole = played(path)
    path.write_bytes(path.read_bytes()[:-30_000])
    heard = played(path, start=1.0)
    assert len(heard) > 12 * RATE
    assert (heard == whole[RATE:][: len(heard)]).all()


def test_odd_files_play(tmp_path):
    tone = sine(440, 0.5, 0.1)
    assert played(write(tmp_path / "six.wav", np.tile(tone, (6, 1)).T))[:, 1] == approx(
        tone, abs=1e-4
    )
    unfinished = tmp_path / "unfinished.wav"
    unfinished.write_bytes(wave(chunk(b"data", (tone * 32767).astype("<i2").tobytes(), 0), size=0))
    assert played(unfinished)[:, 0] == approx(tone, abs=1e-4)
    holed = np.where(np.arange(len(tone)) == 9, np.nan, tone)
    after = played(write(tmp_path / "nan.wav", holed, subtype="FLOAT"), rate=48000)[500:-500]
    assert after.std() == approx(0.5 / 2**0.5, rel=0.02)


@pytest.mark.parametrize("seconds", [0.64, 32])
def test_the_outline_shows_the_whole_file(tmp_path, seconds):
    quarter = sine(2000, 1, seconds / 4)
    samples = np.r_[0 * quarter, 0.8 * quarter, 0.2 * quarter, 0 * quarter]
    onset, peak, heights = read_file(write(tmp_path / "a.wav", samples), max_seconds=1).outline
    assert (onset, peak) == approx((seconds / 4, 0.8), abs=0.01)
    assert (
        approx(np.tile([0, 255, 64, 0], (30, 1)), abs=2)
        == np.frombuffer(heights, np.uint8).reshape(4, 32)[:, 1:-1].T
    )


def test_a_sound_shorter_than_the_outline_has_one():
    assert set(read_array([1.0, -0.5], RATE).outline.heights) == {255, 128}
