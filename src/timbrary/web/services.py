"""What the server keeps between requests."""

import threading
from typing import Annotated

from fastapi import Depends, Request

from timbrary.library.library import Library
from timbrary.web.scanner import Scanner
from timbrary.web.uploads import Uploads


class Services:
    def __init__(self, library: Library) -> None:
        self.library, self.scanner, self.uploads = library, Scanner(library), Uploads()
        self.learning = threading.Lock()  # so that an older model never replaces a newer one


async def _services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


Given = Annotated[Services, Depends(_services)]
