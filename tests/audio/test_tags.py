import struct

import pytest

from timbrary.audio.read import read_file
from timbrary.audio.tags import LONGEST_TEXT, embedded_text

from signals import chunk, pluck, wave, write_tagged

DATA = chunk(b"data", (pluck() * 32767).astype("<i2").tobytes())
BEXT = chunk(b"bext", "Rusty café hinge".encode().ljust(256, b"\0") + b"\xe9".ljust(346, b"\0"))
INFO = chunk(b"LIST", b"INFO" + chunk(b"ICMT", b"Old door") + chunk(b"ISFT", b"Editor"))
FRAME = b"TIT2" + struct.pack(">IH", 6, 0) + b"\0Creak"
ID3 = chunk(b"id3 ", b"ID3\3\0\0" + struct.pack(">I", len(FRAME)) + FRAME)


def ixml(body, prolog=""):
    return chunk(b"iXML", f"{prolog}<BWFXML>{body}</BWFXML>".encode().ljust(400))


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (wave(DATA), ""),
        (wave(BEXT, DATA, INFO, ID3), "Rusty café hinge; Old door; Creak"),
        (wave(chunk(b"note", b"odd"), DATA, BEXT, size=36), "Rusty café hinge"),
        (wave(chunk(b"bext", b"short!"), chunk(b"iXML", b"\xff<"), DATA, INFO), "Old door"),
        (wave(DATA, chunk(b"LIST", b"INFOINAM\0"), b"\0", ID3), "Creak"),
        (wave(DATA, ixml("<NOTE>Wind</NOTE><!--x--><SPEED>25</SPEED>")), "Wind"),
        (wave(DATA, ixml("<ASWG><fxName>Gust</fxName></ASWG><NOTE>Gust</NOTE>")), "Gust"),
        (wave(DATA, ixml("<ATTR><NAME>MediaComment</NAME><VALUE>Icy</VALUE></ATTR>")), "Icy"),
    ],
    ids=["none", "all", "odd header", "bad bext", "bad list", "note", "aswg", "steinberg"],
)
def test_a_wave_file_s_text_never_costs_its_audio(tmp_path, content, text):
    (path := tmp_path / "a.wav").write_bytes(content)
    assert embedded_text(str(path)) == text
    assert read_file(path).duration == 0.5


def test_text_after_the_data_of_rf64(tmp_path):
    sizes = chunk(b"ds64", struct.pack("<QQQI", 0, len(DATA) - 8, 0, 0))
    content = wave(sizes, chunk(b"data", DATA[8:], 0xFFFFFFFF), INFO)
    (path := tmp_path / "a.wav").write_bytes(b"RF64" + content[4:])
    assert embedded_text(str(path)) == "Old door"


@pytest.mark.parametrize("suffix", ["wav", "aiff", "flac", "ogg", "mp3"])
def test_tags_are_read_by_content(tmp_path, suffix):
    write_tagged(path := tmp_path / f"a.{suffix}", pluck(), title="Old\n  gate", software="Editor")
    assert embedded_text(str(path.rename(tmp_path / "misnamed.m4a"))) == "Old gate"


def test_xml_cannot_read_another_file(tmp_path):
    (secret := tmp_path / "secret").write_text("password")
    prolog = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{secret.as_uri()}">]>'
    (path := tmp_path / "a.wav").write_bytes(wave(DATA, ixml("<NOTE>a&e;</NOTE>", prolog)))
    assert embedded_text(str(path)) == "a"


def test_long_text_is_cut(tmp_path):
    path = write_tagged(tmp_path / "a.flac", pluck(), comment="word " * 9999, title="Gate")
    assert len(embedded_text(path)) == LONGEST_TEXT
