import os
import threading
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from timbrary.web.services import Services
from timbrary.web.serving import listen, make_server

from browsing import Tab, chromium, find_browser, serving
from signals import hat, write

EAVESDROPPER = Path(__file__).with_name("eavesdropper.js")


@pytest.fixture
def scanned(library, samples):
    library.n_jobs = None
    library.scan(samples)
    return library


@pytest.fixture
def services(scanned):
    return Services(scanned)


@pytest.fixture
def client(services):
    """Of a real server, which runs in this process."""
    server, headers = make_server(services, "secret"), {"Authorization": "Bearer secret"}
    with listen(0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/api/"
        with httpx.Client(base_url=address, headers=headers, trust_env=False, timeout=60) as client:
            yield client
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="package")
def browser(tmp_path_factory):
    if not find_browser():
        lack = "no Chromium on PATH, so the page is not tested"
        pytest.fail(lack) if os.environ.get("CI") else pytest.skip(lack)
    heard = write(tmp_path_factory.mktemp("microphone") / "hat.wav", hat(7))
    microphone = [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-audio-capture={heard}%noloop",
    ]
    with chromium(*microphone) as browser:
        yield browser


@pytest.fixture
def open_tab(browser, library):
    """Starts `timbrary serve` and opens its address. Any error in the console fails the test."""
    with ExitStack() as stack:
        tabs = []

        def open_tab(**options):
            server, address = stack.enter_context(serving(library.path))
            permissions = ["microphone", "clipboard-read", "clipboard-write"]
            options = {"viewport": {"width": 1024, "height": 700}} | options
            context = stack.enter_context(browser.new_context(permissions=permissions, **options))
            context.add_init_script(path=EAVESDROPPER)
            tabs.append(Tab(context.new_page(), server, address))
            return tabs[-1]

        yield open_tab
        assert [problem for tab in tabs for problem in tab.problems] == []


@pytest.fixture
def tab(scanned, open_tab):
    tab = open_tab()
    tab.expect_total("12 sounds")
    return tab
