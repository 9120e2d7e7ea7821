"""Where compiled kernels are kept, and compiling them once for an installation."""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import platformdirs
import xxhash

_PACKAGE = Path(__file__).parent


@cache
def cache_folder() -> Path | None:
    """The first place where compiled kernels can be kept, or None if there is none."""
    places = (
        os.environ.get("NUMBA_CACHE_DIR"),
        str(_PACKAGE / "__pycache__"),
        platformdirs.user_cache_dir("timbrary", appauthor=False),
    )
    name = f"kernels-{_fingerprint()}"
    for place in filter(None, places):
        folder = Path(place, name)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError:
            continue
        return folder
    return None


def _fingerprint() -> str:
    """Changes with any source of kernels. Numba alone misses edits to a callee in another file."""
    numba = find_spec("numba")
    sources = [_PACKAGE / "kernels.py", Path((numba and numba.origin) or __file__)]
    for package in ("audio", "descriptors"):
        sources += sorted((_PACKAGE / package).rglob("*.py"))
    stamps = [(str(path), (stat := path.stat()).st_size, stat.st_mtime_ns) for path in sources]
    return xxhash.xxh3_64_hexdigest(ascii((sys.version, stamps)).encode())


def compile_once(exercise: Callable[[], object]) -> None:
    """Unless the kernels are already on disk, say so and compile them by calling `exercise`."""
    if (folder := cache_folder()) is None:
        _announce("Set NUMBA_CACHE_DIR to a writable folder to keep them for next time.")
        exercise()
    elif not (complete := folder / "complete").exists():
        from filelock import FileLock

        _announce("This happens once, and takes under a minute.")
        with FileLock(folder / "lock"):  # two that compile at once can spoil Numba's index
            if not complete.exists():
                exercise()
                complete.touch()
                _remove_outdated(folder)


def _announce(note: str) -> None:
    print(f"Timbrary is compiling its analysis kernels. {note}", file=sys.stderr, flush=True)


def _remove_outdated(folder: Path) -> None:
    """Only inside the package, since other installations may share the other places."""
    for other in (_PACKAGE / "__pycache__").glob("kernels-*"):
        if other.name != folder.name:
            shutil.rmtree(other, ignore_errors=True)
