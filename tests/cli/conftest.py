import json
import subprocess

import pytest

from processes import TIMBRARY


@pytest.fixture
def run(tmp_path):
    """Run the real command in a process of its own, and check how it exits."""

    def run(*arguments, status=0):
        command = [*TIMBRARY, *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture
def records(run):
    def records(*arguments, status=0):
        lines = run(*arguments, "--json", status=status).stdout.splitlines()
        return [json.loads(line, parse_constant=pytest.fail) for line in lines]

    return records
