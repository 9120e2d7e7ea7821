import contextlib
import gc
import os
import tracemalloc

import numpy as np
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from timbrary import AudioError, TimbraryError, describe
from timbrary.audio.read import read_array, read_file

from signals import RATE, noise, pluck, sine, write, write_m4a

PCM = (pluck() * 32767).astype(np.int16)


@pytest.mark.parametrize(
    ("name", "subtype", "rate", "channels"),
    [
        ("a.wav", "PCM_U8", 8000, 1),
        ("a.wav", "PCM_16", 22050, 2),
        ("a.wav", "PCM_24", 96000, 6),
        ("a.wav", "PCM_32", 48000, 2),
        ("a.wav", "FLOAT", 192000, 1),
        ("a.wav", "DOUBLE", 44100, 1),
        ("a.wav", "ULAW", 16000, 1),
        ("a.rf64", "PCM_24", 48000, 2),
        ("a.w64", "PCM_16", 44100, 1),
        ("a.aiff", "PCM_24", 88200, 2),
        ("a.flac", "PCM_24", 48000, 8),
        ("a.ogg", "VORBIS", 32000, 2),
        ("a.ogg", "OPUS", 48000, 2),
        ("a.mp3", "MPEG_LAYER_III", 44100, 2),
        ("a.mp3", "MPEG_LAYER_III", 22050, 1),
        ("a.caf", "PCM_16", 44100, 2),
        ("a.caf", "ALAC_16", 44100, 1),
    ],
)
def test_formats(tmp_path, name, subtype, rate, channels):
    samples = np.tile(pluck(rate=rate)[:, None], channels)
    found = describe(write(tmp_path / name, samples, rate, subtype=subtype))
    assert found["duration"] == approx(0.5, abs=0.001)
    assert found["pitch"] == approx(220, rel=0.001)
    assert found["energy.mean"] == approx(describe(pluck(), RATE)["energy.mean"], rel=0.1)


@pytest.mark.parametrize("codec", ["aac", "alac"])
def test_m4a(tmp_path, codec):
    found = describe(write_m4a(tmp_path / "a.m4a", np.c_[0 * pluck(), pluck()], codec))
    assert found["duration"] == approx(0.5, abs=0.05)
    assert found["pitch"] == approx(220, rel=0.001)


@pytest.mark.parametrize("format", ["AIFF", "MP3"])
@pytest.mark.parametrize("name", ["wrong.wav", "http:a.m3u8", os.fsdecode(b"\xe9t\xe9.mp3")])
def test_the_name_does_not_matter(tmp_path, name, format):
    (tmp_path / f"._{name}").write_bytes(b"\0\5\x16\7" + bytes(4092))
    assert read_file(write(tmp_path / name, pluck(), format=format)).duration == approx(0.5)


def test_a_tag_that_is_not_utf8_costs_neither_audio_nor_identity(tmp_path):
    write(path := tmp_path / "a.mp3", pluck())
    digest = read_file(path).digest
    with path.open("ab") as file:
        file.write(b"TAG\xe9t\xe9".ljust(128, b"\0"))
    assert read_file(path).digest == digest


def test_identity_is_the_audio(tmp_path):
    copies = [write(tmp_path / name, PCM) for name in ("a.wav", "b.flac", "c.aiff")]
    with soundfile.SoundFile(tagged := tmp_path / "tagged.wav", "w", RATE, 1) as file:
        file.title = "Rusty gate"
        file.write(PCM)
    digests = {read_file(path).digest for path in (*copies, tagged)}
    assert digests == {read_array(PCM, RATE).digest, read_file(tagged, max_seconds=0.1).digest}
    assert len(digests) == 1


def test_identity_covers_the_rate_and_what_lies_past_the_span():
    other = PCM.copy()
    other[-1] += 1
    sounds = [read_array(PCM, RATE, 0.1), read_array(other, RATE, 0.1), read_array(PCM, 48000, 0.1)]
    assert len({sound.digest for sound in sounds}) == 3


def write_long(path, minutes, format):
    """Forty silent seconds, a tone until the minute is up, then another tone."""
    with soundfile.SoundFile(path, "w", 16000, 2, format=format) as file:
        for second in range(60 * minutes):
            tone = sine(220 if second < 70 else 330, 0.5 * (second >= 40), rate=16000)
            file.write(np.c_[tone, tone])
    return path


@pytest.mark.parametrize("format", ["WAV", "MP3"])
def test_a_long_file_is_analysed_from_its_onset(tmp_path, format):
    path = write_long(tmp_path / "long", 3, format)
    sound = read_file(path)
    assert (sound.duration, sound.onset) == approx((180, 40), abs=0.1)
    assert len(sound.samples) / sound.rate == approx(30, abs=0.01)
    assert describe(path)["pitch"] == approx(220, rel=0.001)
    assert describe(path, max_seconds=100)["pitch"] == approx(330, rel=0.001)


def test_memory_does_not_grow_with_length(tmp_path):
    peaks = []
    for minutes in (3, 20):
        path = write_long(tmp_path / "long", minutes, "WAV")
        tracemalloc.start()
        read_file(path)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.05 * peaks[0]


@pytest.mark.parametrize("seconds", [0, -1, np.nan, 301])
def test_the_span_has_limits(seconds):
    with pytest.raises(TimbraryError, match="at most 300 seconds"):
        describe(pluck(), RATE, max_seconds=seconds)


def test_an_offset_is_removed_with_the_silence_it_hides():
    sound = read_array(np.pad(sine(), RATE) + 0.2, RATE)
    assert (sound.onset, len(sound.samples) / RATE) == approx((1, 1), abs=0.001)
    assert sound.samples.mean() == approx(0, abs=1e-5)


def test_unrelated_channels_are_averaged():
    left, right = noise(seed=1), noise(seed=2)
    assert read_array(np.c_[left, right], RATE).samples == approx((left + right) / 2, abs=0.02)


def test_holes_are_filled_without_touching_the_array():
    samples = pluck().astype(np.float32)
    samples[[5000, 9000]] = np.nan, np.inf
    sound = read_array(samples, RATE)
    assert "not finite" in sound.warnings[0]
    assert sound.samples == approx(read_array(pluck(), RATE).samples, abs=0.1)
    assert np.isnan(samples[5000])


def test_a_truncated_flac_gives_what_it_holds_with_a_warning(tmp_path):
    write(path := tmp_path / "a.flac", 0.1 * noise(2))
    os.truncate(path, path.stat().st_size // 2)
    sound = read_file(path)
    assert sound.duration == approx(1, abs=0.1)
    assert "cut short" in sound.warnings[0]


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda path: None, "no such file"),
        (lambda path: path.touch(), "file is empty"),
        (lambda path: path.write_text("<html>404</html>"), "not audio"),
        (lambda path: path.mkdir(), "a folder"),
        (os.mkfifo, "not a regular file"),
        (lambda path: write(path, np.zeros(100)), "silent"),
        (lambda path: write(path, np.full(100, 0.25)), "silent"),
        (lambda path: write(path, np.zeros(0)), "no audio"),
        (lambda path: write(path, pluck(), 10), "sample rate of 10 Hz"),
    ],
)
def test_refusals(tmp_path, make, reason):
    make(tmp_path / "a.wav")
    with pytest.raises(AudioError, match=reason):
        read_file(tmp_path / "a.wav")


@pytest.mark.parametrize("width", [1, 2, 30, 500])
@pytest.mark.parametrize("padding", [(100, 100), (0, 100), (100, 0)])
def test_a_square_click_is_not_taken_for_an_offset(tmp_path, width, padding):
    sound = read_file(write(tmp_path / "a.wav", np.pad(np.full(width, 0.5), padding)))
    assert sound.samples == approx(np.full(width, 0.5), abs=1e-4)


def test_a_playlist_cannot_open_another_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "other.wav", pluck())
    (tmp_path / "list.mp3").write_text("ffconcat version 1.0\nfile other.wav\n")
    with pytest.raises(AudioError, match="not audio"):
        read_file("list.mp3")


def test_a_header_that_points_outside_the_file_prints_nothing(tmp_path, capfd):
    write(path := tmp_path / "a.caf", pluck())
    data = path.read_bytes()
    size = data.index(b"desc") + 48  # of the chunk after the description
    path.write_bytes(data[:size] + b"\x7f" + data[size + 1 :])
    for _ in range(2):
        with pytest.raises(AudioError, match="not audio"):
            read_file(path)
    assert capfd.readouterr().err == ""


@settings(max_examples=300)
@given(
    format=st.sampled_from(["wav", "aiff", "flac", "ogg", "mp3", "caf"]), seed=st.integers(0, 10**6)
)
def test_a_mangled_file_is_read_or_refused(tmp_path_factory, format, seed):
    random, path = np.random.default_rng(seed), tmp_path_factory.getbasetemp() / f"mangled.{format}"
    write(path, pluck(seconds=0.1))
    data = np.frombuffer(path.read_bytes(), np.uint8).copy()
    data[random.integers(80, size=3)] = random.integers(256, size=3)
    path.write_bytes(data[: random.integers(1, 2 * len(data))].tobytes())
    with contextlib.suppress(AudioError):
        assert np.isfinite(read_file(path).samples).all()


@pytest.mark.skipif(not os.path.isdir("/proc/self/task"), reason="counts threads in the Linux way")
def test_decoding_leaves_no_thread_for_a_forked_child_to_wait_on(tmp_path):
    write(path := tmp_path / "a.mp3", np.c_[pluck(), pluck()])
    before = set(os.listdir("/proc/self/task"))
    gc.disable()
    try:
        read_file(path)
        assert set(os.listdir("/proc/self/task")) <= before
    finally:
        gc.enable()
