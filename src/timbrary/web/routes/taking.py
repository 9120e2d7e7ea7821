"""Take sounds out: one file as it is, its place on disk, or a whole view."""

import os
from dataclasses import dataclass

import typer
from fastapi import APIRouter
from starlette.responses import FileResponse, Response

from timbrary.audio.files import absolute
from timbrary.errors import NotFoundError, TimbraryError
from timbrary.library import exporting
from timbrary.library.browsing import pages
from timbrary.library.browsing.overview import MOST_FAILURES
from timbrary.library.results import Problem
from timbrary.web.replies import Route, portable
from timbrary.web.requests import AbsolutePath, IdInPath, InView
from timbrary.web.services import Given, Services

router = APIRouter(route_class=Route)
_BYTES = "application/octet-stream"


class Destination(InView):
    to: AbsolutePath
    link: bool = False


@dataclass(frozen=True)
class Exported:
    destination: str
    exported: int
    present: int
    failed: int
    failures: list[Problem]  # up to MOST_FAILURES


@router.get(
    "/files/{file}/original", response_class=Response, responses={200: {"content": {_BYTES: {}}}}
)
def original(file: IdInPath, services: Given) -> Response:
    """The file, byte for byte."""
    path = _present(services, file)
    open(path, "rb").close()  # now, while it can still be refused
    return FileResponse(path, media_type=_BYTES, filename=portable(os.path.basename(path)))


@router.post("/files/{file}/reveal")
def reveal(file: IdInPath, services: Given) -> None:
    """Show it in the file manager."""
    # Windows' Explorer reports failure even when it works.
    if typer.launch(_present(services, file), locate=True) and os.name != "nt":
        raise TimbraryError("No file manager could be started; copy the path instead.")


@router.post("/export")
def export(body: Destination, services: Given) -> Exported:
    """As the command does: into a folder per class, or to a new table or playlist."""
    request = exporting.Request(absolute(body.to), body.view.taxonomy, body.link, None, False)
    with body.view.listing(services) as listing:
        done = exporting.export(listing.db, listing.ordered.best().files, request)
    failures = done.failures
    return Exported(
        done.destination, done.exported, done.present, len(failures), failures[:MOST_FAILURES]
    )


def _present(services: Services, file: int) -> str:
    with services.connect() as db:
        path = pages.one_file(db, file).path
    if not os.path.isfile(path):
        raise NotFoundError("That file is not there now; its drive may be unplugged.")
    return path
