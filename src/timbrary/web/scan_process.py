"""One scan for the `Scanner`. It reports in JSON Lines, and stops when its input is closed."""

import _thread
import json
import os
import signal
import sys
import threading
import time
from contextlib import suppress

from timbrary.errors import TimbraryError
from timbrary.library.library import Library

_REPORT_SECONDS = 0.2
_NICENESS = 15


def main() -> None:
    path, n_jobs, folders = json.loads(sys.argv[1])
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    due = 0.0

    def progress(done: int, total: int) -> None:
        nonlocal due
        if done == total or time.monotonic() > due:
            due = time.monotonic() + _REPORT_SECONDS
            _report(done=done, total=total)

    try:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=_await_stop, daemon=True).start()
        try:
            done = Library(path, n_jobs=n_jobs, progress=progress, memory_mb=40).scan(*folders)
        finally:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
        _report(counts={name: n for name, n in vars(done).items() if isinstance(n, int)})
    except (TimbraryError, OSError) as error:
        _report(error=str(error))
    except KeyboardInterrupt:
        _report()


def _await_stop() -> None:
    os.read(sys.stdin.fileno(), 1)
    _thread.interrupt_main()


def _report(**message: object) -> None:
    with suppress(OSError):  # the server has gone, which also stops the scan
        os.write(sys.stdout.fileno(), f"{json.dumps(message)}\n".encode())


if __name__ == "__main__":
    main()
