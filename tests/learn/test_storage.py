import json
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
        members = {name: archive.read(name) for name in archive.namelist()}
    header = json.loads(members["model.json"])
    edit(header)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in (members | {"model.json": json.dumps(header)}).items():
            archive.writestr(name, data)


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


def test_a_model_of_other_descriptors_opens_with_a_warning(saved):
    edit_header(saved, lambda header: header.update(analysis=0))
    with pytest.warns(TimbraryWarning, match="train it again"):
        assert list(load_model(saved).classes_) == [0, 1]
