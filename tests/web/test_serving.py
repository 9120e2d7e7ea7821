import json
import signal
import socket
import subprocess

import httpx
import pytest

from timbrary import TimbraryError

from browsing import serving
from processes import TIMBRARY, running, spy, wait_for
from signals import hat, write


def test_it_opens_its_address_and_stops_quietly(tmp_path, monkeypatch):
    opened = spy(tmp_path / "browser")
    monkeypatch.setenv("BROWSER", str(tmp_path / "browser"))
    with running(*TIMBRARY, "serve", "--port", 0, "--json") as server:
        address = json.loads(server.stdout.readline())["address"]
        assert address.startswith("http://127.0.0.1:")
        assert httpx.get(address, trust_env=False).status_code == 200
        assert wait_for(opened.read_text) == address
        server.send_signal(signal.SIGINT)
        assert server.communicate(timeout=30) == (
            "",
            "Timbrary is running there. Press Ctrl-C to stop it.\n",
        )
        assert server.returncode == 0


def test_a_port_that_cannot_be_had_is_named(library):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for port in (taken.getsockname()[1], 70000):
            with pytest.raises(TimbraryError, match=str(port)):
                library.serve(port)


@pytest.mark.parametrize("how", ["stop", "kill"])
def test_a_scan_ends_with_its_server_or_when_told_and_keeps_its_work(library, tmp_path, how):
    first = write(tmp_path / "many" / "0.wav", hat())
    for n in range(1, 20_000):
        (tmp_path / "many" / f"{n}.wav").hardlink_to(first)
    with serving(library.path, stderr=subprocess.PIPE) as (server, address):
        origin, token = address.split("/?token=")
        with httpx.Client(
            base_url=f"{origin}/api", params={"token": token}, trust_env=False
        ) as client:
            client.post("scan", json={"folders": [str(tmp_path / "many")]})
            wait_for(lambda: client.post("page", json={}).json()["total"])
            assert wait_for(lambda: client.get("pulse").json()["scan"]["seconds_left"]) > 0
            if how == "stop":
                client.post("scan/stop")
                wait_for(lambda: not client.get("pulse").json()["scan"]["is_running"])
                assert client.get("pulse").json()["scan"]["error"] is None
        server.kill()
        assert "Traceback" not in server.stderr.read()  # which ends once every process has gone
    assert 0 < library.status().sounds < 20_000
