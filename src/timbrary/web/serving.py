"""Run the application on this computer's own address."""

import gc
import secrets
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress

import numpy as np
import uvicorn
from threadpoolctl import threadpool_limits

from timbrary.descriptors.describing import describe
from timbrary.errors import TimbraryError
from timbrary.library import derived, spaces, taxonomies, upkeep
from timbrary.library.library import Library
from timbrary.web.app import make_app
from timbrary.web.services import Services

USUAL_PORT = 8462  # always the same if it can be, since the browser keeps preferences by port
_HOST = "127.0.0.1"
_SWITCH_SECONDS = 0.0005  # how long a keystroke's thread waits for a busy one, many times over


def serve(
    library: Library, port: int | None, open_page: bool, announce: Callable[[str], object]
) -> None:
    token, services = secrets.token_urlsafe(24), Services(library)
    # While one connection stays open, SQLite need not wind up its log after every request.
    with listen(port) as listener, library.connect(create=True):
        server = make_server(services, token)
        address = f"http://{_HOST}:{listener.getsockname()[1]}/?token={token}"
        announce(address)
        if open_page:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        threading.Thread(target=_warm_up, args=(library,), daemon=True).start()
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_SECONDS)
        try:
            # BLAS's threads spin while they wait, on cores that the browser needs.
            with suppress(KeyboardInterrupt), threadpool_limits(1):
                server.run([listener])
        finally:
            sys.setswitchinterval(usual)
            services.scanner.stop()


def make_server(services: Services, token: str) -> uvicorn.Server:
    config = uvicorn.Config(
        make_app(services, token),
        log_level="warning",  # the access log would show the token
        lifespan="off",
        ws="none",
        proxy_headers=False,
        timeout_keep_alive=600,
        timeout_graceful_shutdown=1,
    )
    return uvicorn.Server(config)


def listen(port: int | None) -> socket.socket:
    if port is not None and not 0 <= port < 2**16:
        raise TimbraryError(f"A port is a number from 0 to 65535, not {port}.")
    try:
        listener = socket.create_server((_HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        raise TimbraryError(f"Port {port} is in use or not allowed; choose another.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # or replies wait 40 ms
    return listener


def _warm_up(library: Library) -> None:
    """Load what the first search, label and look at a sound would otherwise wait for."""
    with suppress(TimbraryError), library.connect() as db:
        library.search("a", 1)
        if space := spaces.similarity(db, None, upkeep.is_pending(db)):
            list(space.chunks(db))
        if taxonomies.names(db):
            derived.keep_timbre(db)
    describe(np.sin(np.arange(9000) / 9), 44100)
    gc.freeze()  # a collection would walk through all of Numba, in the middle of a request
