"""Copy or link sounds into a folder per class. Nothing that is there already is ever replaced."""

import errno
import hashlib
import os
import re
import shutil
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count

import xxhash

from timbrary.audio.files import explain, is_within
from timbrary.errors import TimbraryError
from timbrary.library.names import folded
from timbrary.library.results import Match, Problem

_FORBIDDEN = re.compile(r'[\x00-\x1f<>:"\\|?*]|^[. ]|[. ]$')
_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³])\s*(\.|$)", re.IGNORECASE)
_LONGEST_BYTES = 240  # of the usual 255, leaving room for a number


@dataclass(frozen=True)
class Placement:
    path: str
    target: str


@dataclass(frozen=True)
class Export:
    destination: str
    exported: int
    present: int  # files that the folder held already
    placements: list[Placement]  # of copies or links
    failures: list[Problem]


def folder_name(step: str) -> str:
    """One level of a class as a plain, visible name on any system. So ".." leads nowhere."""
    name = _FORBIDDEN.sub("_", _shortened(step, _LONGEST_BYTES))
    return f"_{name}" if _DEVICE.match(name) else name


def place(matches: Iterable[Match], root: str, link: bool, dry_run: bool) -> Export:
    if os.path.lexists(root) and not os.path.isdir(root):
        raise TimbraryError(f"{root} is a file; name a folder, or a new .csv, .parquet or .m3u.")
    placer, placements, failures, present = _Placer(root), [], [], 0
    for match in matches:
        try:
            if (target := placer.target(match)) is None:
                present += 1
                continue
            if not dry_run:
                os.makedirs(os.path.dirname(target), exist_ok=True)
                (os.symlink if link else _copy)(match.path, target)
            placements.append(Placement(match.path, target))
        except TimbraryError as error:
            failures.append(Problem(match.path, str(error)))
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise TimbraryError(
                    f"The disk of {root} is full after {len(placements):,} files; free some space "
                    "and export again."
                ) from error
            reason = explain(error) if error.filename == match.path and not error.filename2 else ""
            failures.append(Problem(match.path, reason or f"It could not be placed: {error}."))
    return Export(root, len(placements), present, placements, failures)


@dataclass
class _Series:
    """The files called "a.wav", "a (2).wav" and so on in one folder."""

    taken: int = 0
    unread: list[str] = field(default_factory=list)
    contents: set[bytes] = field(default_factory=set)


class _Placer:
    def __init__(self, root: str) -> None:
        self._root = os.path.realpath(root)
        self._folders: dict[str | None, str] = {}
        self._series: dict[str, _Series] = {}
        self._planned: set[str] = set()  # folded, as on the systems where case does not count

    def target(self, match: Match) -> str | None:
        """A free name for a file; None if its folder has the same bytes under the same name."""
        if not os.path.isfile(match.path):
            raise TimbraryError("It is offline." if match.offline else "There is no such file.")
        stem, suffix = os.path.splitext(os.path.basename(match.path))
        stem = _shortened(stem, _LONGEST_BYTES - len(os.fsencode(suffix)))
        base = os.path.join(self._folder(match.label), stem)
        series = self._series.setdefault(folded(base + suffix), _Series())
        for number in count(series.taken + 1):
            target = f"{base} ({number}){suffix}" if number > 1 else base + suffix
            if folded(target) not in self._planned:
                if not os.path.lexists(target):
                    break
                series.unread += [target] * os.path.isfile(target)
        series.taken = number - 1
        series.contents.update(map(_contents, series.unread))
        series.unread.clear()
        if series.contents and _contents(match.path) in series.contents:
            return None
        series.unread.append(match.path)
        self._planned.add(folded(target))
        return target

    def _folder(self, label: str | None) -> str:
        if label not in self._folders:
            folder = os.path.join(self._root, *map(folder_name, (label or "unknown").split("/")))
            if not is_within(os.path.realpath(folder), self._root):
                raise TimbraryError(f"{folder} is a link that leads out of {self._root}.")
            self._folders[label] = folder
        return self._folders[label]


def _shortened(name: str, most: int) -> str:
    while len(os.fsencode(name)) > max(most, 4):
        name = name[:-1]
    return name


def _contents(path: str) -> bytes:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, xxhash.xxh3_128).digest()


def _copy(source: str, target: str) -> None:
    open(target, "xb").close()  # claims the name, or fails if another has just done so
    try:
        shutil.copyfile(source, target)
    except BaseException:
        os.unlink(target)
        raise
