"""What a shell and its terminal ask of the command."""

import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from processes import TIMBRARY
from signals import kick, write


def test_the_version(run):
    assert run("--version").stdout == f"timbrary {version('timbrary')}\n"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("si", ["similar"]),
        ("taxonomy re", ["rename", "remove"]),
        ("train k", ["kinds"]),
        ("classify a.wav --taxonomy ", ["kinds", "sounds"]),
        ("evaluate a.csv --method gaussian-", ["gaussian-da", "gaussian-mi"]),
        ("describe --set c", ["cuidado"]),
        ("similar a.wav --by e", ["envelope"]),
    ],
)
def test_completion(run, library, monkeypatch, typed, offered):
    library.taxonomy("kinds").add("kick")
    monkeypatch.setenv("_TIMBRARY_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"timbrary {typed}")
    monkeypatch.setenv("COMP_CWORD", str(typed.count(" ") + 1))
    assert run().stdout.split() == offered


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_console_that_lacks_some_characters(tmp_path, encoding):
    path, environment = write(tmp_path / "キック.wav", kick()), {"PYTHONIOENCODING": encoding}
    for arguments in (["--help"], ["descriptors"], ["nonsense"], ["classify", path]):
        done = subprocess.run(
            [*TIMBRARY, *arguments], env=os.environ | environment, capture_output=True
        )
        assert done.returncode == 2 * (arguments == ["nonsense"]), done.stderr
    assert rb"\u30ad\u30c3\u30af.wav" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "spared"),
    [
        (["--help"], ["numpy", "sqlite3"]),
        (["search", "kick kinds:drum"], ["soundfile", "timbrary.learn.judge", "rich"]),
    ],
)
def test_a_quick_command_imports_little(library, samples, arguments, spared):
    library.train("kinds", samples)
    library.search("kick kinds:drum")
    command = [sys.executable, "-X", "importtime", *TIMBRARY[1:], *arguments]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.split("|")[-1].strip() for line in report.splitlines()}
    assert "typer" in imported
    assert not imported & set(spared)
