import os

import pytest

from timbrary import TimbraryError
from timbrary.audio.files import is_within, sound_files


def touch(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()
    return [str(root / name) for name in names]


def test_only_visible_sounds_are_found(tmp_path):
    wanted = touch(tmp_path, "A.WAV", "b.aif", "pack/c.m4a", "pack/deep/d.flac")
    touch(tmp_path, "._A.WAV", "__MACOSX/e.wav", ".Trash/f.wav", "b.aif.asd", "readme.txt")
    assert sound_files(tmp_path) == wanted


def test_links_to_folders_are_followed_once(tmp_path):
    wanted = touch(tmp_path, "root/pack/a.wav", "elsewhere/b.wav")
    touch(tmp_path, "above.wav")
    for name, target in (
        ("again", "pack"),
        ("out", "../elsewhere"),
        ("up", ".."),
        ("pack/loop", ".."),
    ):
        (tmp_path / "root" / name).symlink_to(target)
    assert sound_files(tmp_path / "root") == wanted


def test_a_file_has_one_name_however_it_is_reached(tmp_path, monkeypatch):
    wanted = touch(tmp_path, "pack/a.wav")
    (tmp_path / "link").symlink_to("pack")
    monkeypatch.chdir(tmp_path)
    assert sound_files(["pack/a.wav", "link/a.wav", "./link/../pack"]) == wanted


def test_no_sounds(tmp_path):
    with pytest.raises(TimbraryError, match="no sound files"):
        sound_files(tmp_path)


def test_a_folder_is_not_within_its_prefix():
    assert is_within(os.path.join("pack", "a"), "pack")
    assert not is_within("pack2", "pack")
