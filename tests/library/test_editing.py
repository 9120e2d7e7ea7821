import csv
import json
import shutil
import zipfile
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from timbrary import Library, TimbraryError, load_model, save_model
from timbrary.learn.methods import METHODS
from timbrary.library import labels

from signals import hat, kick, write

CLASSES = {"drum/hat": 4, "drum/kick": 4, "pluck": 4}


@pytest.fixture
def kinds(library, samples):
    library.train("kinds", samples)
    return library.taxonomy("kinds")


@pytest.fixture
def unheard(tmp_path):
    return write(tmp_path / "new" / "a.wav", kick(2.5))


@pytest.mark.parametrize(
    ("edit", "classes", "answer"),
    [
        (lambda t: t.rename("Drum", "hit"), {"hit/hat": 4, "hit/kick": 4, "pluck": 4}, "hit/kick"),
        (
            lambda t: t.rename("drum/kick", "DRUM/Boom"),
            {"drum/Boom": 4, "drum/hat": 4, "pluck": 4},
            "drum/Boom",
        ),
        (lambda t: t.merge(["drum/kick"], "Pluck"), {"drum/hat": 4, "pluck": 8}, "pluck"),
        (lambda t: t.merge("drum", "hit"), {"hit": 8, "pluck": 4}, "hit"),
        (lambda t: t.remove(["pluck"]), {"drum/hat": 4, "drum/kick": 4}, "drum/kick"),
    ],
)
def test_an_edit_reaches_the_model_and_can_be_undone(
    library, kinds, unheard, edit, classes, answer
):
    before = library.classify(unheard, "kinds")
    library.scan(unheard)
    edit(kinds)
    assert kinds.summary().classes == classes
    assert library.classify(unheard, "kinds")[0].label == answer
    assert unheard in [match.path for match in library.search(f"kinds:{answer}")]
    library.undo()
    assert kinds.summary().classes == CLASSES
    assert library.classify(unheard, "kinds") == before


def test_a_removed_taxonomy_comes_back_even_after_its_files_are_forgotten(
    library, samples, unheard
):
    library.train("kinds", samples, method="gaussian")
    assert library.taxonomy("kinds").remove().sounds == 12
    library.forget(samples)
    assert library.status().taxonomies == []
    assert library.undo("KINDS").summary == "remove kinds"
    assert library.explain("kinds").method == "gaussian"
    assert library.classify(unheard, "kinds")[0].label == "drum/kick"


def test_undo_goes_back_step_by_step(library, samples, monkeypatch):
    monkeypatch.setattr(labels, "_CHANGES_KEPT", 3)
    library.label("mine", "first", samples / "pluck")
    library.label("mine", "second", samples)
    library.label("other", "any", samples)
    library.unlabel("mine", samples / "drum")
    library.unlabel("mine", samples / "drum")  # changes nothing, so it is no step
    for expected in ({"second": 12}, {"first": 4}):
        library.undo("mine")
        assert library.taxonomy("mine").summary().classes == expected
    with pytest.raises(TimbraryError, match="no change to undo in mine"):
        library.undo("mine")
    assert library.undo().taxonomy == "other"


def test_an_offline_sound_can_be_unlabelled(library, kinds, samples):
    shutil.rmtree(samples / "pluck")
    assert library.unlabel("kinds", samples / "pluck" / "Pluck0.wav") == 1


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda t: t.rename("drum/hat", "Pluck"), "`merge` joins"),
        (lambda t: t.rename("plcuk", "x"), "did you mean pluck"),
        (lambda t: t.merge(["pluck", "dru"], "x"), "no labels in dru"),
        (lambda t: t.rename("drum", "x" * 255), "255 characters"),
        (lambda t: t.remove([]), "at least one class"),
    ],
)
def test_a_refused_edit_changes_nothing(kinds, edit, message):
    with pytest.raises(TimbraryError, match=message):
        edit(kinds)
    assert kinds.summary().classes == CLASSES


def test_too_many_classes_are_refused_before_any_analysis(library, samples, tmp_path):
    rows = "".join(f"Samples/pluck/Pluck0.wav,{n}\n" for n in range(2001))
    (tmp_path / "a.csv").write_text(f"path,label\n{rows}")
    with pytest.raises(TimbraryError, match="at most 2,000 classes"):
        library.train("many", tmp_path / "a.csv")
    assert not library.search()


@pytest.mark.parametrize("method", METHODS)
def test_a_taxonomy_travels_as_one_file(library, samples, unheard, tmp_path, method):
    library.train("kinds", samples, method=method)
    file = tmp_path / "kinds.timbrary"
    assert library.taxonomy("kinds").export(file) == 12
    assert b"Samples" not in file.read_bytes()
    other = Library(tmp_path / "other.db")
    assert other.taxonomy("theirs").import_from(file).labelled == 12
    assert other.classify(unheard, "theirs") == library.classify(unheard, "kinds")
    assert other.train("theirs").classes == CLASSES
    other.scan(samples)
    assert len(other.search("theirs:drum")) == 8
    with pytest.raises(TimbraryError, match="choose another name"):
        other.taxonomy("Theirs").import_from(file)


def rewritten(file, edit, target):
    with zipfile.ZipFile(file) as source, zipfile.ZipFile(target, "w") as archive:
        for name in source.namelist():
            data = source.read(name)
            archive.writestr(name, edit(data.decode()) if name == "model.json" else data)
    return str(target)


def test_a_taxonomy_of_another_analysis_brings_its_labels(kinds, samples, unheard, tmp_path):
    kinds.export(file := tmp_path / "kinds")
    old = rewritten(file, lambda text: json.dumps(json.loads(text) | {"analysis": 0}), f"{file}0")
    other = Library(tmp_path / "other.db")
    other.taxonomy("kinds").import_from(old)
    with pytest.raises(TimbraryError, match="in no scanned file"):
        other.classify(unheard, "kinds")
    other.scan(samples)
    assert other.classify(unheard, "kinds")[0].label == "drum/kick"


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.randoms(use_true_random=False))
def test_a_mangled_taxonomy_is_refused_or_works(kinds, tmp_path, random):
    if not (file := tmp_path / "kinds").exists():
        kinds.export(file)

    def mangle(text):
        holder = header = json.loads(text)
        key = "model"
        while holder[key] and isinstance(holder[key], list | dict) and random.random() < 0.9:
            holder = holder[key]
            key = random.choice(list(holder if isinstance(holder, dict) else range(len(holder))))
        holder[key] = random.choice([None, -1, "", [], {"array": str(random.randrange(12))}])
        return json.dumps(header)

    (tmp_path / "other.db").unlink(missing_ok=True)
    other = Library(tmp_path / "other.db")
    with suppress(TimbraryError):
        assert other.taxonomy("a").import_from(rewritten(file, mangle, f"{file}0")).labelled == 12
        assert other.explain("a").separators


@pytest.mark.parametrize(
    ("part", "spoil"),
    [
        ("separations", lambda values: values * np.nan),
        ("typical_in_units", lambda values: values.astype(str)),
        ("typical", lambda values: values[:1]),
        ("separating", lambda values: values + 1000),
    ],
)
def test_a_fault_that_only_explain_would_meet_is_refused_at_once(kinds, tmp_path, part, spoil):
    kinds.export(file := tmp_path / "kinds")
    *rest, judge = load_model(file)
    profile = replace(judge.profile, **{part: spoil(getattr(judge.profile, part))})
    save_model([*rest, replace(judge, profile=profile)], file)
    with pytest.raises(TimbraryError, match="damaged"):
        Library().taxonomy("other").import_from(file)


def test_labels_go_out_to_a_spreadsheet_and_come_back(library, samples, tmp_path):
    names = ["=1+1", "-6 dB", "007", "808", "1/2", "'=x", 'café, "x";y', "'tis"]
    paths = [write(tmp_path / "odd" / f"{n}.wav", hat(n)) for n in range(len(names))]
    for name, path in zip(names, paths, strict=True):
        library.label("mine", name, path)
    library.taxonomy("mine").export(file := tmp_path / "labels.csv")
    with file.open(encoding="utf-8-sig", newline="") as text:
        cells = {row["label"] for row in csv.DictReader(text)}
    assert cells == {"'=1+1", "'-6 dB", "'007", "808", "'1/2", "''=x", 'café, "x";y', "'tis"}

    other = Library(tmp_path / "other.db")
    moved = shutil.move(paths[0], tmp_path / "moved.wav")
    assert other.taxonomy("mine").import_from(file).failures == []
    assert other.taxonomy("mine").summary() == library.taxonomy("mine").summary()
    other.scan(moved)
    assert [match.path for match in other.search("mine:=1+1")] == [str(moved)]


def test_labels_without_files_survive_the_trip(library, kinds, samples, tmp_path):
    library.forget(samples)
    kinds.export(file := tmp_path / "labels.csv")
    assert library.train("copy", file).classes == CLASSES


def test_an_export_replaces_nothing(kinds, samples):
    with pytest.raises(TimbraryError, match="never replaced"):
        kinds.export(samples / "pluck" / "Pluck0.wav")


def test_a_taxonomy_with_a_model_and_no_labels_can_be_removed(library, samples):
    library.train("kinds", samples)
    library.unlabel("kinds", samples)
    library.taxonomy("kinds").remove()
    assert library.status().taxonomies == []
