"""Run scans in a process of their own, at low priority, so that the page stays quick meanwhile."""

import json
import os
import subprocess
import sys
import threading
from dataclasses import dataclass
from typing import Any

from timbrary.library.library import Library

# In a group of its own, it is stopped by the server and not by the terminal's Ctrl-C.
_APART: dict[str, Any]
if sys.platform == "win32":
    _APART = {
        "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP
        | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    }
else:
    _APART = {"process_group": 0}


@dataclass(frozen=True)
class Scan:
    is_running: bool = False
    done: int = 0
    total: int = 0  # 0 while it is still looking for files
    seconds_left: float | None = None
    counts: dict[str, int] | None = None  # as in `scan --json`, once it has finished
    error: str | None = None


class Scanner:
    def __init__(self, library: Library) -> None:
        self.state, self._library = Scan(), library
        self.prepared: dict[str, Any] = {}  # the revisions that the running scan last cached
        self._waiting: list[list[str]] = []
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def start(self, folders: list[str]) -> None:
        """After any scan that is running. With no folders, all that were scanned before."""
        with self._lock:
            if folders not in self._waiting:
                self._waiting.append(folders)
            if not self.state.is_running:
                self._start_next()

    def stop(self) -> None:
        """What has been analysed is kept."""
        with self._lock:
            self._waiting.clear()
            if self._process and self._process.stdin:
                self._process.stdin.close()

    def _start_next(self) -> None:
        arguments = [os.fspath(self._library.path), self._library.n_jobs, self._waiting.pop(0)]
        self._process = process = subprocess.Popen(
            # -P keeps modules in the working folder from standing in for real ones.
            [sys.executable, "-P", "-m", "timbrary.web.scan_process", json.dumps(arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            **_APART,
        )
        self.state = Scan(is_running=True)
        threading.Thread(target=self._follow, args=(process,), daemon=True).start()

    def _follow(self, process: "subprocess.Popen[bytes]") -> None:
        ending = Scan(error="The scan stopped unexpectedly. What it had analysed is kept.")
        with process:
            for message in map(json.loads, process.stdout or ()):
                self.prepared = message.pop("prepared", self.prepared)
                if not (state := Scan(**message)).is_running:
                    ending = state
                    break
                self.state = state
        with self._lock:
            self.prepared = {}
            if self._waiting:
                self._start_next()
            else:
                self.state = ending
