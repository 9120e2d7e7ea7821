"""Read files on a Dask cluster whose workers see them under the same paths.

Each of Dask's threads hands its batch to a process of its own, as a local scan does. So a plain
`dask worker` uses all its cores, and a decoder that crashes or hangs costs only its file.
"""

import os
import time
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import CancelledError
from itertools import islice
from typing import Any

import timbrary
from timbrary.descriptors.catalogue import ANALYSIS_VERSION
from timbrary.descriptors.workers import Files
from timbrary.errors import TimbraryError
from timbrary.library.reading import Reading, read_here
from timbrary.streams import batched

_LARGEST_BATCH = 64
_BATCHES_AHEAD = 4  # for each thread; this bounds the results held in memory
_CONNECT_SECONDS, _WORKERLESS_SECONDS, _POLL_SECONDS = 10, 60, 0.5
_RESUME = "what was done is kept, so scan again once it is mended"

_Answer = tuple[str, list[int], list[tuple[Any, ...]]]  # a worker's version, sizes and readings


def read_on_cluster(
    paths: Files, max_seconds: float, analyse: bool, address: str
) -> Generator[Reading, None, None]:
    """One for each path, in order."""
    with _connect(address) as client:
        threads, counted = _await_threads(client), time.monotonic()
        size = min(_LARGEST_BATCH, -(-len(paths) // (threads * _BATCHES_AHEAD)))
        batches, task = batched(paths, size), _task()
        running: deque[tuple[list[str], Any]] = deque()
        while True:
            if time.monotonic() > counted + _CONNECT_SECONDS:  # workers come and go
                threads, counted = _await_threads(client), time.monotonic()
            for batch in islice(batches, max(0, threads * _BATCHES_AHEAD - len(running))):
                arguments = (version(), tuple(batch), max_seconds, analyse)
                running.append((batch, client.submit(task, arguments, pure=False)))
            if not running:
                return
            batch, future = running.popleft()
            yield from _checked(batch, *_result(client, future))


def version() -> str:
    return f"Timbrary {timbrary.__version__} with analysis {ANALYSIS_VERSION}"


def read_batch(paths: list[str], max_seconds: float, analyse: bool) -> tuple[list[int], list[Any]]:
    """On a worker: the size of each file as it looks from there, and its reading."""
    return list(map(_size, paths)), list(map(tuple, read_here(paths, max_seconds, analyse, 1)))


def _task() -> Callable[..., tuple[str, _Answer]]:
    """A nested function travels as code, so it runs even where Timbrary is absent or different."""

    def read(arguments: tuple[str, tuple[str, ...], float, bool]) -> tuple[str, _Answer]:
        import distributed

        worker = f"{distributed.get_worker().address}"
        try:
            from timbrary.library import cluster
        except ImportError:
            return worker, ("no Timbrary", [], [])
        wanted, paths, seconds, analyses = arguments
        if cluster.version() != wanted:
            return worker, (cluster.version(), [], [])
        return worker, (wanted, *cluster.read_batch(list(paths), seconds, analyses))

    return read


def _checked(paths: list[str], worker: str, answer: _Answer) -> list[Reading]:
    theirs, sizes, readings = answer
    if theirs != version():
        raise TimbraryError(
            f"The worker {worker} has {theirs}, but this is {version()}; install the same there."
        )
    for path, size in zip(paths, sizes, strict=True):
        if size != (own := _size(path)) and own >= 0:
            raise TimbraryError(
                f"The worker {worker} cannot read {path}, or sees another file there; every "
                "worker needs the same files under the same paths."
            )
    return [Reading(*reading) for reading in readings]


def _size(path: str) -> int:
    try:
        return os.stat(path).st_size if os.access(path, os.R_OK) else -1
    except OSError:
        return -1


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise TimbraryError("A cluster needs Dask; run `pip install distributed`.") from error
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TimbraryError(f"No Dask scheduler answers at {address}.") from error


def _await_threads(client: Any) -> int:
    deadline = time.monotonic() + _WORKERLESS_SECONDS
    while time.monotonic() < deadline:
        try:
            if threads := sum(client.nthreads().values()):
                return int(threads)
        except (OSError, AttributeError) as error:  # a client that gave up has no scheduler
            raise TimbraryError(f"The scheduler has gone; {_RESUME}.") from error
        time.sleep(_POLL_SECONDS)
    raise TimbraryError(f"The cluster has no workers; {_RESUME}.")


def _result(client: Any, future: Any) -> tuple[str, _Answer]:
    """Dask itself runs a batch again if its worker dies."""
    from distributed import KilledWorker

    while True:
        try:
            result: tuple[str, _Answer] = future.result(_POLL_SECONDS)
            return result
        except TimeoutError:
            _await_threads(client)
        except CancelledError as error:
            raise TimbraryError(f"The scheduler has gone; {_RESUME}.") from error
        except KilledWorker as error:
            raise TimbraryError(f"The cluster's workers keep dying; {_RESUME}.") from error
        except Exception as error:  # such as a worker whose installation is broken
            raise TimbraryError(f"A worker failed with {error!r}; {_RESUME}.") from error
