"""Find sound files on disk. Paths are absolute strings, which are much faster than `Path`."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from timbrary.errors import TimbraryError

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]

EXTENSIONS = (
    *(".wav", ".wave", ".bwf", ".rf64", ".w64", ".aif", ".aiff", ".aifc"),
    *(".flac", ".ogg", ".oga", ".opus", ".mp3", ".caf", ".m4a"),
)
_READ_AHEAD_BYTES = 1 << 21
_SYSTEM_FOLDERS = {"__MACOSX", "$RECYCLE.BIN", "$Recycle.Bin", "System Volume Information"}


@dataclass(frozen=True)
class Listing:
    """One folder's sound files, or the reason why it could not be read."""

    folder: str
    route: tuple[str, ...]  # the names that lead to it from the root, through any links
    sounds: list[os.DirEntry[str]]
    error: str | None = None


def absolute(path: PathLike) -> str:
    """One name for a file or folder, however it was reached.

    Links among the folders are resolved. A link to a file keeps its own name, which a user chose.
    """
    path = os.path.expanduser(path)
    if os.path.isdir(path):
        return real_path(path)
    folder, name = os.path.split(path)
    return os.path.normpath(os.path.join(real_path(folder), name))


def real_path(path: str) -> str:
    """With links resolved, and a folder spelled as on disk where letter case does not count."""
    path = os.path.realpath(path)
    if sys.platform == "darwin":  # only there does `realpath` leave the case as it was typed
        import fcntl

        with suppress(OSError):
            folder = os.open(path, os.O_RDONLY | os.O_DIRECTORY)
            try:
                path = os.fsdecode(fcntl.fcntl(folder, fcntl.F_GETPATH, bytes(1024)).rstrip(b"\0"))
            finally:
                os.close(folder)
    return path


def each_path(paths: Paths) -> list[str]:
    """One path or several, as a list of absolute ones."""
    return [absolute(p) for p in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def walk(root: str) -> Iterator[Listing]:
    """List `root` and every folder below it once, by name, leaving out hidden entries.

    Links to folders are followed last, under their real names, unless they lead up the tree.
    """
    pending: list[tuple[str, tuple[str, ...]]] = [(root, ())]
    links: list[tuple[str, tuple[str, ...]]] = []
    seen = set()
    while pending or links:
        folder, route = pending.pop() if pending else links.pop()
        if folder in seen:
            continue
        seen.add(folder)
        try:
            with os.scandir(folder) as found:
                entries = sorted(filter(is_visible, found), key=lambda entry: entry.name)
        except OSError as error:
            yield Listing(folder, route, [], explain(error))
            continue
        sounds, children = [], []
        for entry in entries:
            if entry.is_dir(follow_symlinks=False) and not _is_junction(entry):
                children.append((entry.path, (*route, entry.name)))
            elif not entry.is_file(follow_symlinks=False) and os.path.isdir(entry.path):
                target = real_path(entry.path)
                if not is_within(folder, target):
                    links.append((target, (*route, entry.name)))
            elif entry.name.lower().endswith(EXTENSIONS):
                sounds.append(entry)
        pending += reversed(children)
        yield Listing(folder, route, sounds)


def _is_junction(entry: os.DirEntry[str]) -> bool:
    """Windows' other kind of link to a folder."""
    is_junction = False
    if sys.platform == "win32":
        tag = entry.stat(follow_symlinks=False).st_reparse_tag
        is_junction = tag == stat.IO_REPARSE_TAG_MOUNT_POINT
    return is_junction


def sound_files(paths: Paths) -> list[str]:
    """Files as given, and the sound files below folders, each once.

    A folder that cannot be read stays in the list, so that reading it reports the reason.
    """
    found = []
    for path in each_path(paths):
        if not os.path.isdir(path):
            found.append(path)
            continue
        for listing in walk(path):
            found += [listing.folder] if listing.error else [e.path for e in listing.sounds]
    if not found:
        raise TimbraryError("There are no sound files there.")
    return list(dict.fromkeys(found))


def read_ahead(path: str) -> int:
    """Have the system fetch the start of a file while other work goes on. Returns its size."""
    with suppress(OSError):
        if stat.S_ISREG((status := os.stat(path)).st_mode):
            if sys.platform == "linux":
                with open(path, "rb", buffering=0) as file:
                    os.posix_fadvise(file.fileno(), 0, _READ_AHEAD_BYTES, os.POSIX_FADV_WILLNEED)
            return status.st_size
    return 0


def is_within(path: str, folder: str) -> bool:
    return os.path.join(path, "").startswith(os.path.join(folder, ""))


def explain(error: OSError) -> str:
    """Why a path could not be read, in plain words."""
    if isinstance(error, FileNotFoundError):
        return "There is no such file."
    if isinstance(error, PermissionError):
        return "You do not have permission to read it."
    return f"It could not be read: {(error.strerror or str(error)).lower()}."


def is_visible(entry: os.DirEntry[str]) -> bool:
    return not entry.name.startswith(".") and entry.name not in _SYSTEM_FOLDERS
