import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pytest
from pytest import approx

from timbrary import AudioError, describe
from timbrary.learn.methods import METHODS

from signals import hat, kick, pluck, write


@pytest.mark.parametrize(
    ("method", "usual"),
    list(zip(METHODS, ["timbre", *["cuidado"] * 3, "park", "park", "timbre"], strict=True)),
)
def test_each_method_trains_classifies_and_explains(library, samples, tmp_path, method, usual):
    write(samples / "lone" / "a.wav", np.sin(np.arange(40000) / 3))
    assert library.train("kinds", samples, method=method).descriptors == usual
    sounds = {"drum/hat": hat(9), "drum/kick": kick(2.5), "pluck": pluck(260)}
    sounds["lone"] = np.sin(np.arange(39000) / 3)
    paths = [write(tmp_path / f"{n}.wav", sound) for n, sound in enumerate(sounds.values())]
    assert [answer.label for answer in library.classify(paths, "kinds")] == list(sounds)
    decision = library.explain("kinds", paths[0]).decision
    assert (decision.label, decision.your_label) == ("drum/hat", None)
    assert decision.reasons[0].evidence > 0


def test_an_explanation_is_in_physical_units(library, samples, tmp_path):
    low, high = (
        [write(tmp_path / f"{hertz}.wav", pluck(hertz)) for hertz in pitches]
        for pitches in ((100, 110, 120), (800, 880, 900))
    )
    library.label("register", "low", low)
    library.label("register", "high", high)
    library.train("register", descriptors=["duration", "pitch"])
    explanation = library.explain("register", write(tmp_path / "new.wav", pluck(700)))
    best, [reason] = explanation.separators[0], explanation.decision.reasons
    assert (best.name, best.unit) == (reason.name, reason.unit) == ("pitch", "Hz")
    assert best.typical == approx({"low": 110, "high": 880}, rel=0.01)
    assert (explanation.decision.runner_up, reason.value) == ("low", approx(700, rel=0.01))

    library.train("register")  # on "timbre", whose own values are scaled
    for each in library.explain("register").separators:
        median = np.median([describe(path)[each.name] for path in low])
        assert each.typical["low"] == approx(median, rel=1e-5)
    with pytest.raises(AudioError, match="no such file"):
        library.explain("register", tmp_path / "gone.wav")


def test_an_outdated_model_is_trained_again_by_its_own_method(library, samples):
    library.train("kinds", samples, method="ebf", descriptors=["pitch", "duration"])
    with closing(sqlite3.connect(library.path)) as db, db:
        db.execute("UPDATE taxonomies SET analysis = 0, model = x'00'")
    explanation = library.explain("kinds")
    assert explanation.method == "ebf"
    assert {each.name for each in explanation.separators} <= {"pitch", "duration"}


def test_the_set_park_needs_the_very_audio_that_was_labelled(library, samples):
    plucks = samples / "pluck"
    shutil.copy(plucks / "Pluck0.wav", plucks / "Twin.wav")
    library.train("kinds", samples)
    (plucks / "Pluck0.wav").unlink()  # its twin will do
    (plucks / "Pluck1.wav").unlink()
    write(plucks / "Pluck2.wav", hat(7))
    training = library.train("kinds", method="rbf")
    assert training.classes["pluck"] == 2
    assert sorted(each.reason for each in training.failures) == [
        "It has changed since it was labelled. The set park needs its audio.",
        "There is no such file. The set park needs its audio.",
    ]
