"""A real server, and a real browser on its page. The benchmarks use these too."""

import os
import shutil
from contextlib import contextmanager

import numpy as np
from playwright.sync_api import expect, sync_playwright

from processes import TIMBRARY, running, wait_for

expect.set_options(timeout=30_000)
_QUIET = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-quic", "--no-first-run", "--mute-audio"),
]


def find_browser():
    names = (os.environ.get("TIMBRARY_TEST_BROWSER"), "chromium", "chromium-browser")
    return next(filter(None, map(shutil.which, filter(None, names))), None)


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_browser(), args=[*_QUIET, *flags])


@contextmanager
def serving(library, *options, **settings):
    """Yields the process, and the address that `timbrary serve` prints."""
    command = [*TIMBRARY, "serve", "--no-open", "--port", 0, "--library", library, *options]
    with running(*command, **{"stderr": None} | settings) as server:
        yield server, server.stdout.readline().strip()


class Tab:
    """The page, as a person uses it."""

    def __init__(self, page, server, address):
        self.page, self.server, self.problems = page, server, []
        self.names, self.current = page.locator("#rows .file"), page.locator("#rows .current")
        self.notice, self.dialog = page.locator("#notice"), page.get_by_role("dialog").last
        origin = address.split("/?")[0]

        def note(is_wrong, text):
            self.problems += [text] * is_wrong

        page.on("console", lambda message: note(message.type == "error", message.text))
        page.on("pageerror", lambda error: note(True, error.stack))
        page.on("request", lambda request: note(not request.url.startswith(origin), request.url))
        page.goto(address)

    def forgive(self, text):
        """Chromium logs a refused request as an error, even one that the page expects."""
        assert any(text in problem for problem in self.problems)
        self.problems[:] = [problem for problem in self.problems if text not in problem]

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=isinstance(name, str))

    def facet(self, name):
        return self.page.locator("#sidebar .facet").filter(
            has=self.page.get_by_text(name, exact=True)
        )

    def row(self, name):
        return self.page.locator("#rows .row").filter(has=self.page.get_by_text(name, exact=True))

    def search(self, query):
        self.page.get_by_role("searchbox").fill(query)

    def submit(self, **fields):
        for name, text in fields.items():
            self.dialog.locator(f"[name={name}]").fill(str(text))
        self.press("Enter")
        expect(self.page.get_by_role("dialog")).to_have_count(0)

    def expect_total(self, text):
        expect(self.page.locator("#total")).to_have_text(text)

    def hear(self, act, seconds=0.1):
        """The start of the next sound, at 48 kHz."""
        before, frames = self.page.evaluate("played.length"), round(48000 * seconds)
        act()
        samples = f"(played[{before}]?.pieces ?? []).flatMap((piece) => [...piece])"
        wait_for(lambda: self.page.evaluate(f"{samples}.length") >= frames, 30)
        return np.array(self.page.evaluate(f"{samples}.slice(0, {frames})"))
