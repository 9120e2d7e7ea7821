import glob
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import typer
from typer.testing import CliRunner

from timbrary.cli.app import app
from timbrary.library.demo import DEMO_SOUNDS

from signals import hat, kick, pluck, write

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These wait for a browser, or need a cluster, the corpora or a shell. Other tests cover them.
_ELSEWHERE = re.compile(r"timbrary serve|--scheduler|\$CORPORA|--install-completion")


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


def commands_on(path):
    lines = re.findall(r"^    (timbrary .*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return [line for line in lines if not _ELSEWHERE.search(line)]


@pytest.fixture
def home(tmp_path, monkeypatch):
    """The files that the examples speak of."""
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    drums, rows = DEMO_SOUNDS / "taught" / "drum", ["path,family,label"]
    for label, folder in (("kick", "Kicks"), ("snare", "Snares"), ("cymbal", "Drums/Dusty")):
        copied = shutil.copytree(drums / label, Path("Samples", folder))
        family = "metal" if label == "cymbal" else "skin"
        rows += [f"{path},{family},{label}" for path in copied.iterdir()]
    Path("drums.csv").write_text("\n".join(rows))
    write(Path("Samples", "Beat.wav"), np.tile(np.r_[kick(), hat()], 4))
    for n, name in enumerate(["snare", "snare1", "snare2", "new/thud"]):
        write(Path(f"{name}.wav"), hat(n))
    write(Path("cello.flac"), pluck(98))


@pytest.mark.parametrize("path", list(filter(commands_on, PAGES)), ids=lambda path: path.name)
def test_the_commands_on_a_page_run_in_order(home, library, path):
    if path.name not in ("README.md", "start.md"):  # those two start from nothing
        library.scan("Samples")
        library.label("mine", "dusty", "Samples/Drums/Dusty")
        library.label("mine", "pad", "cello.flac")
        library.train("mine")
    for line in commands_on(path):
        words = map(os.path.expanduser, shlex.split(line, comments=True)[1:])
        arguments = [each for word in words for each in glob.glob(word) or [word]]
        done = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert done.exit_code == 0, f"{line}\n{done.output}"


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        target = path.parent / name if name else path
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert anchor in slugs, f"{name}#{anchor}"
