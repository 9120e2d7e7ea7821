"""Install Timbrary as a user would, and try it: `python tests/check_install.py [PYTHON [SOURCE]]`.

SOURCE is anything that pip takes, such as a git URL. By default it is the wheel, built from the
source package. The new environment and all that it writes are outside the checkout.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from browsing import Tab, chromium
from processes import running

ROOT = Path(__file__).parents[1]


def output(*command):
    return subprocess.check_output([*map(str, command)], text=True)


def build_wheel(folder):
    output(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    [wheel] = folder.glob("*.whl")
    return wheel


def try_page(timbrary):
    command = [timbrary, "serve", "--no-open", "--port", 0]
    with running(*command, stderr=None) as server, chromium() as browser:
        tab = Tab(browser.new_page(), server, server.stdout.readline().strip())
        tab.button("Try the demo sounds").click()
        expect(tab.notice).to_contain_text("Scan finished")
        expect(tab.facet("drum")).to_be_visible()
        assert not tab.problems


def check(folder, python=sys.executable, source=None):
    source = source or build_wheel(folder / "dist")
    os.chdir(folder)
    os.environ["TIMBRARY_LIBRARY"] = str(folder / "library.db")
    os.environ.pop("PYTHONPATH", None)
    output(python, "-m", "venv", "environment")
    programs = folder / "environment" / ("Scripts" if os.name == "nt" else "bin")
    output(programs / "pip", "install", "--quiet", source)
    assert list(folder.glob("environment/**/site-packages/timbrary/py.typed"))
    demo = json.loads(output(programs / "timbrary", "demo", "--json"))
    right = sum(each["label"] == demo["truth"][each["path"]] for each in demo["classifications"])
    assert right >= 0.8 * len(demo["truth"])
    try_page(programs / "timbrary")
    versions = [output(programs / name, "--version").strip() for name in ("timbrary", "python")]
    print(
        *versions, f"{right} of {len(demo['truth'])} right in the demo", "the page works", sep="; "
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(scratch).resolve(), *sys.argv[1:])
        os.chdir(ROOT)
