"""A real server, and a real browser on its page. The benchmarks use these too."""

import os
import shutil
from contextlib import contextmanager

from processes import TIMBRARY, running

_QUIET = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-quic", "--no-first-run", "--mute-audio"),
]


def find_browser():
    names = (os.environ.get("TIMBRARY_TEST_BROWSER"), "chromium", "chromium-browser")
    return next(filter(None, map(shutil.which, filter(None, names))), None)


@contextmanager
def chromium(*flags):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_browser(), args=[*_QUIET, *flags])


@contextmanager
def serving(library, *options, **settings):
    """Yields the address that `timbrary serve` prints."""
    command = [*TIMBRARY, "serve", "--no-open", "--port", 0, "--library", library, *options]
    with running(*command, **{"stderr": None} | settings) as server:
        yield server.stdout.readline().strip()
