"""Compile inner loops with Numba: on first use, once per installation.

Kernels are serial and release the GIL; work is spread over files instead. Importing a module
that declares kernels does not import Numba.
"""

import os
import sys
import tempfile
import threading
from collections.abc import Callable
from functools import cache, cached_property, update_wrapper
from importlib.util import find_spec
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar, cast

import platformdirs
import xxhash

_Function = TypeVar("_Function", bound=Callable[..., Any])

_OPTIONS = {
    # Everything that lets sums vectorise, without the flags that assume away NaN and infinity.
    "fastmath": {"reassoc", "contract", "arcp", "nsz"},
    "error_model": "numpy",
    "nogil": True,
    "no_cfunc_wrapper": True,
}
_PACKAGE = Path(__file__).parent
_configuring, _compiling = threading.Lock(), threading.Lock()


def kernel(function: _Function) -> _Function:
    """Mark a function to be compiled when it is first called."""
    return cast(_Function, _Kernel(function))


class _Kernel:
    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        self._function = function

    __call__ = property(attrgetter("_dispatcher"))  # so that no Python runs on the way in

    @property
    def _numba_type_(self) -> Any:
        """Numba asks for this when one kernel calls another."""
        return self._dispatcher._numba_type_

    @cached_property
    def _dispatcher(self) -> Any:
        import numba

        folder = cache_folder()
        jit = numba.njit(cache=bool(folder), **_OPTIONS)
        # Numba reads this setting while decorating, so other users of Numba keep their own.
        with _configuring:
            theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
            try:
                return jit(self._function)
            finally:
                numba.config.CACHE_DIR = theirs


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
    sources = [Path(__file__), Path((numba and numba.origin) or __file__)]
    for package in ("audio", "descriptors"):
        sources += sorted((_PACKAGE / package).rglob("*.py"))
    stamps = [(str(path), (stat := path.stat()).st_size, stat.st_mtime_ns) for path in sources]
    return xxhash.xxh3_64_hexdigest(ascii((sys.version, stamps)).encode())


def compile_once(exercise: Callable[[], object]) -> None:
    """Unless the kernels are already on disk, say so and compile them by calling `exercise`."""
    with _compiling:
        folder = cache_folder()
        if folder and (folder / "complete").exists():
            return
        if folder:
            note = "This happens once, and takes under half a minute."
        else:
            note = "Set NUMBA_CACHE_DIR to a writable folder to keep them for next time."
        print(f"Timbrary is compiling its analysis kernels. {note}", file=sys.stderr, flush=True)
        exercise()
        if folder:
            (folder / "complete").touch()
