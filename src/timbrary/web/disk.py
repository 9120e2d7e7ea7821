"""Look through this computer's folders, since a browser's own chooser never gives a path."""

import os
import string
from dataclasses import dataclass
from glob import glob

import platformdirs

from timbrary.audio.files import absolute, is_visible, walk
from timbrary.library.browsing.ordering import natural

_MOST_FOLDERS = 2000
_MOUNTS = ("/Volumes/*", "/media/*/*", "/run/media/*/*", "/mnt/*")


@dataclass(frozen=True)
class Contents:
    path: str
    parent: str | None
    folders: list[str]  # up to 2,000; the others can be typed
    sounds: int  # files directly in it
    error: str | None
    places: list[str]  # the usual folders, and the drives


def contents(path: str | None) -> Contents:
    path = absolute(path or "~")
    listing, parent = next(walk(path)), os.path.dirname(path)
    names = [] if listing.error else sorted(_subfolders(path), key=natural)[:_MOST_FOLDERS]
    error = listing.error if os.path.isdir(path) else "There is no such folder."
    folders = [os.path.join(path, name) for name in names]
    return Contents(
        path, parent if parent != path else None, folders, len(listing.sounds), error, _places()
    )


def _subfolders(path: str) -> list[str]:
    with os.scandir(path) as entries:
        return [each.name for each in entries if is_visible(each) and os.path.isdir(each)]


def _places() -> list[str]:
    usual = (
        *(os.path.expanduser("~"), platformdirs.user_music_dir(), platformdirs.user_desktop_dir()),
        *(platformdirs.user_documents_dir(), platformdirs.user_downloads_dir()),
    )
    if os.name == "nt":
        drives = [f"{letter}:\\" for letter in string.ascii_uppercase]
    else:
        drives = ["/", *(mount for pattern in _MOUNTS for mount in sorted(glob(pattern)))]
    return [place for place in dict.fromkeys([*usual, *drives]) if os.path.isdir(place)]
