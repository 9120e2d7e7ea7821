"""Spread work on files over processes.

Threads gain little on short sounds. loky's processes start clean, and unlike those of
multiprocessing they do not run the user's script again.
"""

import atexit
import gc
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Future
from functools import cache
from itertools import islice
from typing import Any, Protocol, TypeVar

from timbrary.audio.files import read_ahead
from timbrary.errors import TimbraryError

_Result = TypeVar("_Result")

_LARGEST_BATCH = 16
_FEWEST_PER_WORKER = 24  # fewer files are done before a worker has started
_BATCHES_AHEAD = 8  # for each worker; this bounds the results held in memory
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
_IDLE_SECONDS = 60

# Workers take most of a second to start, so they wait a while for the next call.
_idle_pools: dict[tuple[int, int], Any] = {}
atexit.register(_idle_pools.clear)  # any later, and loky would find its own modules gone


class Files(Protocol):
    """Paths that can be counted, though they need not all be in memory."""

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[str]: ...


def map_files(
    work: Callable[[str], _Result],
    paths: Files,
    n_jobs: int | None,
    crashed: Callable[[str], _Result],
) -> Generator[_Result, None, None]:
    """Yield `work(path)` in order, or `crashed(path)` for a file that kills its worker.

    `n_jobs` counts as in scikit-learn: None is one process, and -1 is one for each core.
    Paths must be absolute, since a worker keeps the working folder that it started in.
    """
    workers = _count_workers(n_jobs, len(paths))
    if workers == 1:
        yield from map(work, paths)
        return
    size = min(_LARGEST_BATCH, len(paths) // (workers * _BATCHES_AHEAD))
    remaining = iter(paths)
    batches = iter(lambda: list(islice(remaining, size)), [])
    while unfinished := (yield from _until_crash(work, batches, workers)):
        suspects = [[path] for batch in unfinished for path in batch]
        while suspects:  # one at a time, so that the next crash names its file
            queue = iter(suspects)
            if unfinished := (yield from _until_crash(work, queue, 1)):
                yield crashed(unfinished[0][0])
            suspects = [*unfinished[1:], *queue]


def _count_workers(n_jobs: int | None, files: int) -> int:
    if n_jobs == 0:
        raise TimbraryError("The number of jobs cannot be 0; -1 means one for each core.")
    if n_jobs is None or n_jobs == 1 or files < 2 * _FEWEST_PER_WORKER:
        return 1
    import loky

    wanted: int = n_jobs if n_jobs > 0 else loky.cpu_count() + 1 + n_jobs
    return max(1, min(wanted, files // _FEWEST_PER_WORKER))


def _until_crash(
    work: Callable[[str], _Result], batches: Iterator[list[str]], workers: int
) -> Generator[_Result, None, list[list[str]]]:
    """Yield results. If a worker dies, return the batches that were taken and not finished."""
    import loky

    key = (os.getpid(), workers)  # a forked child cannot use its parent's pool
    pool = _idle_pools.pop(key, None) or loky.ProcessPoolExecutor(
        workers,
        timeout=_IDLE_SECONDS,
        initializer=_start_worker,
        initargs=(os.getpid(),),
        env=_ONE_THREAD,
    )
    taken: deque[list[str]] = deque()
    running: deque[Future[list[_Result]]] = deque()
    try:
        while True:
            for batch in islice(batches, workers * _BATCHES_AHEAD - len(taken)):
                taken.append(batch)
                running.append(pool.submit(_run_batch, work, batch))
            if not running:
                return []
            yield from running.popleft().result()
            taken.popleft()
    except BrokenExecutor:
        return list(taken)
    finally:
        if taken or workers == 1 or _idle_pools.setdefault(key, pool) is not pool:
            pool.shutdown(kill_workers=bool(taken))


def _run_batch(work: Callable[[str], _Result], paths: list[str]) -> list[_Result]:
    for path in paths:
        read_ahead(path)
    results = [work(path) for path in paths]
    _freeze_what_is_loaded()
    return results


@cache
def _freeze_what_is_loaded() -> None:
    """loky collects garbage every second, and would walk through all of Numba each time."""
    gc.freeze()


def _start_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    threading.Thread(target=_exit_without, args=(parent,), daemon=True).start()


def _exit_without(parent: int) -> None:
    """A parent that was killed cannot stop its workers, so they stop themselves."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)
