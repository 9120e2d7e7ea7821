import zlib

import numpy as np
import pytest
from pytest import approx
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from timbrary import (
    AudioError,
    DescriptorExtractor,
    SoundClassifier,
    TimbraryError,
    TimbraryWarning,
    describe,
    describe_files,
    descriptor_names,
)
from timbrary.descriptors import engine
from timbrary.descriptors.catalogue import ALL, ANALYSIS_VERSION, FAMILIES
from timbrary.descriptors.front.analysis import Analysis

from signals import RATE, hat, noise, pluck, write


def test_set_sizes():
    assert len(descriptor_names("cuidado")) == 81
    assert len(descriptor_names("park")) == 12
    assert set(descriptor_names("timbre")) < set(descriptor_names("all"))


def test_timbre_leaves_out_level_and_length():
    assert not {"duration", "energy.mean", "loudness.mean"} & set(descriptor_names("timbre"))


def test_no_name_is_declared_twice():
    measures = [measure for family in FAMILIES for measure in family.measures]
    names = [found.name for measure in measures for found in (*measure.tracks, *measure.values)]
    assert len(names) == len(set(names))


def test_each_descriptor_alone_is_as_in_all():
    signal = pluck() + 0.001 * noise(0.5)
    everything = describe(signal, RATE)
    alone = {name: describe(signal, RATE, descriptors=[name])[name] for name in ALL}
    assert alone == approx(everything, rel=1e-4, nan_ok=True)


@pytest.mark.parametrize(
    ("names", "parts"),
    [
        (["duration"], set()),
        (["spectral_centroid.mean", "mfcc_2.std"], {"signal", "spectra"}),
        (["autocorrelation_1.mean"], {"signal", "spectra", "low_signal"}),
        (["pitch"], {"signal", "spectra", "low_signal", "long_spectra", "pitch"}),
    ],
)
def test_a_few_descriptors_compute_only_what_they_need(monkeypatch, names, parts):
    made = []
    monkeypatch.setattr(engine, "Analysis", lambda sound: made.append(Analysis(sound)) or made[0])
    describe(pluck(), RATE, descriptors=names)
    costly = {"signal", "spectra", "low_signal", "long_spectra", "pitch", "harmonics", "envelope"}
    assert costly & set(vars(made[0])) == parts


def test_an_unknown_name_suggests_the_nearest():
    with pytest.raises(TimbraryError, match="did you mean 'pitch'"):
        describe(pluck(), RATE, descriptors=["pich"])
    with pytest.raises(TimbraryError, match="choose from all, timbre"):
        describe(pluck(), RATE, descriptors="everything")


def test_a_file_is_as_its_samples(tmp_path):
    samples = pluck().astype(np.float32)
    path = write(tmp_path / "a.wav", samples, subtype="FLOAT")
    assert describe(path) == approx(describe(samples, RATE), nan_ok=True)


def test_frames_are_timed_from_the_start_of_the_file():
    curves = describe(np.pad(pluck(), (RATE, 0)), RATE, frames=True)
    assert curves["time"][[0, -1]] == approx([1.023, 1.47], abs=0.02)
    assert curves["fundamental"] == approx(220, rel=0.01)
    assert {len(curve) for curve in curves.values()} == {len(curves["time"])}


def test_a_folder_with_a_bad_file(samples):
    (samples / "bad.wav").write_text("<html>")
    with pytest.warns(TimbraryWarning, match="bad.wav: It is not audio"):
        found = describe(samples)
    assert len(found) == 12
    assert found[str(samples / "pluck" / "Pluck1.wav")]["pitch"] == approx(240, rel=0.001)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((pluck(),), TimbraryError, "rate=48000"),
        (("a.wav", RATE), TimbraryError, "its own rate"),
        (("missing.wav",), AudioError, "missing.wav: There is no such file"),
        (([], RATE), AudioError, "no audio"),
        ((np.ones((2, 2, 2)), RATE), AudioError, "one or two dimensions"),
        ((pluck(), 0), AudioError, "sample rate of 0 Hz"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        describe(*arguments)


def test_workers_give_the_same_numbers_in_the_same_order(tmp_path):
    paths = [write(tmp_path / f"{n:02}.wav", hat(n)) for n in range(60)]
    together = list(describe_files(tmp_path, n_jobs=2))
    assert [found.path for found in together] == paths
    alone = DescriptorExtractor("all").transform(paths)
    np.testing.assert_array_equal([found.values for found in together], alone)


def test_the_extractor_in_a_pipeline(samples):
    paths = sorted(samples.rglob("*.wav"))
    model = make_pipeline(DescriptorExtractor(), SoundClassifier())
    assert cross_val_score(model, paths, [path.parent.name for path in paths], cv=2).mean() == 1


def test_the_extractor_gives_a_bad_file_a_row_of_nan(samples):
    extractor = DescriptorExtractor(["pitch", "duration"])
    with pytest.warns(TimbraryWarning, match="no such file"):
        matrix = extractor.fit_transform([samples / "gone.wav", samples / "pluck" / "Pluck0.wav"])
    assert matrix == approx(np.array([[np.nan, np.nan], [200, 0.5]]), rel=0.001, nan_ok=True)
    assert list(extractor.get_feature_names_out()) == ["pitch", "duration"]


def test_stored_columns_change_only_with_the_analysis_version():
    names = " ".join([*descriptor_names("all"), *descriptor_names("timbre")])
    assert (ANALYSIS_VERSION, zlib.crc32(names.encode())) == (1, 4246666356)
