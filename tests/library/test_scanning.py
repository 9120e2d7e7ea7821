import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from pytest import approx

from timbrary import Library, TimbraryError

from signals import hat, kick, pluck, write


def counts(report):
    return report.analysed, report.unchanged, report.failed


def paths(library):
    return [match.path for match in library.search()]


def test_a_rescan_analyses_only_what_changed(library, samples):
    assert counts(library.scan(samples)) == (12, 0, 0)
    assert counts(library.scan(samples)) == (0, 12, 0)
    write(samples / "new.wav", kick(9))
    write(samples / "pluck" / "Pluck0.wav", pluck(seconds=0.25))
    assert counts(library.scan()) == (2, 11, 0)
    assert library.search("pluck 0")[0].duration == 0.25
    assert library.status().sounds == 13


def test_sounds_are_only_read(library, samples):
    def snapshot():
        return {path: path.stat().st_mtime_ns for path in samples.rglob("*")}

    before = snapshot()
    library.scan(samples)
    library.train("kinds", samples)
    library.forget(samples)
    assert snapshot() == before


def test_a_bad_file_is_reported_until_it_is_mended(library, samples):
    (samples / "bad.wav").write_text("<html>")
    assert counts(library.scan(samples)) == (12, 0, 1)
    [failure] = library.status().failures
    assert (failure.path, "not audio" in failure.reason) == (str(samples / "bad.wav"), True)
    assert len(library.search()) == 12
    write(samples / "bad.wav", hat(9))
    assert counts(library.scan(samples)) == (1, 12, 0)
    assert library.status().failed == 0


def test_overlapping_arguments_count_each_file_once(library, samples):
    report = library.scan([samples / "drum", samples, samples / "pluck" / "Pluck0.wav"], samples)
    assert counts(report) == (12, 0, 0)
    assert library.status().folders == [str(samples)]


def test_a_deleted_file_leaves(library, samples):
    library.scan(samples)
    (samples / "pluck" / "Pluck0.wav").unlink()
    assert library.scan(samples).removed == 1
    assert (
        len(paths(library)) == len(library.similar(samples / "pluck" / "Pluck1.wav", 99)) + 1 == 11
    )


def test_only_forget_drops_offline_files(library, samples):
    library.train("kinds", samples)
    shutil.rmtree(samples / "drum")
    assert [library.scan(samples).offline for _ in range(2)] == [8, 8]
    assert library.forget(samples / "drum" / "hat", offline=True) == 4
    assert library.forget(offline=True) == 4
    assert (library.status().sounds, len(library.train("kinds").classes)) == (4, 3)
    with pytest.raises(TimbraryError, match="Name a folder"):
        library.forget()


def test_a_drive_that_is_unplugged_during_a_scan(library, samples):
    library.scan(samples)
    unplug = lambda done, _: done == 1 and samples.rename(samples.with_name("away"))  # noqa: E731
    Library(n_jobs=None, progress=unplug).scan(samples, max_seconds=0.1)
    library.scan(samples)
    assert [match.offline for match in library.search()] == [True] * 12


def test_another_version_of_the_analysis_renews_sounds_and_models(library, samples, tmp_path):
    library.train("kinds", samples)
    before = library.search("kinds:drum"), library.explain("kinds")
    (samples / "pluck").rename(tmp_path / "away")
    code = f"""import timbrary.descriptors.catalogue as catalogue
catalogue.ANALYSIS_VERSION += 1
import os, timbrary, warnings
warnings.simplefilter("ignore")  # of the built-in model, which a release would bring up to date
library = timbrary.Library(n_jobs=None)
assert len(library.search("pluck")) == 4
assert library.scan({str(samples)!r}).analysed == 8
assert len(library.explain("kinds").separators[0].typical) == 2
os.rename({str(tmp_path / "away")!r}, {str(samples / "pluck")!r})
assert library.scan().analysed == 4
print(repr((library.search("kinds:drum"), library.explain("kinds"))))"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == f"{before!r}\n"
    with pytest.raises(TimbraryError, match="newer Timbrary"):
        library.status()


@pytest.mark.parametrize("leaves_mount_point", [False, True])
def test_an_unplugged_drive_stays_searchable(library, samples, leaves_mount_point):
    write(samples / "top.wav", kick(9))
    library.scan(samples)
    away = samples.rename(samples.with_name("away"))
    if leaves_mount_point:
        samples.mkdir()
    assert library.scan(samples).offline == library.status().offline == 13
    assert [match.offline for match in library.search()] == [True] * 13
    away.replace(samples)
    assert counts(library.scan(samples)) == (0, 13, 0)
    assert library.status().offline == 0


def test_a_linked_folder_goes_offline_with_its_target(library, samples, tmp_path):
    write(tmp_path / "drive" / "far.wav", kick(9))
    (samples / "link").symlink_to(tmp_path / "drive")
    assert library.scan(samples).analysed == 13
    (tmp_path / "drive").rename(tmp_path / "away")
    assert library.scan(samples).offline == 1


def test_a_sibling_with_a_longer_name_is_left_alone(library, samples):
    write(samples.with_name("Samples2") / "a.wav", kick(9))
    library.scan(samples.with_name("Samples2"))
    assert library.scan(samples).offline == 0
    assert library.forget(samples) == 12
    assert library.status().sounds == 1
    assert library.scan(samples).analysed == 12


def test_an_interrupted_scan_resumes(library, samples):
    def interrupt(done, total):
        if done == 6:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Library(library.path, progress=interrupt).scan(samples)
    assert counts(library.scan(samples)) == (7, 5, 0)


def test_a_new_span_outdates_only_longer_sounds(library, samples):
    library.scan(samples)
    assert counts(library.scan(samples / "drum", max_seconds=0.4)) == (4, 8, 0)
    assert counts(library.scan()) == (0, 12, 0)
    [found] = library.describe(samples / "pluck" / "Pluck0.wav", frames=True)
    assert found.frames["time"][-1] == approx(0.38, abs=0.02)


def test_a_name_that_is_not_utf8(library, tmp_path):
    path = write(tmp_path / os.fsdecode(b"caf\xe9/\xe9t\xe9.wav"), kick())
    library.scan(tmp_path)
    assert paths(library) == [path]
    assert counts(library.scan(tmp_path)) == (0, 1, 0)


def test_a_mistyped_folder(library, tmp_path):
    with pytest.raises(TimbraryError, match="There is no folder"):
        library.scan(tmp_path / "Smaples")
    assert counts(library.scan(tmp_path / "Smaples", write(tmp_path / "a.wav", kick()))) == (
        1,
        0,
        1,
    )


def test_reading_makes_no_library(library):
    assert (library.status().sounds, library.search()) == (0, [])
    assert not library.path.exists()


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 2", "newer Timbrary"),
        ("PRAGMA application_id = 1", "not a Timbrary"),
    ],
)
def test_a_foreign_database_is_refused_untouched(library, samples, statement, message):
    library.scan(samples)
    with closing(sqlite3.connect(library.path)) as db:
        db.execute(statement)
    before = library.path.read_bytes()
    with pytest.raises(TimbraryError, match=message):
        library.scan(samples)
    assert library.path.read_bytes() == before


def test_a_sound_given_as_the_library_is_refused_untouched(samples):
    path = samples / "pluck" / "Pluck0.wav"
    before = path.read_bytes()
    with pytest.raises(TimbraryError, match="not a database"):
        Library(path).scan(samples)
    assert path.read_bytes() == before
