import csv
import json

import pytest
from pyarrow import parquet
from pytest import approx

from timbrary import describe, descriptor_names

from signals import hat, pluck, write


@pytest.fixture(autouse=True)
def pack(tmp_path):
    write(tmp_path / "pack" / "=a, b.wav", pluck())
    write(tmp_path / "pack" / "hat.wav", hat())
    (tmp_path / "pack" / "nothing.wav").touch()
    return tmp_path / "pack"


def read_table(path):
    if path.suffix == ".parquet":
        return parquet.read_table(path).to_pylist()
    with path.open(encoding="utf-8", newline="") as file:
        return [{name: cell or None for name, cell in row.items()} for row in csv.DictReader(file)]


def test_json_lines(records, run, pack, tmp_path):
    lines = tone, noisy, bad = records("describe", "pack")
    assert list(tone["descriptors"]) == descriptor_names()
    assert (tone["path"], tone["warnings"]) == (str(pack / "=a, b.wav"), [])
    assert tone["descriptors"]["pitch"] == describe(pack / "=a, b.wav")["pitch"]
    assert noisy["descriptors"]["pitch"] is None
    assert bad == {"path": str(pack / "nothing.wav"), "error": "The file is empty."}
    run("describe", "pack", "-o", "out.jsonl")
    assert list(map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())) == lines


def test_frames_as_json(records):
    [line] = records("describe", "pack/=a, b.wav", "--frames", "--set", "fundamental.mean")
    assert list(line["frames"]) == ["time", "fundamental"]
    assert line["frames"]["fundamental"] == approx([220] * 20, rel=0.01)


@pytest.mark.parametrize("name", ["out.CSV", "out.parquet"])
def test_a_row_for_each_file(run, pack, tmp_path, name):
    run("describe", "pack", "-o", name)
    tone, noisy, bad = read_table(tmp_path / name)
    assert list(tone) == ["path", *descriptor_names(), "warnings", "error"]
    assert tone["path"] == str(pack / "=a, b.wav")
    assert float(tone["pitch"]) == describe(tone["path"])["pitch"]
    assert (noisy["pitch"], noisy["error"]) == (None, None)
    assert (bad["duration"], bad["error"]) == (None, "The file is empty.")


@pytest.mark.parametrize("name", ["out.csv", "out.parquet"])
def test_a_row_for_each_frame(run, pack, tmp_path, name):
    run("describe", "pack", "--frames", "-o", name)
    rows = [row for row in read_table(tmp_path / name) if row["path"] == str(pack / "hat.wav")]
    expected = describe(pack / "hat.wav", frames=True)
    for track in ("time", "mfcc_3"):
        assert [float(row[track]) for row in rows] == approx(expected[track])


def test_a_failed_run_keeps_the_old_output(run, tmp_path):
    (tmp_path / "out.csv").write_text("precious")
    run("describe", "pack/nothing.wav", "-o", "out.csv", status=1)
    assert (tmp_path / "out.csv").read_text() == "precious"
    assert not list(tmp_path.glob(".out*"))


@pytest.mark.parametrize(
    ("arguments", "row"),
    [
        (["pack/=a, b.wav"], ["pitch", "220", "Hz"]),
        (
            ["pack/=a, b.wav", "--set", "cuidado"],
            [
                "track",
                "unit",
                "mean",
                "std",
                "derivative",
                "correlation",
                "slope",
                "modulation_depth",
            ],
        ),
        (["pack", "--set", "duration,pitch"], ["0.2", "-", "pack/hat.wav"]),
        (["pack/hat.wav", "--frames", "--set", "energy.mean"], ["time", "energy"]),
    ],
)
def test_tables(run, arguments, row):
    assert row in [line.split() for line in run("describe", *arguments).stdout.splitlines()]


def test_listing_descriptors(records):
    listed = {each["name"]: each["unit"] for each in records("descriptors")}
    assert list(listed) == descriptor_names()
    assert (listed["spectral_centroid.slope"], listed["noisiness.derivative"]) == ("Hz/s", "1/s")
