"""Real processes, for the tests that stop them, starve them or hide files from them."""

import os
import shlex
import subprocess
import sys
import time
from contextlib import contextmanager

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
