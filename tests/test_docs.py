import re
import subprocess
import sys
from pathlib import Path

import typer

from timbrary.cli.app import app

from signals import hat, pluck, write

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_reference_is_up_to_date():
    command = [sys.executable, "-X", "utf8", ROOT / "docs" / "make_reference.py"]
    assert subprocess.check_output(command, encoding="utf-8") == page("descriptors.md")


def test_every_command_is_documented():
    documented = re.findall(r"^\| `(\w+)", page("commands.md"), re.MULTILINE)
    commands = typer.main.get_command(app).commands
    assert sorted(documented) == sorted([*commands, *commands["taxonomy"].commands])


def test_the_python_examples_run(samples, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "cello.flac", pluck(98))
    write(tmp_path / "snare.wav", hat(9))
    exec("\n".join(re.findall(r"```python\n(.*?)```", page("python.md"), re.DOTALL)), {})
    assert capsys.readouterr().out.endswith("4 of 13\n[1. 1.]\n['hat']\n")
