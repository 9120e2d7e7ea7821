"""Describe files, folders and arrays."""

import os
import warnings
from collections.abc import Generator
from dataclasses import dataclass
from functools import partial
from typing import Any

from numpy.typing import ArrayLike

from timbrary.arrays import Floats
from timbrary.audio.files import PathLike, Paths, sound_files
from timbrary.audio.limits import DEFAULT_MAX_SECONDS, check_max_seconds
from timbrary.audio.outline import Outline
from timbrary.audio.read import read_array, read_file
from timbrary.audio.sound import Sound
from timbrary.descriptors import engine
from timbrary.descriptors.catalogue import select
from timbrary.descriptors.sets import Selection
from timbrary.descriptors.workers import LOST, Files, map_files
from timbrary.errors import AudioError, TimbraryError, TimbraryWarning
from timbrary.streams import Progress, reporting


@dataclass(frozen=True)
class Description:
    """What came of one file: its numbers, or else an `error` in plain words."""

    path: str
    selection: Selection
    values: Floats | None = None  # in the order of `descriptor_names(selection)`
    frames: dict[str, Floats] | None = None
    digest: bytes = b""
    warnings: tuple[str, ...] = ()
    error: str | None = None
    outline: Outline | None = None

    @property
    def descriptors(self) -> dict[str, float]:
        if self.values is None:
            return {}
        named: dict[str, Any] = select(self.selection).copy()  # so that it need not grow
        named.update(zip(named, self.values.tolist(), strict=True))
        return named

    @property
    def problems(self) -> tuple[str, ...]:
        return (self.error,) if self.error else self.warnings

    def warn(self) -> None:
        """Pass on whatever was wrong with the file, as a `TimbraryWarning`."""
        for problem in self.problems:
            message = f"{self.path}: {problem}" if self.path else problem
            warnings.warn(message, TimbraryWarning, stacklevel=3)


def describe(
    source: PathLike | ArrayLike,
    rate: float | None = None,
    *,
    descriptors: Selection = "all",
    frames: bool = False,
    max_seconds: float = DEFAULT_MAX_SECONDS,
) -> dict[str, Any]:
    """The descriptors of a file, or of samples at `rate`, as {name: value}.

    `descriptors` is a set's name or a list of names. A value that cannot be measured is NaN. With
    `frames`, the result is {track: array} instead, and "time" gives the frames' places in seconds.
    A folder gives {path: result} for each sound below it, and a warning for each bad file.

    Raises `AudioError` if the source holds no sound.
    """
    check_max_seconds(max_seconds)
    engine.prepare()
    if not isinstance(source, str | os.PathLike):
        if rate is None:
            raise TimbraryError("Give the samples' rate, as in describe(samples, rate=48000).")
        found = _describe_sound("", read_array(source, rate, max_seconds), descriptors, frames)
    elif rate is not None:
        raise TimbraryError("A file states its own rate; `rate` is for arrays.")
    elif os.path.isdir(path := os.path.expanduser(source)):
        each = describe_files(path, descriptors, frames=frames, max_seconds=max_seconds)
        return {found.path: result for found in each if (result := _result(found))}
    else:
        try:
            found = _describe_sound(path, read_file(path, max_seconds), descriptors, frames)
        except AudioError as error:
            raise AudioError(f"{path}: {error}") from error
    return _result(found)


def _result(found: Description) -> dict[str, Any]:
    found.warn()
    return found.frames or found.descriptors


def describe_files(
    paths: Paths,
    descriptors: Selection = "all",
    *,
    frames: bool = False,
    max_seconds: float = DEFAULT_MAX_SECONDS,
    n_jobs: int | None = -1,
    progress: Progress | None = None,
) -> Generator[Description, None, None]:
    """Yield a `Description` of each file, and of each sound below each folder, in order."""
    return describe_each(sound_files(paths), descriptors, frames, max_seconds, n_jobs, progress)


def describe_each(
    files: Files,
    selection: Selection = "all",
    frames: bool = False,
    max_seconds: float = DEFAULT_MAX_SECONDS,
    n_jobs: int | None = -1,
    progress: Progress | None = None,
) -> Generator[Description, None, None]:
    """Yield exactly one `Description` for each of `files`."""
    check_max_seconds(max_seconds)
    select(selection)
    if not files:
        return
    work = partial(describe_file, selection=selection, frames=frames, max_seconds=max_seconds)
    crashed = partial(Description, selection=selection, error=LOST)
    yield from reporting(map_files(work, files, n_jobs, crashed), len(files), progress)


def describe_file(path: str, selection: Selection, frames: bool, max_seconds: float) -> Description:
    try:
        return _describe_sound(path, read_file(path, max_seconds), selection, frames)
    except AudioError as error:
        return Description(path, selection, error=str(error))
    except Exception as error:  # one strange file must not cost a whole scan
        return Description(path, selection, error=f"Its analysis failed unexpectedly: {error!r}.")


def _describe_sound(path: str, sound: Sound, selection: Selection, frames: bool) -> Description:
    values, curves = engine.compute(sound, selection, frames)
    return Description(
        path, selection, values, curves, sound.digest, sound.warnings, outline=sound.outline
    )
