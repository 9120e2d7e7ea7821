"""Start quickly: import modules only once they are used, and collect no garbage meanwhile."""

import gc
from collections.abc import Callable
from importlib import import_module
from typing import Any


def lazy_names(
    package: dict[str, Any], homes: dict[str, str]
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """`__getattr__` and `__dir__`, given a package's globals and each name's module within it."""

    def load(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")
        package[name] = getattr(import_module(f"{package['__name__']}.{homes[name]}"), name)
        return package[name]

    return load, lambda: sorted({*package, *homes})


def resume_collecting() -> None:
    """What is loaded by now will stay, so no collection need walk through it."""
    gc.freeze()
    gc.enable()
