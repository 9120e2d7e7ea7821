"""Sounds that were dropped on the page or recorded there. The latest few are kept, in memory."""

import tempfile
import threading
from pathlib import Path
from typing import NamedTuple

from timbrary.audio.read import read_file
from timbrary.audio.sound import Sound
from timbrary.descriptors import engine
from timbrary.errors import NotFoundError
from timbrary.library.browsing.view import Example
from timbrary.library.store import VECTOR

_KEPT = 16


class Upload(NamedTuple):
    sound: Sound
    example: Example


class Uploads:
    def __init__(self) -> None:
        self._kept: dict[str, Upload] = {}
        self._lock = threading.Lock()

    def add(self, contents: bytes, max_seconds: float) -> str:
        """Returns its key."""
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "upload")).write_bytes(contents)
            sound = read_file(path, max_seconds)
        upload = Upload(sound, Example(engine.compute(sound)[0].astype(VECTOR)))
        with self._lock:
            self._kept.pop(key := sound.digest.hex(), None)
            self._kept = dict([*self._kept.items(), (key, upload)][-_KEPT:])
        return key

    def get(self, key: str) -> Upload:
        if (upload := self._kept.get(key)) is None:
            raise NotFoundError("That sound is no longer kept; drop or record it again.")
        return upload
