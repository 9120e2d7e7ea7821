"""Time the sample browser: `python benchmarks/browser.py CORPORA WORK [SIZE]`.

The library is that of scale.py, 100,000 sounds by default, and is copied first. Each figure is
taken inside the page, from the key's own event. The whole is then repeated while a scan adds a
folder of new sounds. This needs Chromium, which shares the processor with the server.
"""

import random
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

import scale
from workload import workload

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from browsing import chromium, serving

TYPED = ["kick dark", "vinyl -808", "room snare", "tape sounds:drum"]
FILES_SCANNED = 60_000


def report(title, milliseconds):
    ordered = sorted(milliseconds)
    median, most = statistics.median(ordered), ordered[round(0.95 * (len(ordered) - 1))]
    print(f"{title}: {median:.0f} ms; 95% within {most:.0f} ms; {len(ordered)} times", flush=True)


def press(page, key, probe, rest):
    """`probe` names one of those in probes.js."""
    page.evaluate(f"void (window.timing = probes.{probe}())")
    page.keyboard.press(key)
    milliseconds = page.evaluate("timing")
    page.wait_for_timeout(rest)
    return milliseconds


def type_queries(page):
    for query in TYPED:
        page.fill("#query", "")
        page.wait_for_timeout(300)
        for key in query:
            yield press(page, key, "results", 120)
    page.fill("#query", "")
    page.keyboard.press("Enter")
    page.wait_for_timeout(300)


def find_similar(page):
    for _ in range(10):
        page.keyboard.press("PageDown")
        page.wait_for_timeout(300)
        yield press(page, "s", "results", 200)
        page.go_back()
        page.wait_for_timeout(300)


def label(page):
    page.get_by_label("Taxonomy", exact=True).select_option("mine")
    page.wait_for_timeout(1500)
    page.focus("#list")
    for _ in range(10):
        page.keyboard.press("PageDown")
        page.wait_for_timeout(300)
        while page.locator(".row.current .labelled").count():
            page.keyboard.press("ArrowDown")
            page.wait_for_timeout(100)
        yield press(page, random.choice("12"), "predictions", 300)


def explore_map(page):
    print(f"opening the map: {press(page, ']', 'map', 500):.0f} ms")
    report("a frame of the map, zooming", page.evaluate("probes.zoom()"))
    hovers = []
    for _ in range(10):
        page.keyboard.press(random.choice(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"]))
        page.wait_for_timeout(800)
        box = page.locator("#map-marks .current").bounding_box()
        page.evaluate("void (window.timing = probes.hover())")
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        hovers.append(page.evaluate("timing"))
        page.mouse.move(0, 0)
    report("hover to sound", hovers)
    page.keyboard.press("[")


def measure(browser, address):
    page, paints = None, []
    for _ in range(5):
        if page:
            page.close()
        page = browser.new_page(viewport={"width": 1440, "height": 900})  # with an empty cache
        page.add_init_script(path=Path(__file__).with_name("probes.js"))
        page.goto(address)
        paints.append(page.evaluate("probes.firstRows"))
    report("first rows painted", paints)
    page.wait_for_timeout(1500)
    report("keystroke to results", list(type_queries(page)))
    report("arrow to sound", [press(page, "ArrowDown", "sound", 250) for _ in range(40)])
    report("page down to sound", [press(page, "PageDown", "sound", 250) for _ in range(20)])
    report("S to similar sounds", list(find_similar(page)))
    explore_map(page)
    report("label to updated predictions", list(label(page)))
    return page


def main(corpora, work, size=100_000):
    folder = scale.prepared(corpora, work, int(size))
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        scale.write_excerpts(
            workload(corpora, scratch, seed=1)[0], Path(scratch, "new"), FILES_SCANNED
        )
        shutil.copy(folder / "library.db", scratch)
        started = time.perf_counter()
        with serving(Path(scratch, "library.db")) as (_, address):
            print(f"serve prints its address after {time.perf_counter() - started:.2f} s")
            page = measure(browser, address)
            page.get_by_role("button", name="Add a folder").click()
            page.get_by_role("textbox", name="Folder").fill(str(Path(scratch, "new")))
            page.keyboard.press("Enter")
            page.get_by_text("Analysed").wait_for()
            page.close()
            print("\nduring a scan")
            print(measure(browser, address).locator("footer .scan span").inner_text())


if __name__ == "__main__":
    main(*sys.argv[1:])
