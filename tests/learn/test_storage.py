import io
import json
import os
import tracemalloc
import zipfile

import numpy as np
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from timbrary import (
    DescriptorExtractor,
    SimilaritySpace,
    SoundClassifier,
    TimbraryError,
    TimbraryWarning,
    load_model,
    save_model,
)

X = np.random.default_rng(0).normal(size=(12, 5))


@pytest.fixture
def saved(tmp_path):
    save_model(SoundClassifier().fit(X, [0, 1] * 6), tmp_path / "model")
    return tmp_path / "model"


def edit_header(path, edit):
    with zipfile.ZipFile(path) as archive:
        header = json.loads(archive.read("model.json"))
    edit(header)
    replace_member(path, "model.json", json.dumps(header))


@pytest.mark.parametrize("labels", [[3, 7], ["a", "é/b"], np.array(["a", "b"], object)])
def test_a_classifier_comes_back_the_same(tmp_path, labels):
    model = SoundClassifier(0.5).fit(X, np.tile(labels, 6))
    save_model(model, tmp_path / "model")
    loaded = load_model(tmp_path / "model")
    assert loaded.get_params() == {"shrinkage": 0.5}
    np.testing.assert_array_equal(loaded.predict(X), model.predict(X), strict=True)
    np.testing.assert_array_equal(loaded.predict_proba(X), model.predict_proba(X))


def test_a_pipeline_comes_back_the_same(tmp_path, samples):
    paths = sorted(samples.rglob("*.wav"))
    model = make_pipeline(DescriptorExtractor("cuidado"), SimilaritySpace(4), SoundClassifier())
    save_model(model.fit(paths, [path.parent.name for path in paths]), tmp_path / "model")
    found = load_model(tmp_path / "model").predict_proba(paths)
    np.testing.assert_array_equal(found, model.predict_proba(paths))


def test_a_failed_save_keeps_the_old_file(saved):
    with pytest.raises(TimbraryError, match="not SVC"):
        save_model(SVC(), saved)
    assert list(load_model(saved).classes_) == [0, 1]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda header: header.update(format=2), "newer Timbrary"),
        (lambda header: header["model"].update(type="Popen"), "not a Timbrary model"),
        (lambda header: header.pop("model"), "not a Timbrary model"),
    ],
)
def test_a_foreign_header_is_refused(saved, edit, message):
    edit_header(saved, edit)
    with pytest.raises(TimbraryError, match=message):
        load_model(saved)


def test_a_truncated_file_is_refused(saved):
    saved.write_bytes(saved.read_bytes()[:200])
    with pytest.raises(TimbraryError, match="damaged"):
        load_model(saved)


def replace_member(path, name, data, compression=zipfile.ZIP_STORED):
    with zipfile.ZipFile(path) as archive:
        members = {each: archive.read(each) for each in archive.namelist()} | {name: data}
    with zipfile.ZipFile(path, "w", compression) as archive:
        for each, content in members.items():
            archive.writestr(each, content)


def array_header(shape, dtype="<f8"):
    header = {"descr": dtype, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(buffer := io.BytesIO(), header)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "member",
    [
        ("0.npy", array_header((10**5, 10**4))),
        ("0.npy", array_header((0, 10**12))),
        ("0.npy", array_header((-1,))),
        ("0.npy", array_header((1,), "|O") + bytes(8)),
        ("0.npy", array_header((10**5, 10**5), "|V0")),
        ("0.npy", array_header((10**6,)) + bytes(8 * 10**6), zipfile.ZIP_DEFLATED),
        ("model.json", b"[" * 10**5),
    ],
    ids=["huge", "empty", "negative", "pickle", "void", "compressed", "nested"],
)
def test_nothing_is_allocated_on_a_model_s_word(saved, member):
    replace_member(saved, *member)
    tracemalloc.start()
    with pytest.raises(TimbraryError, match="damaged"):
        load_model(saved)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2e6


def test_a_file_past_the_limit_is_not_read(saved):
    os.truncate(saved, 10**9 + 1)
    with pytest.raises(TimbraryError, match="at most 1 GB"):
        load_model(saved)


def test_a_model_of_other_descriptors_opens_with_a_warning(saved):
    edit_header(saved, lambda header: header.update(analysis=0))
    with pytest.warns(TimbraryWarning, match="train it again"):
        assert list(load_model(saved).classes_) == [0, 1]
