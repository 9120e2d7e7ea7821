"""What the server keeps between requests."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import Depends, Request

from timbrary.library.library import Library
from timbrary.library.store import Database
from timbrary.web.scanner import Scanner
from timbrary.web.uploads import Uploads


class Services:
    def __init__(self, library: Library) -> None:
        self.library, self.scanner, self.uploads = library, Scanner(library), Uploads()
        self.learning = threading.Lock()  # so that an older model never replaces a newer one

    @contextmanager
    def connect(self) -> Iterator[Database]:
        """During a scan, the library as it was when the scan last prepared it for searching."""
        with self.library.connect() as db:
            db.pinned = self.scanner.prepared
            yield db


async def _services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


Given = Annotated[Services, Depends(_services)]
