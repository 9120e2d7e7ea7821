"""Learning as labels come: answers across the library, a single class, and suggestions."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import timbrary
from timbrary import TimbraryError
from timbrary.learn.methods import METHODS

from signals import clock, kick, noise, pluck, write

DEMO = Path(timbrary.__file__).parent / "data" / "demo"


def names(found):
    return sorted(Path(each.path).stem for each in found)


@pytest.fixture
def taught(library, samples):
    """One example of each class, in a library of twelve sounds."""
    library.scan(samples)
    for label, name in {"drum/kick": "Kick", "drum/hat": "Hat", "pluck": "Pluck"}.items():
        library.label("mine", label, samples / label / f"{name}0.wav")
    library.train("mine")
    return library


def test_one_example_a_class_labels_the_library(taught):
    assert names(taught.search("mine:hat")) == ["Hat0", "Hat1", "Hat2", "Hat3"]
    assert names(taught.search("MINE:Drum -mine:drum/kick")) == ["Hat0", "Hat1", "Hat2", "Hat3"]
    assert taught.search("mine:drum pluck") == []
    assert taught.search("mine:unknown") == []
    with pytest.raises(TimbraryError, match="no class kik; did you mean kick"):
        taught.search("mine:kik")


def test_answers_follow_labels_training_and_scans(taught, samples):
    taught.label("mine", "low", samples / "drum" / "kick" / "Kick0.wav")
    assert names(taught.search("mine:low")) == ["Kick0"]
    taught.train("mine")
    assert len(taught.search("mine:low")) == 4
    write(samples / "new.wav", kick(5))
    (samples / "drum" / "kick" / "Kick1.wav").unlink()
    taught.scan(samples)
    assert names(taught.search("mine:low")) == ["Kick0", "Kick2", "Kick3", "new"]


def test_notes_are_unknown_to_a_drum_taxonomy(library):
    library.train("drums", DEMO / "taught" / "drum")
    answers = library.classify(DEMO / "taught" / "woodwind", "drums")
    notes = [each for each in answers if each.label is None]
    assert len(notes) >= 0.75 * len(answers)
    assert {(each.confidence, each.error) for each in notes} == {(0, None)}
    assert sum(notes[0].probabilities.values()) == approx(1)
    assert all(each.label for each in library.classify(DEMO / "held_back" / "drum", "drums"))
    library.scan(DEMO / "taught" / "woodwind")
    assert names(library.search("drums:unknown")) == names(notes)


def test_leaves_that_cannot_be_told_apart_give_their_parent(library, tmp_path):
    def hiss(seed):
        return 0.1 * noise(0.2, seed) * np.exp(-clock(0.2) / 0.03)

    for n in range(24):
        library.label("mine", f"hat/{n % 4}", write(tmp_path / f"h{n}.wav", hiss(n)))
        library.label("mine", "kick", write(tmp_path / f"k{n}.wav", kick(n)))
    library.train("mine")
    [answer] = library.classify(write(tmp_path / "new.wav", hiss(99)), "mine")
    assert answer.label == "hat"
    assert answer.confidence == approx(1 - answer.probabilities["kick"])


def test_a_single_class_is_set_against_the_rest(library, samples, tmp_path):
    library.scan(samples)
    library.label("mine", "boom", samples / "drum" / "kick" / "Kick0.wav")
    assert library.train("mine").classes == {"boom": 1}
    assert names(library.search("mine:boom")) == ["Kick0", "Kick1", "Kick2", "Kick3"]
    paths = [write(tmp_path / "a.wav", kick(4)), write(tmp_path / "b.wav", pluck(300))]
    yes, no = library.classify(paths, "mine")
    assert (yes.label, no.label, list(no.probabilities)) == ("boom", None, ["boom"])
    assert no.probabilities["boom"] < 0.5 < yes.confidence
    assert library.explain("mine", paths[0]).decision.runner_up == "(the rest)"


def test_the_sound_between_two_classes_is_suggested(library, tmp_path):
    paths = [write(tmp_path / "s" / f"{n}.wav", pluck(100 * 2 ** (n / 6))) for n in range(17)]
    library.scan(tmp_path / "s")
    library.label("register", "low", paths[:3])
    library.label("register", "high", paths[-3:])
    [suggestion] = library.suggest("register", 1)
    assert 6 <= paths.index(suggestion.path) <= 10


def test_only_unlabelled_sounds_that_can_be_heard_are_suggested(taught, samples):
    assert len(taught.suggest("mine", 99)) == 9
    shutil.rmtree(samples / "drum")
    taught.scan(samples)
    taught.label("mine", "pluck", samples / "pluck" / "Pluck1.wav")
    assert names(taught.suggest("mine")) == ["Pluck2", "Pluck3"]
    assert names(taught.suggest("mine", where="mine:pluck")) == ["Pluck2", "Pluck3"]
    assert taught.suggest("mine", where="nothing") == []
    with pytest.raises(TimbraryError, match="1 to 200"):
        taught.suggest("mine", 201)


def test_a_model_on_descriptors_that_are_not_stored(taught, samples):
    taught.train("mine", method="rbf")
    assert names(taught.search("mine:hat")) == ["Hat0"]
    with pytest.raises(TimbraryError, match="does not store"):
        taught.similar(samples / "pluck" / "Pluck0.wav", taxonomy="mine")


def test_a_search_renews_an_outdated_model(taught, samples):
    taught.scan(samples, max_seconds=10)
    assert len(taught.search("mine:hat")) == 4


@pytest.mark.parametrize("method", METHODS)
def test_any_method_takes_a_single_class(library, samples, method):
    library.scan(samples)
    library.label("mine", "drum/boom", sorted((samples / "drum" / "kick").iterdir())[:3])
    library.train("mine", method=method, descriptors="cuidado")
    found = set(names(library.search("mine:drum")))
    assert {"Kick0", "Kick1", "Kick2"} <= found <= {"Kick0", "Kick1", "Kick2", "Kick3"}
