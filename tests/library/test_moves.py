import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from timbrary import Library
from timbrary.library import reading

from signals import pluck, write, write_tagged


@pytest.fixture
def taught(samples, monkeypatch):
    """A library in which any further analysis fails the test."""
    library = Library(n_jobs=None)
    library.scan(samples)
    library.train("kinds", samples)
    monkeypatch.setattr(reading, "describe_file", lambda path, *_: pytest.fail(f"analysed {path}"))
    return library


def paths(library, query=""):
    return sorted(match.path for match in library.search(query))


def on_disk(folder):
    return sorted(map(str, folder.rglob("*.wav")))


def test_a_renamed_folder_is_not_even_read(taught, samples, monkeypatch):
    monkeypatch.setattr(reading, "read_file", lambda path, *_: pytest.fail(f"read {path}"))
    moved = samples.rename(samples.with_name("Vault"))
    report = taught.scan(moved)
    assert (report.unchanged, report.moved, report.removed) == (12, 12, 0)
    assert paths(taught, "vault") == paths(taught) == on_disk(moved)
    assert paths(taught, "kinds:kick") == on_disk(moved / "drum" / "kick")
    assert (taught.status().offline, taught.status().folders) == (0, [str(moved)])


def test_twins_and_bad_files_move_with_their_folder(library, samples):
    shutil.copy(samples / "pluck" / "Pluck0.wav", samples / "twin.wav")
    (samples / "pluck" / "bad.wav").touch()
    library.scan(samples)
    moved = samples.rename(samples.with_name("Vault"))
    assert library.scan(moved).moved == 13
    assert (library.status().failed, library.status().folders) == (1, [str(moved)])


def test_a_folder_that_was_first_missed_and_then_found(taught, samples):
    moved = samples.rename(samples.with_name("Vault"))
    assert taught.scan().offline == 12
    assert taught.scan(moved).moved == 12
    assert paths(taught, "-is:offline") == paths(taught) == on_disk(moved)


def test_renamed_and_swapped_files_keep_their_own_labels(taught, samples):
    kick, hat = samples / "drum" / "kick" / "Kick0.wav", samples / "drum" / "hat" / "Hat0.wav"
    low, high = samples / "pluck" / "Pluck0.wav", samples / "pluck" / "Pluck1.wav"
    taught.label("register", "low", low)
    kick.rename(samples / "Thud.wav")
    hat.rename(hat.with_name("Tick.wav"))
    spare = low.rename(samples / "spare")
    high.rename(low)
    spare.rename(high)
    report = taught.scan(samples)
    assert (report.unchanged, report.moved, report.removed) == (12, 2, 0)
    assert paths(taught) == on_disk(samples)
    assert paths(taught, "register:low") == [str(high)]
    assert [len(taught.search(q)) for q in ("thud kinds:kick", "tick kinds:hat")] == [1, 1]


@pytest.mark.parametrize("copy", [shutil.copy, shutil.copy2])
def test_a_move_by_copying_and_deleting(taught, samples, copy):
    shutil.copytree(samples / "drum", samples / "kit", copy_function=copy)
    shutil.rmtree(samples / "drum")
    assert taught.scan(samples).moved == 8
    assert paths(taught) == on_disk(samples)


@pytest.mark.parametrize("leaves_mount_point", [False, True])
def test_a_copy_does_not_replace_the_files_of_an_unplugged_drive(
    taught, samples, leaves_mount_point
):
    copy = shutil.copytree(samples, samples.with_name("Copy"))
    samples.rename(samples.with_name("away"))
    if leaves_mount_point:
        samples.mkdir()
    else:
        with closing(sqlite3.connect(taught.path)) as db, db:
            db.execute("UPDATE files SET device = device + 1")
    report = taught.scan(samples, copy)
    assert (report.unchanged, report.moved, report.offline) == (12, 0, 12)


def test_a_copy_is_not_a_move(library, samples):
    library.scan(samples)
    assert library.scan(shutil.copytree(samples, samples.with_name("Copy"))).moved == 0
    assert library.status().sounds == 24


def test_another_sound_of_the_same_name_size_and_date_is_not_a_move(library, tmp_path):
    for folder, pitch in (("old", 220), ("new", 440)):
        shutil.rmtree(tmp_path / "packs", ignore_errors=True)  # so the inode may be used again
        os.utime(write(tmp_path / "packs" / folder / "C3.wav", pluck(pitch)), (1e9, 1e9))
        assert library.scan(tmp_path / "packs").analysed == 1
    assert paths(library, "pitch:A4") == on_disk(tmp_path / "packs")


@pytest.mark.parametrize("suffix", ["wav", "aiff", "flac", "ogg", "mp3"])
def test_edited_tags_keep_the_labels(library, tmp_path, suffix):
    path = write_tagged(tmp_path / f"a.{suffix}", pluck(), title="Gate")
    library.label("mine", "dusty", path)
    write_tagged(path, pluck(), title="A much rustier hinge", comment="Edited")
    library.scan(tmp_path)
    assert (paths(library, "mine:dusty hinge"), paths(library, '"gate"')) == ([path], [])
