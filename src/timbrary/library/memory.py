"""What an open library keeps between calls, within a budget of bytes."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar, cast

_Value = TypeVar("_Value")


class _Entry(NamedTuple):
    version: Hashable
    value: Any
    size: int


class Memory:
    """Those values that were least recently used make way for new ones."""

    def __init__(self, budget: int) -> None:
        self.budget = self._free = budget
        self._entries: OrderedDict[Hashable, _Entry] = OrderedDict()
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[type, tuple[int]]:
        """A `Library` that is sent to another process starts afresh there."""
        return Memory, (self.budget,)

    def get(self, key: Hashable, version: Hashable, make: Callable[[], _Value]) -> _Value:
        """The value kept under `key` if it is of this version, or else a new one."""
        with self._lock:
            if (entry := self._entries.get(key)) and entry.version == version:
                self._entries.move_to_end(key)
                return cast(_Value, entry.value)
        value = make()
        with self._lock:
            if old := self._entries.pop(key, None):
                self._free += old.size
            self._entries[key] = entry = _Entry(version, value, _size(value))
            self._free -= entry.size
            while self._free < 0:
                self._free += self._entries.popitem(last=False)[1].size
        return value


def _size(value: Any) -> int:
    """Of an array, or anything else with `nbytes`; or of those in a tuple."""
    return sum(
        getattr(part, "nbytes", 0) for part in (value if isinstance(value, tuple) else [value])
    )
