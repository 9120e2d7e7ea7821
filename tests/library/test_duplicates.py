import shutil
from pathlib import Path

import numpy as np
import soundfile
import soxr

import timbrary
from timbrary.learn.pairs import close_pairs

from signals import pluck, write

DEMO = Path(timbrary.__file__).parent / "data" / "demo"


def test_copies_of_real_sounds_are_grouped_and_nothing_else(library, tmp_path):
    originals, expected = sorted(DEMO.glob("held_back/**/*.*"))[::5], []
    for n, original in enumerate(originals):
        samples, rate = soundfile.read(original)
        copies = [
            write(tmp_path / f"{n}a.wav", np.pad(samples, 5000) / 3, rate, subtype="PCM_24"),
            write(tmp_path / f"{n}b.flac", soxr.resample(samples, rate, 48000) / 2, 48000),
            write(tmp_path / f"{n}c.mp3", samples / 2, rate, compression_level=0),
        ]
        expected.append({str(original), *copies})
    library.scan(DEMO, tmp_path)
    assert sorted(map(sorted, expected)) == sorted(sorted(g.paths) for g in library.duplicates())
    assert library.duplicates(near=False) == library.duplicates("-in:" + str(tmp_path)) == []


def test_two_crowds_of_copies_are_one_group(library, samples):
    for n in range(12):
        subtype = "FLOAT" if n % 2 else "PCM_16"
        write(samples / "crowd" / f"{n}.wav", pluck(555) * (1 - n / 50), subtype=subtype)
    library.scan(samples)
    assert [len(group.paths) for group in library.duplicates("crowd")] == [12]


def test_identical_audio_in_any_container(library, samples):
    original = samples / "pluck" / "Pluck0.wav"
    copy = write(samples / "copy" / "a.flac", soundfile.read(original, dtype="int16")[0])
    (samples / "pluck" / "link.wav").symlink_to("Pluck1.wav")
    library.scan(samples)
    shutil.rmtree(samples / "copy")
    library.scan(samples)
    [group] = library.duplicates("-drum")
    assert (group.identical, group.paths, group.offline) == (True, [copy, str(original)], [copy])
    assert library.duplicates("nothing") == []


def test_close_pairs_are_found_among_many():
    random = np.random.default_rng(0)
    points = random.normal(size=(3000, 32)).astype(np.float32)
    points = np.vstack([points, points + random.normal(0, 0.1, points.shape).astype(np.float32)])
    pairs = close_pairs(points, np.arange(6000))
    assert np.count_nonzero(pairs[:, 1] - pairs[:, 0] == 3000) == 3000
    assert len(pairs) < 12 * 6000
