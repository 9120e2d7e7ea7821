import shutil
from itertools import product
from pathlib import Path

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from timbrary import AudioError, DescriptorExtractor, Library, SimilaritySpace, TimbraryError
from timbrary.library.derived import Chunk
from timbrary.library.neighbours import closest

from signals import clock, hat, noise, partials, write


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
    monkeypatch.setattr("timbrary.library.spaces._SAMPLE", sample)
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


@pytest.fixture
def grid(library, tmp_path):
    """Every blend of three pitches, two spectra, two envelopes and two textures."""
    t, numbers, paths = clock(0.8), np.arange(1, 16), {}
    spectra = {"dull": numbers**-3.0, "sharp": numbers**-0.3}
    envelopes = {"struck": np.exp(-9 * t), "bowed": np.sin(np.pi * t / 0.8)}
    for key in product((220, 247, 330), spectra, envelopes, ("clean", "breathy")):
        pitch, spectrum, envelope, texture = key
        tone = partials(pitch * numbers, spectra[spectrum] / 15, 0.8)
        tone += (texture == "breathy") * 0.1 * tone.std() * noise(0.8)
        name = " ".join(map(str, key))
        paths[name] = write(tmp_path / "grid" / f"{name}.wav", tone * envelopes[envelope])
    library.scan(tmp_path / "grid")
    return paths["220 dull struck clean"]


@pytest.mark.parametrize(
    ("aspect", "word"),
    [("pitch", "220"), ("spectrum", "dull"), ("envelope", "struck"), ("texture", "clean")],
)
def test_similar_by_one_aspect(library, grid, aspect, word):
    assert all(word in Path(each.path).name for each in library.similar(grid, 7, by=aspect))


def test_similar_in_a_taxonomy_s_sense(library, grid):
    for word in ("dull", "sharp"):
        library.label("colour", word, [each.path for each in library.search(word)])
    library.train("colour")
    assert all("dull" in each.path for each in library.similar(grid, 11, taxonomy="colour"))
    assert not all("dull" in each.path for each in library.similar(grid, 11))


def test_similar_within_a_query(library, grid, tmp_path):
    library.scan(shutil.copy(grid.replace("struck", "bowed"), tmp_path / "grid" / "twin.wav"))
    expected = [each for each in library.similar(grid, 99) if "bowed" in each.path]
    assert library.similar(grid, 5, where="bowed") == expected[:5]
    assert library.similar(grid, where="nothing") == []


def test_similar_names_what_it_cannot_do(library, grid):
    with pytest.raises(TimbraryError, match="choose from spectrum, envelope, pitch, texture"):
        library.similar(grid, by="mood")
    with pytest.raises(TimbraryError, match="not both"):
        library.similar(grid, by="pitch", taxonomy="sounds")


@given(st.integers(0, 2**32), st.integers(1, 40), st.sampled_from([0, 100]), st.booleans())
def test_the_nearest_are_exact_even_among_near_twins(seed, n, offset, is_filtered):
    random = np.random.default_rng(seed)
    centres = offset + random.normal(size=(5, 16))
    points = (centres[random.integers(5, size=3000)] + random.normal(0, 1e-3, (3000, 16))).astype(
        "f4"
    )
    rows, allowed = np.c_[points, np.vecdot(points, points)], random.random(3000) < 0.3
    chunks = [Chunk(ids, rows[ids]) for ids in np.split(np.arange(3000), 30)]
    distances = np.linalg.norm(points - points[0], axis=1)
    expected = np.sort(distances[allowed] if is_filtered else distances)[:n]
    ids, found = closest(chunks, points[0], n, allowed if is_filtered else None)
    assert found == approx(expected, rel=1e-5) == distances[ids]


def test_sounds_without_files_do_not_crowd_out_the_rest(library, samples, tmp_path):
    for n in range(10, 40):
        write(tmp_path / "gone" / f"{n}.wav", hat(n))
    library.label("mine", "hat", tmp_path / "gone")
    library.scan(samples / "pluck")
    library.forget(tmp_path / "gone")
    assert len(library.similar(tmp_path / "gone" / "10.wav", 3)) == 3
