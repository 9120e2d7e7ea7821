"""What a scan learns from each file, in a worker process here or on a cluster."""

from collections.abc import Generator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from timbrary.audio.outline import Outline
from timbrary.audio.read import read_file
from timbrary.audio.tags import embedded_text
from timbrary.descriptors.describing import describe_file
from timbrary.descriptors.workers import LOST, Files, map_files
from timbrary.library.store import VECTOR


class Reading(NamedTuple):
    digest: bytes = b""  # none if it failed
    vector: bytes = b""  # none if it was only identified
    text: str = ""
    problems: tuple[str, ...] = ()  # why it failed, or else its warnings
    outline: Outline | None = None


def read_here(
    paths: Files, max_seconds: float, analyse: bool, n_jobs: int | None
) -> Generator[Reading, None, None]:
    """One for each path. Unless `n_jobs` is None, no decoder runs in this process."""
    work = partial(_analyse if analyse else _identify, max_seconds=max_seconds)
    return map_files(work, paths, n_jobs, _lost, isolate=n_jobs is not None)


def _analyse(path: str, max_seconds: float) -> Reading:
    found = describe_file(path, "all", False, max_seconds)
    if found.values is None:
        return Reading(problems=found.problems)
    vector = found.values.astype(VECTOR).tobytes()
    return Reading(found.digest, vector, embedded_text(path), found.problems, found.outline)


def _identify(path: str, max_seconds: float) -> Reading:
    with suppress(Exception):  # the analysis will come to it, and give the reason
        sound = read_file(path, max_seconds)
        return Reading(sound.digest, b"", embedded_text(path), sound.warnings, sound.outline)
    return Reading()


def _lost(path: str) -> Reading:
    return Reading(problems=(LOST,))
