"""Parts of a file, for a listener who will not wait until all of a long one is decoded."""

from collections.abc import Generator, Iterator
from contextlib import suppress

import soundfile

from timbrary.arrays import Floats
from timbrary.audio.read import decoders
from timbrary.audio.sound import Sound, cut_sound


def read_blocks(path: str, start: float) -> Generator[tuple[Floats, int], None, None]:
    """All channels from `start` seconds on, a block at a time, each with its rate."""
    with decoders(path) as (_, plain, thorough, _):  # playing waits for no kernel
        if plain:
            plain.start = start
            with suppress(soundfile.LibsndfileError):
                for block in plain:
                    yield block, plain.rate
                    start += len(block) / plain.rate
                return
        passed = 0  # FFmpeg's seeks are not exact, so it decodes its way there
        for block in thorough:
            skipped, passed = max(0, round(start * thorough.rate) - passed), passed + len(block)
            if skipped < len(block):
                yield block[skipped:], thorough.rate


def read_opening(path: str, onset: float, max_seconds: float) -> Sound:
    """As `read_file`, given the onset. Its digest, duration and outline are not the file's."""
    return cut_sound(_Opening(path, onset + max_seconds), max_seconds)


class _Opening:
    rate = 0
    warnings: tuple[str, ...] = ()

    def __init__(self, path: str, seconds: float) -> None:
        self._path, self._seconds = path, seconds

    def __iter__(self) -> Iterator[Floats]:
        frames = 0
        for block, rate in read_blocks(self._path, 0):
            self.rate = rate
            yield block
            if (frames := frames + len(block)) >= self._seconds * self.rate:
                return
