"""One scan for the `Scanner`. It reports in JSON Lines, and stops when its input is closed."""

import _thread
import json
import os
import signal
import sys
import threading
import time
from contextlib import suppress

from threadpoolctl import threadpool_limits

from timbrary.errors import TimbraryError
from timbrary.library import upkeep
from timbrary.library.library import Library

_REPORT_SECONDS = 0.2
_PREPARE_SECONDS, _PREPARE_SHARE = 0.6, 0.1  # at most this often, and for this share of the time
_NICENESS, _MEMORY_MB = 15, 40


class _Reporter:
    """Tells the server how far the scan is, and now and then gets new sounds ready for the page."""

    def __init__(self, path: str) -> None:
        self._library = Library(path, memory_mb=_MEMORY_MB)
        self._started = self._report_at = self._prepare_at = 0.0

    def __call__(self, done: int, total: int) -> None:
        now, news = time.monotonic(), {}
        if done == 1:
            self._started = now
        if now > self._prepare_at:
            cost = time.process_time()
            with self._library.connect() as db:
                news["prepared"] = upkeep.while_scanning(db)
            cost = time.process_time() - cost
            self._prepare_at = time.monotonic() + max(_PREPARE_SECONDS, cost / _PREPARE_SHARE)
        if news or done == total or now > self._report_at:
            self._report_at = now + _REPORT_SECONDS
            left = (now - self._started) / (done - 1) * (total - done) if done > 1 else None
            _report(is_running=True, done=done, total=total, seconds_left=left, **news)


def main() -> None:
    path, n_jobs, folders = json.loads(sys.argv[1])
    if sys.platform != "win32":  # there, the server sets the priority
        os.nice(_NICENESS)
    try:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=_await_stop, args=(_take_input(),), daemon=True).start()
        try:
            library = Library(path, n_jobs=n_jobs, progress=_Reporter(path), memory_mb=_MEMORY_MB)
            with threadpool_limits(1):
                done = library.scan(*folders)
        finally:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
        _report(counts={name: n for name, n in vars(done).items() if isinstance(n, int)})
    except (TimbraryError, OSError) as error:
        _report(error=str(error))
    except KeyboardInterrupt:
        _report()


def _take_input() -> int:
    """On Windows, importing SciPy or starting a worker hangs while standard input is being read."""
    private = os.dup(sys.stdin.fileno())
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    return private


def _await_stop(commands: int) -> None:
    os.read(commands, 1)
    _thread.interrupt_main()


def _report(**message: object) -> None:
    with suppress(OSError):  # the server has gone, which also stops the scan
        os.write(sys.stdout.fileno(), f"{json.dumps(message)}\n".encode())


if __name__ == "__main__":
    main()
