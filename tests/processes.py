"""Real processes, for the tests that stop them, starve them or hide files from them."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress

import pytest

TIMBRARY = [sys.executable, "-m", "timbrary"]


@contextmanager
def running(*command, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    with subprocess.Popen([*map(str, command)], **options) as process:
        try:
            yield process
        finally:
            process.kill()


def on_a_terminal(*command):
    """A command's exit status, its output, and what it shows on a terminal that is its stderr."""
    screen, terminal = os.openpty()
    environment, shown = os.environ | {"TERM": "xterm", "COLUMNS": "300"}, b""
    with (
        open(screen, "rb", buffering=0) as reader,
        tempfile.TemporaryFile("w+") as output,
        running(*command, stdout=output, stderr=terminal, env=environment) as process,
    ):
        os.close(terminal)
        with suppress(OSError):  # Linux's way to say that the other end has closed
            while piece := reader.read(4096):
                shown += piece
        status = process.wait()
        output.seek(0)
        return status, output.read(), shown.decode()


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def spy(program):
    """Makes a program that writes its last argument to the file that is returned."""
    (record := program.with_suffix(".told")).touch()
    code = f"import sys\nopen({str(record)!r}, 'w').write(sys.argv[-1])"
    program.write_text(f"#!{sys.executable}\n{code}")
    program.chmod(0o755)
    return record


def with_disk(folder, size, *command):
    """A command that sees an empty disk of its own at `folder`. Nothing else sees it."""
    mount = f"mount -t tmpfs -o size={size} tmpfs {shlex.quote(str(folder))}"
    if os.system(f"unshare -rm {mount} 2>/dev/null"):
        pytest.skip("needs Linux's user namespaces")
    return ["unshare", "-rm", "sh", "-c", f'{mount} && exec "$@"', "sh", *map(str, command)]
