import csv
import os
import shutil
from pathlib import Path, PureWindowsPath

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyarrow import parquet
from pytest import approx

from timbrary import TimbraryError, describe
from timbrary.library.copying import folder_name
from timbrary.sheets import guarded, unguarded

from signals import hat, kick, write, write_tagged


@pytest.fixture
def taught(library, samples):
    library.train("kinds", samples)
    return library


def files(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir())


@pytest.mark.parametrize("link", [False, True])
def test_a_folder_per_class(taught, samples, tmp_path, link):
    out, options = tmp_path / "out", {"taxonomy": "kinds", "link": link}
    planned = taught.export("-hat", out, dry_run=True, **options)
    assert not out.exists()
    assert taught.export("-hat", out, **options) == planned
    assert files(out) == [name for name in files(samples) if "hat" not in name]
    for name in files(out):
        assert (out / name).read_bytes() == (samples / name).read_bytes()
        assert (out / name).is_symlink() == link
    again = taught.export("", out, **options)
    assert (again.exported, again.present, files(out)) == (4, 8, files(samples))


def test_nothing_is_overwritten(library, tmp_path):
    for n, name in enumerate(["a/x.wav", "b/x.wav", "c/X.WAV", "d/x (3).wav"]):
        library.label("mine", "hat", write(tmp_path / "in" / name, hat(n), format="WAV"))
    (out := tmp_path / "out" / "hat").mkdir(parents=True)
    (out / "x.wav").write_text("precious")
    (out / "x (2).wav").symlink_to(tmp_path / "nowhere")
    for exported in (4, 0):
        assert library.export("", out.parent, taxonomy="mine").exported == exported
    assert files(out) == [
        "X (5).WAV",
        "x (2).wav",
        "x (3) (2).wav",
        "x (3).wav",
        "x (4).wav",
        "x.wav",
    ]
    assert (out / "x.wav").read_text() == "precious"
    assert not (tmp_path / "nowhere").exists()


def test_no_class_leads_out_of_the_folder(library, tmp_path):
    for n, label in enumerate(["../../up", "/etc/x", "..\\..\\b", "C:d", "door"]):
        library.label("mine", label, write(tmp_path / "in" / f"{n}.wav", hat(n)))
    (out := tmp_path / "deep" / "out").mkdir(parents=True)
    (out / "door").symlink_to(tmp_path / "deep")
    done = library.export("", out, taxonomy="mine")
    assert files(out) == ["C_d/3.wav", "_._.._b/2.wav", "__/__/up/0.wav", "etc/x/1.wav"]
    assert ("leads out" in done.failures[0].reason, os.listdir(out.parent)) == (True, ["out"])


@settings(max_examples=200)
@given(st.text("./\\: \0\ncon1é€", min_size=1, max_size=200).filter(lambda s: "/" not in s))
def test_a_folder_s_name_is_plain_on_any_system(step):
    name = folder_name(step)
    assert PureWindowsPath(name).parts == Path(name).parts == (name,)
    assert (name[0] != ".", name[-1] not in ". ", len(name.encode()) < 256) == (True,) * 3
    assert not PureWindowsPath(name).is_reserved()


def test_an_offline_sound_is_named_and_the_rest_go_on(taught, samples, tmp_path):
    shutil.rmtree(samples / "pluck")
    taught.scan(samples)
    done = taught.export("", tmp_path / "out", link=True)
    assert (done.exported, [each.reason for each in done.failures]) == (8, ["It is offline."] * 4)


def test_tables(library, tmp_path):
    path = write_tagged(tmp_path / "=1+1 é;.flac", kick(), title="=HYPERLINK(1)")
    library.label("mine", "@all", path)
    for name in ("a.csv", "a.parquet"):
        library.export("", tmp_path / name, taxonomy="mine", descriptors=["duration", "pitch"])
    with open(tmp_path / "a.csv", encoding="utf-8-sig", newline="") as text:
        [row] = csv.DictReader(text)
    assert (row["path"], row["label"], row["description"]) == (path, "'@all", "'=HYPERLINK(1)")
    [row] = parquet.read_table(tmp_path / "a.parquet").to_pylist()
    assert (row["path"], row["label"], row["description"]) == (path, "@all", "=HYPERLINK(1)")
    assert row["duration"] == approx(describe(path)["duration"])


@settings(max_examples=200)
@given(st.text("='+-@ \t\n0./ea", max_size=6))
def test_text_stays_text_and_comes_back(text):
    assert not guarded(text).lstrip().startswith(tuple("=+-@"))
    assert unguarded(guarded(text)) == text


def test_a_playlist(library, tmp_path):
    names = [os.fsdecode(b"#caf\xe9.wav"), "b\nhttp:.wav"]
    library.scan([write(tmp_path / name, kick()) for name in names])
    done = library.export("", tmp_path / "a.M3U")
    lines = os.fsdecode((tmp_path / "a.M3U").read_bytes()).splitlines()
    assert lines == ["#EXTM3U", f"#EXTINF:0,{names[0][:-4]}", str(tmp_path / names[0])]
    assert (done.exported, len(done.failures)) == (1, 1)


@pytest.mark.parametrize("dry_run", [False, True])
@pytest.mark.parametrize("name", ["a.csv", "a.parquet", "a.m3u", "a.wav"])
def test_a_file_that_exists_is_left_alone(taught, tmp_path, name, dry_run):
    (tmp_path / name).write_text("precious")
    with pytest.raises(TimbraryError, match=r"never replaced|is a file"):
        taught.export("", tmp_path / name, dry_run=dry_run)
    assert (tmp_path / name).read_text() == "precious"


def test_a_format_that_is_not_offered_is_not_taken_for_a_folder(taught, tmp_path):
    with pytest.raises(TimbraryError, match="Name a folder, or"):
        taught.export("", tmp_path / "list.xlsx")
