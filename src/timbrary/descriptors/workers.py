"""Spread work on files over processes.

A decoder that crashes or hangs takes only its worker with it, and that costs one file.

Threads gain little on short sounds. loky's processes start clean, and unlike those of
multiprocessing they do not run the user's script again.
"""

import atexit
import faulthandler
import gc
import os
import signal
import sys
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Future
from functools import partial
from itertools import islice
from typing import Any, Protocol, TypeVar

from timbrary.audio.files import read_ahead
from timbrary.descriptors import engine
from timbrary.errors import TimbraryError
from timbrary.lazy import resume_collecting
from timbrary.streams import batched

_Result = TypeVar("_Result")

_LARGEST_BATCH = 16
_FEWEST_PER_WORKER = 24  # fewer files are done before a worker has started
_BATCHES_AHEAD = 8  # for each worker; this bounds the results held in memory
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
_IDLE_SECONDS = 60
# A batch is given this long, and a second more for every so many bytes, before it counts as hung.
_PATIENCE_SECONDS, _BYTES_A_SECOND = 20, 250_000

LOST = "The process reading it crashed or hung."

# Workers take most of a second to start, so they wait a while for the next call.
_idle_pools: defaultdict[tuple[int, int], list[Any]] = defaultdict(list)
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
    isolate: bool = False,
) -> Generator[_Result, None, None]:
    """Yield `work(path)` in order, or `crashed(path)` for a file that kills its worker.

    `n_jobs` counts as in scikit-learn: None is one process, and -1 is one for each core. Work
    for one process is done in this one, unless `isolate` is set.
    Paths must be absolute, since a worker keeps the working folder that it started in.
    """
    workers = _count_workers(n_jobs, len(paths))
    engine.prepare()
    if workers == 1 and not isolate:
        yield from map(work, paths)
        return
    size = min(_LARGEST_BATCH, -(-len(paths) // (workers * _BATCHES_AHEAD)))
    batches = batched(paths, size)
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
    idle = _idle_pools[os.getpid(), workers]  # a forked child cannot use its parent's pool
    try:
        pool = idle.pop()
    except IndexError:
        pool = _new_pool(workers)
    taken: deque[list[str]] = deque()
    running: deque[Future[list[_Result]]] = deque()
    try:
        while True:
            for batch in islice(batches, workers * _BATCHES_AHEAD - len(taken)):
                taken.append(batch)
                running.append(pool.submit(_run_batch, work, batch, _PATIENCE_SECONDS))
            if not running:
                return []
            yield from running.popleft().result()
            taken.popleft()
    except BrokenExecutor:
        return list(taken)
    finally:
        if taken:
            pool.shutdown(kill_workers=True)
        else:
            idle.append(pool)


def _new_pool(workers: int) -> Any:
    import multiprocessing

    import loky

    # Dask's workers are daemons, which may have no children lest they leave orphans. Ours leave
    # with their parent.
    multiprocessing.current_process().daemon = False
    return loky.ProcessPoolExecutor(
        workers,
        timeout=_IDLE_SECONDS,
        initializer=_start_worker,
        initargs=(os.getpid(),),
        env=_ONE_THREAD,
    )


def _run_batch(work: Callable[[str], _Result], paths: list[str], patience: float) -> list[_Result]:
    with open(os.devnull, "w") as nowhere:
        # This timer needs no GIL, which a decoder may be holding.
        end_after = partial(faulthandler.dump_traceback_later, exit=True, file=nowhere)
        end_after(patience)
        try:
            end_after(patience + sum(map(read_ahead, paths)) / _BYTES_A_SECOND)
            results = [work(path) for path in paths]
        finally:
            faulthandler.cancel_dump_traceback_later()
    if not gc.isenabled():
        resume_collecting()
    return results


def _start_worker(parent: int) -> None:
    gc.disable()  # until the first batch has loaded Numba
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    threading.Thread(target=_exit_without, args=(parent,), daemon=True).start()
    engine.prepare()


def _exit_without(parent: int) -> None:
    """A parent that was killed cannot stop its workers, so they stop themselves."""
    if sys.platform == "win32":  # there, a process keeps its parent's id for ever
        import multiprocessing

        if handle := multiprocessing.parent_process():
            handle.join()
    else:
        while os.getppid() == parent:
            time.sleep(0.5)
    os._exit(1)
