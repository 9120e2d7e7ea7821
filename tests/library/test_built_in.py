"""The built-in taxonomy. How often it is right is measured by training/sounds.py."""

from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import timbrary
from timbrary import TimbraryError

from signals import RATE, hat, kick, noise, write

DATA = Path(timbrary.__file__).parent / "data"
DRUMS = "kick snare tom hihat_closed hihat_open crash ride clap rim cowbell"
ORCHESTRA = {
    "strings": "violin viola cello double_bass",
    "woodwind": "flute oboe clarinet bassoon saxophone",
    "brass": "horn trumpet trombone tuba",
}


def test_it_is_small_and_has_the_promised_classes(library, tmp_path):
    assert (DATA / "sounds.npz").stat().st_size <= 5_000_000
    [answer] = library.classify(write(tmp_path / "a.wav", kick()))
    for family, leaves in (ORCHESTRA | {"drum": DRUMS}).items():
        assert {f"{family}/{leaf}" for leaf in leaves.split()} <= set(answer.probabilities)
    assert sum(answer.probabilities.values()) == approx(1)
    assert not library.path.exists()


def test_it_knows_synthetic_sounds(library, tmp_path):
    sounds = {"drum/kick": kick(), "noise": noise(2) / 9}
    sounds["drum/loop"] = np.tile(np.r_[kick(), 3 * hat(), np.zeros(RATE // 10)], 6)
    paths = [write(tmp_path / f"{n}.wav", sound) for n, sound in enumerate(sounds.values())]
    assert [answer.label for answer in library.classify(paths)] == list(sounds)


@pytest.mark.parametrize(("hertz", "seconds"), [(41, 1.5), (49, 2.5), (55, 1)])
def test_a_pure_sub_kick_is_not_unknown(library, tmp_path, hertz, seconds):
    times = np.arange(int(seconds * RATE)) / RATE
    phases = 2 * np.pi * np.cumsum(hertz * (1 + 2 * np.exp(-times / 0.02))) / RATE
    path = write(tmp_path / "a.wav", 0.9 * np.sin(phases) * np.exp(-7 * times / seconds))
    assert library.classify(path)[0].label == "drum/kick"


def test_a_test_sweep_is_unknown(library, tmp_path):
    phases = 2 * np.pi * np.cumsum(np.geomspace(100, 8000, 2 * RATE)) / RATE
    assert library.classify(write(tmp_path / "a.wav", 0.5 * np.sin(phases)))[0].label is None


@pytest.mark.parametrize("name", ["brass/trumpet", "woodwind/flute", "strings/cello", "keys/piano"])
def test_the_model_still_fits_the_analysis(library, name):
    """It has learned from this soundfont, so a miss means that descriptors have changed."""
    assert {answer.label for answer in library.classify(DATA / "demo" / "taught" / name)} == {name}


def test_a_scan_gives_what_classify_gives(library, samples):
    write(samples / "beat.wav", np.tile(kick(), 8))
    answers = {answer.path: answer for answer in library.classify(samples)}
    library.scan(samples)
    matches = library.search()
    assert len(matches) == 13
    for match in matches:
        answer = answers[match.path]
        assert match.confidence == approx(answer.confidence, abs=1e-4)
        for field in ("label", "kind", "note", "character"):
            assert getattr(match, field) == getattr(answer, field)
    assert [match.kind for match in library.search("beat")] == ["loop"]
    assert [match.note for match in library.search("pluck")] == ["G3", "B3", "C#4", "D#4"]


def test_a_person_can_correct_it_but_not_train_it(library, samples):
    library.scan(samples)
    path = samples / "drum" / "kick" / "Kick0.wav"
    assert library.unlabel("sounds", path) == 0
    library.label("Sounds", "drum/tom", path)
    assert library.classify(path)[0].label == "drum/tom"
    assert [match.path for match in library.search("sounds:tom kick")] == [str(path)]
    assert len(library.search("sounds:kick")) == 3
    with pytest.raises(TimbraryError, match="built in"):
        library.train("SOUNDS", samples)
    assert library.status().taxonomies[0].classes == {"drum/tom": 1}


def test_it_explains_itself(library, tmp_path):
    decision = library.explain("sounds", write(tmp_path / "a.wav", kick())).decision
    assert decision.label == "drum/kick"
    assert decision.reasons[0].evidence > 0
