import os
import shutil
import sqlite3
from contextlib import closing

import pytest
import soundfile
from pytest import approx

from timbrary import DescriptorExtractor, SoundClassifier, TimbraryError

from signals import hat, kick, pluck, write

CLASSES = {"drum/hat": 4, "drum/kick": 4, "pluck": 4}


@pytest.fixture
def unheard(tmp_path):
    """A hat, a kick and a pluck, under names that mislead."""
    sounds = {"pluck.wav": hat(9), "hat.wav": kick(5), "kick.wav": pluck(260)}
    return [write(tmp_path / "new" / name, sound) for name, sound in sounds.items()]


def execute(library, statement):
    with closing(sqlite3.connect(library.path)) as db, db:
        db.execute(statement)


def test_train_from_folders_and_classify(library, samples, unheard):
    assert library.train("kinds", samples).classes == CLASSES
    answers = library.classify(unheard, "kinds")
    assert [answer.label for answer in answers] == list(CLASSES)
    assert library.status().sounds == 12
    for answer in answers:
        assert list(answer.probabilities) == list(CLASSES)
        assert answer.confidence == max(answer.probabilities.values())


def test_the_library_and_the_estimator_are_one_model(library, samples, tmp_path):
    paths = sorted((samples / "pluck").iterdir())
    library.label("parity", "even", paths[::2])
    library.label("parity", "odd", paths[1::2])
    library.train("parity")
    query, extractor = write(tmp_path / "query.wav", pluck(262)), DescriptorExtractor()
    model = SoundClassifier().fit(extractor.transform(paths), ["even", "odd"] * 2)
    [answer] = library.classify(query, "parity")
    assert list(answer.probabilities.values()) == approx(
        model.predict_proba(extractor.transform([query]))[0], rel=0.01
    )


def test_a_label_beats_the_model_on_every_copy(library, samples, unheard, tmp_path):
    library.train("kinds", samples)
    library.label("kinds", " drum / odd ", unheard[1])
    copy = write(tmp_path / "copy.flac", soundfile.read(unheard[1], dtype="int16")[0])
    [answer] = library.classify(copy, "kinds")
    assert (answer.label, answer.confidence, answer.source) == ("drum/odd", 1, "label")
    assert library.unlabel("kinds", copy) == 1
    assert library.classify(copy, "kinds")[0].label == "drum/kick"


def test_a_sound_has_one_class_in_each_taxonomy(library, samples):
    library.label("kinds", "wrong", samples / "pluck")
    library.label("kinds", "right", samples / "pluck")
    library.label("moods", "warm", samples / "pluck")
    assert [(each.name, each.classes) for each in library.status().taxonomies] == [
        ("kinds", {"right": 4}),
        ("moods", {"warm": 4}),
    ]


def test_labels_outlive_renaming_deleting_and_forgetting(library, samples):
    library.train("kinds", samples)
    library.scan(samples)
    renamed = (samples / "pluck" / "Pluck0.wav").rename(samples / "renamed.wav")
    (samples / "pluck" / "Pluck1.wav").unlink()
    library.scan(samples)
    library.forget(samples)
    assert library.train("kinds").classes == CLASSES
    assert library.classify(renamed, "kinds")[0].source == "label"


def test_stale_sounds_and_models_are_computed_again(library, samples, unheard):
    library.train("kinds", samples)
    execute(library, "UPDATE sounds SET analysis = 0")
    execute(library, "UPDATE descriptors SET vector = x'00'")
    execute(library, "UPDATE taxonomies SET analysis = 0, model = x'00'")
    assert [answer.label for answer in library.classify(unheard, "kinds")] == list(CLASSES)


def test_a_stale_offline_sound_keeps_its_label_but_is_not_learned_from(library, samples):
    library.train("kinds", samples)
    execute(library, "UPDATE sounds SET analysis = 0")
    shutil.rmtree(samples / "pluck")
    training = library.train("kinds")
    assert (list(training.classes), len(training.failures)) == (["drum/hat", "drum/kick"], 4)
    assert library.status().taxonomies[0].classes == CLASSES
    assert len(library.search("pluck")) == 4


def test_labels_follow_a_file_that_decodes_differently(library, samples):
    library.train("kinds", samples)
    execute(library, "UPDATE sounds SET analysis = 0, digest = randomblob(16)")
    library.scan(samples)
    assert library.train("kinds").classes == CLASSES


def test_contradictory_examples_are_named_and_left_out(library, samples):
    shutil.copy(samples / "pluck" / "Pluck0.wav", samples / "drum" / "kick")
    training = library.train("kinds", samples)
    assert training.classes == CLASSES | {"pluck": 3}
    assert ["as drum/kick and as pluck" in each.reason for each in training.failures] == [True] * 2


def test_bad_files_do_not_stop_a_run(library, samples, unheard):
    (samples / "pluck" / "bad.wav").touch()
    assert len(library.train("kinds", samples).failures) == 1
    bad, good = library.classify([samples / "pluck" / "bad.wav", unheard[2]], "kinds")
    assert (bad.label, bad.error, good.label) == (None, "The file is empty.", "pluck")


def test_what_cannot_be_done_says_what_to_do(library, samples):
    with pytest.raises(TimbraryError, match="make one with"):
        library.train("kinds")
    with pytest.raises(TimbraryError, match=r"Nothing was labelled.*no such file"):
        library.label("kinds", "pluck", samples / "gone.wav")
    library.label("kinds", "pluck", samples / "pluck")
    with pytest.raises(TimbraryError, match=r"No label was removed.*no such file"):
        library.unlabel("kinds", samples / "gone.wav")
    with pytest.raises(TimbraryError, match="only the class pluck"):
        library.train("kinds")
    with pytest.raises(TimbraryError, match="run `train`"):
        library.classify(samples, "kinds")
    with pytest.raises(TimbraryError, match="this library has kinds"):
        library.classify(samples, "kind")
    assert library.status().failed == 0


def test_letter_case_does_not_make_a_new_class(library, samples):
    rows = ["pluck/Pluck0.wav,PLUCK", "pluck/Pluck1.wav,Pluck", "pluck/Pluck2.wav,Pluck"]
    (samples / "a.csv").write_text("\n".join(["path,label", *rows, "drum/hat/Hat0.wav,DRUM/hat"]))
    library.label("kinds", "drum/kick", samples / "drum" / "kick")
    assert library.train("Kinds", samples / "a.csv").classes == {
        "Pluck": 3,
        "drum/hat": 1,
        "drum/kick": 4,
    }


def test_renaming_over_a_file_of_the_same_size_and_date(library, samples):
    first, second = (samples / "pluck" / f"Pluck{n}.wav" for n in (0, 1))
    for path, label in ((first, "low"), (second, "high")):
        os.utime(path, (1e9, 1e9))
        library.label("register", label, path)
    library.train("register")
    second.replace(first)
    assert library.classify(first, "register")[0].label == "high"
