"""The library's folders, and scanning them."""

import os
from dataclasses import dataclass

from fastapi import APIRouter
from pydantic import Field

from timbrary.errors import TimbraryError
from timbrary.library.browsing import overview
from timbrary.library.demo import DEMO_SOUNDS
from timbrary.web import disk
from timbrary.web.replies import Route
from timbrary.web.requests import AbsolutePath, Body
from timbrary.web.scanner import Scan
from timbrary.web.services import Given

router = APIRouter(route_class=Route)


class Folders(Body):
    folders: list[AbsolutePath] = Field(default=[], max_length=16)


class Forgetting(Folders):
    offline: bool = Field(default=False, description="Only the offline files")


class Place(Body):
    path: AbsolutePath | None = Field(default=None, description="By default, the home folder")


@dataclass(frozen=True)
class Pulse:
    version: str  # changes with any file, label or model
    scan: Scan


@router.get("/pulse")
def pulse(services: Given) -> Pulse:
    """Whether anything has changed, and how a scan is getting on."""
    scan = services.scanner.state  # first, so that a finished scan's work is all in the version
    with services.connect() as db:
        return Pulse(overview.version(db), scan)


@router.get("/library")
def holdings(services: Given) -> overview.Overview:
    """Its size, folders, taxonomies and failed files."""
    with services.connect() as db:
        return overview.overview(db)


@router.post("/scan")
def scan(body: Folders, services: Given) -> Scan:
    """Start to add folders, or with none, to bring all up to date."""
    for folder in body.folders:
        if not os.path.isdir(folder):
            raise TimbraryError(f"There is no folder {folder}.")
    services.scanner.start(body.folders)
    return services.scanner.state


@router.post("/scan/demo")
def scan_demo(services: Given) -> Scan:
    """Start to add the sounds that come with Timbrary."""
    return scan(Folders(folders=[str(DEMO_SOUNDS)]), services)


@router.post("/scan/stop")
def stop_scan(services: Given) -> Scan:
    """Stop scanning, and keep what has been analysed."""
    services.scanner.stop()
    return services.scanner.state


@router.post("/forget")
def forget(body: Forgetting, services: Given) -> int:
    """Take folders out of the library, keeping their labels. Returns the number of files."""
    if services.scanner.state.is_running:
        raise TimbraryError("Stop the scan first, or wait for it to end.")
    return services.library.forget(body.folders, offline=body.offline)


@router.post("/folders")
def list_folder(body: Place) -> disk.Contents:
    """The folders in a folder, for choosing one."""
    return disk.contents(body.path)
