"""Compile inner loops with Numba: on first use, once per installation.

Kernels are serial and release the GIL; work is spread over files instead. Importing a module
that declares kernels does not import Numba.
"""

import threading
from collections.abc import Callable
from functools import cached_property, update_wrapper
from operator import attrgetter
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])

_OPTIONS = {
    # Everything that lets sums vectorise, without the flags that assume away NaN and infinity.
    "fastmath": {"reassoc", "contract", "arcp", "nsz"},
    "error_model": "numpy",
    "nogil": True,
    "no_cfunc_wrapper": True,
}
_configuring = threading.Lock()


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

        from timbrary.kernel_cache import cache_folder

        folder = cache_folder()
        jit = numba.njit(cache=bool(folder), **_OPTIONS)
        # Numba reads this setting while decorating, so other users of Numba keep their own.
        with _configuring:
            theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
            try:
                return jit(self._function)
            finally:
                numba.config.CACHE_DIR = theirs
