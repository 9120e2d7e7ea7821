import shutil
from pathlib import Path

import numpy as np
import pytest
import soundfile
from pytest import approx

from timbrary import AudioError, DescriptorExtractor, Library, SimilaritySpace, TimbraryError

from signals import hat, kick, write

NAMES = [
    "Kicks/808/Boom01.wav",
    "Toms/DustyKick_02.wav",
    "OpenHiHat.wav",
    "Cafe\u0301 太鼓.wav",
    "a AND 'b\".wav",
]


@pytest.fixture
def named(library, tmp_path, monkeypatch):
    home = tmp_path / "tom"
    monkeypatch.setenv("HOME", str(home))
    for name in NAMES:
        write(home / name, kick())
    library.scan(home)
    return lambda query: [
        NAMES.index(str(Path(match.path).relative_to(home))) for match in library.search(query)
    ]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("kick", [1, 0]),
        ("KICK dus", [1]),
        ("kick -808", [1]),
        ("boom01", [0]),
        ("dustykick", [1]),
        ("hihat", [2]),
        ("hi-hat open", [2]),
        ("café", [3]),
        ("cafe 太", [3]),
        ("tom", [1]),
        ("AND", [4]),
        ("\"b' NOT( *", []),
        ("%", []),
        ("ick", []),
        ("-kick -hat -cafe", [4]),
    ],
)
def test_search(named, query, expected):
    assert named(query) == expected


def test_an_empty_query_matches_all(named, library):
    assert sorted(named(" ")) == [0, 1, 2, 3, 4]
    assert len(library.search(n=2)) == 2


def test_the_longest_query(named):
    assert named("a " * 500) == [4]
    with pytest.raises(TimbraryError, match="at most 1,000 characters"):
        named("a " * 501)


def test_similar_ranks_by_distance_in_the_similarity_space(library, samples):
    library.scan(samples)
    paths = sorted(map(str, samples.rglob("*.wav")))
    points = SimilaritySpace().fit_transform(DescriptorExtractor().transform(paths))
    distances = np.linalg.norm(points - points[0], axis=1)
    found = library.similar(paths[0], 20)
    assert [each.path for each in found] == [paths[n] for n in distances.argsort()[1:]]
    assert [each.distance for each in found] == approx(np.sort(distances)[1:], rel=1e-3)


def test_a_quiet_padded_stereo_copy_finds_its_original(library, samples, tmp_path):
    library.scan(samples)
    original = samples / "drum" / "hat" / "Hat2.wav"
    quiet = np.pad(soundfile.read(original)[0], 9999) / 10
    first, second = library.similar(
        write(tmp_path / "q.flac", np.c_[quiet, quiet], subtype="PCM_24"), 2
    )
    assert first.path == str(original)
    assert first.distance < second.distance / 10


def test_identical_copies_come_first(library, samples):
    original = samples / "pluck" / "Pluck0.wav"
    copy = shutil.copy(original, samples / "copy.wav")
    library.scan(samples)
    assert [(each.path, each.distance) for each in library.similar(original, 1)] == [
        (str(copy), approx(0, abs=1e-4))
    ]


@pytest.mark.parametrize("sample", [3, 2048])
def test_the_order_of_scanning_does_not_matter(library, samples, tmp_path, monkeypatch, sample):
    monkeypatch.setattr("timbrary.library.neighbours._SAMPLE", sample)
    query = write(tmp_path / "query.wav", hat(9))
    library.scan(samples)
    stepwise = Library(tmp_path / "other.db")
    for path in sorted(samples.rglob("*.wav"), reverse=True):
        stepwise.label("any", "any", path)
        stepwise.similar(query)
    expected = {each.path: each.distance for each in library.similar(query, 20)}
    assert {each.path: each.distance for each in stepwise.similar(query, 20)} == approx(
        expected, abs=1e-4
    )


def test_similar_needs_a_library_and_a_sound(library, samples):
    with pytest.raises(TimbraryError, match="run `scan` first"):
        library.similar(samples / "pluck" / "Pluck0.wav")
    with pytest.raises(AudioError, match="no such file"):
        library.similar(samples / "gone.wav")
