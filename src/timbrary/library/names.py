"""The names of taxonomies and classes. Spellings that differ only in case are one name."""

import unicodedata
from collections.abc import Iterable

from timbrary.errors import TimbraryError

BUILT_IN = "sounds"
LONGEST_NAME = 255


def tidy_name(name: str, kind: str) -> str:
    """Without stray spaces, and storable as text even if it came from a folder's odd name."""
    text = name.encode(errors="backslashreplace").decode()
    tidy = " ".join(unicodedata.normalize("NFC", text).split())
    if not 0 < len(tidy) <= LONGEST_NAME:
        raise TimbraryError(f"The name of a {kind} needs from 1 to {LONGEST_NAME} characters.")
    return tidy


def class_path(name: str) -> str:
    """A class as "drum/kick", without stray spaces or slashes."""
    return tidy_name("/".join(filter(None, map(str.strip, name.split("/")))), "class")


def folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def is_at_or_below(name: str, node: str) -> bool:
    """Whether a class such as "drum/kick" lies at or below "drum", "kick" or "drum/kick"."""
    steps = "/".join(filter(None, map(str.strip, node.split("/"))))
    return bool(steps) and f"/{folded(steps)}/" in f"/{folded(name)}/"


def spellings(classes: Iterable[str]) -> dict[str, str]:
    """Map each class to one spelling: at every level of the tree, the first that was given."""
    nodes: dict[tuple[str, ...], str] = {}
    chosen = {}
    for name in classes:
        parts = name.split("/")
        keys = tuple(map(folded, parts))
        chosen[name] = "/".join(
            nodes.setdefault(keys[: n + 1], part) for n, part in enumerate(parts)
        )
    return chosen
