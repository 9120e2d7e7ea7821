import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile
from pytest import approx

# The scripts of training/ import their neighbours by bare name.
sys.path.insert(0, str(Path(__file__).parents[2] / "training"))

from sources import SOURCES, Recording, Source, banks, clips, distinct, samples
from sources.corpora import from_corpora
from sources.downloads import download
from sources.drumsynth import label_of
from sources.midi import Note, midi_file
from sources.names import FOLDERS, Folder
from sources.records import spread
from sources.takes import SLOT, take

RATE = clips.RATE


def tone(hertz, seconds):
    return 0.1 * np.cos(2 * np.pi * hertz * np.arange(round(seconds * RATE)) / RATE)


def test_spread_takes_one_item_from_each_stretch():
    assert [item // 10 for item in spread(range(100), 10)] == list(range(10))
    assert spread("abc", 5) == ["a", "b", "c"]


def test_a_clip_starts_at_the_onset_and_lasts_four_seconds(tmp_path):
    assert clips.write(tmp_path / "a.flac", np.r_[np.zeros(RATE), tone(440, 6)], RATE)
    signal, rate = clips.read(tmp_path / "a.flac")
    assert len(signal) == 4 * rate
    assert np.flatnonzero(signal)[0] / rate == approx(0.005, abs=1e-4)


def test_a_take_is_cut_into_its_sounding_slots(tmp_path):
    def play(score, wav):
        parts = tone(200, 1), np.zeros(round((2 * SLOT - 1) * RATE)), tone(500, 2)
        soundfile.write(wav, np.concatenate(parts), RATE)

    found = take(b"score", ["low", "silent", "high"], play, tmp_path)
    assert [path.name for path in found] == ["000_low.flac", "002_high.flac"]
    assert [soundfile.info(path).duration for path in found] == approx([1, 2], abs=0.01)


def test_a_midi_note_fills_one_slot():
    # 400 ticks held, 400 of release and 40 of silence make 4.2 s.
    track = "00c028 00904564 8310804500 8310b07800 28b07b00 00ff2f00"
    assert midi_file([Note(40, 69, 100, 2.0)])[22:] == bytes.fromhex(track)


def test_notes_cover_the_playing_range():
    notes = banks.choose(banks.Bank("", "", "", banks.EVERY), "strings/violin")
    assert [(note.program, note.key) for note in notes] == [(40, key) for key in range(55, 97)]


def test_file_names_give_labels(tmp_path):
    for name in "kick.wav", "kick.txt", "snare.wav":
        (tmp_path / name).touch()
    folder = Folder("kit", "kit", 5, {"drum/kick": "/kick"})
    assert list(samples.choose(folder, tmp_path)) == [("drum/kick", tmp_path / "kick.wav")]
    with pytest.raises(LookupError, match="/tom"):
        list(samples.choose(folder._replace(patterns={"drum/tom": "/tom"}), tmp_path))


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("TR606_Hat_O", "drum/hihat_open"),
        ("TR606_Hat_C", "drum/hihat_closed"),
        ("it's_like_that_snare", "drum/snare"),
        ("snare&hat", ""),
        ("tomita_clip", ""),
    ],
)
def test_patch_names_give_labels(name, label):
    assert label_of(name) == label


def test_corpora_give_plain_notes_and_keep_their_folds(tmp_path):
    (tmp_path / "drums.csv").write_text("path,label,fold\nhydrogen/Millo2/k.ogg,kick,Millo\n")
    (tmp_path / "manifest.csv").write_text(
        "path,source,instrument,articulation,pitch_midi,group\n"
        "bowed.mp3,philharmonia,viola,arco-normal,60,\n"
        "phrase.mp3,philharmonia,viola,phrase:arco-normal,60,\n"
        "plucked.mp3,philharmonia,viola,pizz-normal,60,\n"
        "low.ogg,iowa,bass_clarinet,,,\n"
    )
    assert {(r.path.name, r.label, r.library) for r in from_corpora(tmp_path)} == {
        ("k.ogg", "drum/kick", "Millo"),
        ("bowed.mp3", "strings/viola", "philharmonia"),
        ("plucked.mp3", "plucked", "philharmonia"),
    }


def test_identical_files_count_once(tmp_path):
    recordings = [Recording(tmp_path / name, "noise", name, name) for name in "abc"]
    for recording, content in zip(recordings, "xxy", strict=True):
        recording.path.write_text(content)
    assert [recording.library for recording in distinct(recordings)] == ["a", "c"]


def test_a_repository_is_downloaded_at_its_pinned_commit(tmp_path, monkeypatch):
    def git(*words):
        command = ["git", "-c", "user.name=a", "-c", "user.email=a@example.org", *words]
        return subprocess.check_output(command, cwd=tmp_path, text=True).strip()

    git("init", "--quiet")
    for content in "pinned", "later":
        (tmp_path / "file").write_text(content)
        git("add", "file")
        git("commit", "-m", content)
    source = Source("kit", "", "", str(tmp_path), git("rev-parse", "HEAD~"))
    monkeypatch.setitem(SOURCES, "kit", source)
    assert (download("kit", tmp_path / "work") / "file").read_text() == "pinned"


def test_every_download_is_credited():
    assert {entry.source for entry in [*FOLDERS, *banks.BANKS]} <= SOURCES.keys()
