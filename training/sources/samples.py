"""Choose from downloaded folders of samples, whose file names give the labels."""

import re
from collections.abc import Iterator
from pathlib import Path

from . import clips
from .downloads import download
from .names import FOLDERS, Folder
from .records import Recording, spread

AUDIO = {".flac", ".g722", ".ogg", ".wav"}
LARGEST = 4 * 2**20  # bytes; the built-in model learnt from no larger file


def from_samples(work: Path) -> Iterator[Recording]:
    for folder in FOLDERS:
        root = download(folder.source, work)
        for label, path in choose(folder, root):
            clip = work / "clips" / folder.source / f"{path.relative_to(root)}.flac"
            if clip.exists() or clips.write(clip, *clips.read(path)):
                yield Recording(clip, label, folder.library, folder.source)


def choose(folder: Folder, root: Path) -> Iterator[tuple[str, Path]]:
    """The labels and files to take from the source at `root`."""
    paths = sorted(
        path
        for path in root.rglob("*")
        if path.suffix.lower() in AUDIO and path.is_file() and path.stat().st_size < LARGEST
    )
    for label, pattern in folder.patterns.items():
        found = [path for path in paths if re.search(pattern, f"/{path.relative_to(root)}")]
        if not found:
            raise LookupError(f"no file of {folder.source} matches {pattern}")
        for path in spread(found, folder.limit):
            yield label, path
