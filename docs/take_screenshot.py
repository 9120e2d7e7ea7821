"""Photograph the browser: `python docs/take_screenshot.py CORPORA docs/browser.png`."""

import csv
import random
import sys
import tempfile
from pathlib import Path

from timbrary import Library

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from browsing import Tab, chromium, serving

CLASSES = ["kick", "snare", "clap", "rim", "tom", "hihat_closed", "hihat_open", "crash", "ride"]
FOLDERS = ["hydrogen", "sonicpi", "iowa", "karoryfer", "nsynth", "esc10"]


def teach(library, corpora):
    with (corpora / "drums.csv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table))
    library.scan(*(corpora / name for name in FOLDERS))
    library.taxonomy("drums").add(CLASSES)
    for name in CLASSES:
        paths = [corpora / row["path"] for row in rows if row["label"] == name]
        library.label("drums", name, random.Random(0).sample(paths, 12))
    library.train("drums")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        teach(library := Library(Path(folder, "library.db")), Path(sys.argv[1]))
        with serving(library.path) as (server, address):
            page = browser.new_page(viewport={"width": 1360, "height": 800}, color_scheme="dark")
            tab = Tab(page, server, f"{address}#taxonomy=drums&query=hydrogen+is:short&sort=name")
            tab.names.nth(6).click()
            page.get_by_label("Spectrogram").wait_for()
            page.mouse.move(0, 0)
            page.wait_for_timeout(1500)
            page.screenshot(path=sys.argv[2])
