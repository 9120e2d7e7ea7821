import os
import subprocess
import sys

import pytest

from timbrary import DescriptorExtractor, TimbraryError
from timbrary.descriptors.workers import map_files

from signals import hat, pluck, write


def test_a_file_that_kills_its_worker_costs_only_itself():
    def work(path):
        return os._exit(1) if path in ("7", "50") else path

    paths = [str(n) for n in range(60)]
    found = list(map_files(work, paths, 2, crashed=lambda path: f"lost {path}"))
    assert found == [f"lost {path}" if path in ("7", "50") else path for path in paths]


def test_the_work_is_done_in_other_processes():
    assert os.getpid() not in map_files(lambda _: os.getpid(), ["file"] * 60, 2, str)


def test_zero_jobs():
    with pytest.raises(TimbraryError, match="cannot be 0"):
        list(map_files(str, ["file"], 0, str))


def test_a_script_needs_no_main_guard(tmp_path):
    for n in range(50):
        write(tmp_path / f"{n}.wav", hat(n))
    script = tmp_path / "script.py"
    script.write_text("import timbrary\nprint(timbrary.Library(n_jobs=2).scan('.').analysed)")
    done = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("50\n", "")


def test_waiting_workers_follow_the_working_folder(tmp_path, monkeypatch):
    for seconds in (0.2, 0.3):
        write(tmp_path / str(seconds) / "a.wav", pluck(seconds=seconds))
        monkeypatch.chdir(tmp_path / str(seconds))
        found = DescriptorExtractor(["duration"], n_jobs=2).transform(["a.wav"] * 50)
        assert set(found.ravel()) == {seconds}
