import json
import os
import re
import signal
import subprocess
import time
from pathlib import Path

import pytest

import timbrary

from processes import TIMBRARY, on_a_terminal
from signals import kick, noise, write


def test_the_main_job_as_json(records, samples, tmp_path):
    (samples / "bad.wav").touch()
    new = write(tmp_path / "new.wav", kick(5))
    assert (
        records("scan", "Samples")[0].items()
        >= {"analysed": 12, "unchanged": 0, "failed": 1}.items()
    )
    assert records("status")[0].items() >= {"sounds": 12, "offline": 0, "failed": 1}.items()
    assert records("label", "kinds", "kick", "Samples/drum/kick")[0]["labelled"] == 4
    (tmp_path / "more.csv").write_text("path,label\nSamples/pluck/Pluck0.wav,pluck\n")
    assert records("train", "kinds", "--from", "more.csv")[0]["classes"] == {"kick": 4, "pluck": 1}
    [answer] = records("classify", "new.wav", "--taxonomy", "kinds")
    assert (answer["path"], answer["label"]) == (new, "kick")
    assert answer["confidence"] == answer["probabilities"]["kick"]
    nearest = records("similar", "new.wav", "-n", 3)
    assert [Path(each["path"]).parent.name for each in nearest] == ["kick"] * 3
    assert nearest[0]["distance"] < nearest[2]["distance"]
    assert records("search", "hat", "2")[0]["path"] == str(samples / "drum" / "hat" / "Hat2.wav")
    assert len(records("search", "")) == 12
    assert records("unlabel", "kinds", "Samples/pluck") == [{"unlabelled": 1}]
    assert records("forget", "Samples/drum") == [{"forgotten": 8}]


def test_the_main_job_for_people(run, samples):
    write(samples / "drum" / "kick" / os.fsdecode(b"[red]\x1b[2J\xe9.wav"), kick(7))
    (samples / "bad.wav").touch()
    scan = run("scan", "Samples")
    assert scan.stdout == "13 analysed, 0 unchanged, 1 failed\n"
    assert scan.stderr == f"{samples / 'bad.wav'}: The file is empty.\n"
    assert "5       drum/kick" in run("train", "kinds", "--from", "Samples").stdout
    assert "kinds     3        13      yes" in run("status").stdout
    table = run("classify", "Samples", "-t", "kinds").stdout
    assert re.search(r"pluck +your label +G3 .*tonal +Samples/pluck/Pluck0.wav", table)
    assert "Samples/pluck/Pluck1.wav" in run("similar", "Samples/pluck/Pluck0.wav", "-n", 3).stdout
    found = run("search", "red").stdout
    assert "0.30 s  drum/kick" in found
    assert "Samples/drum/kick/[red]\\x1b[2J\\udce9.wav" in found


def test_a_first_scan_needs_no_labels_and_then_learns(run, records, samples):
    run("scan", "Samples")
    [answer] = records("classify", "Samples/drum/kick/Kick0.wav")
    assert (answer["label"], answer["kind"]) == ("drum/kick", "one-shot")
    assert "dark" in answer["character"]
    assert len(records("search", "sounds:kick")) == 4
    near = records("similar", answer["path"], "--by", "envelope", "--where", "hat")
    assert [Path(each["path"]).parent.name for each in near] == ["hat"] * 4
    run("label", "mine", "boom", answer["path"])
    assert len(records("suggest", "mine", "-n", 2)) == 2
    assert len(run("suggest", "mine").stdout.splitlines()) == 11
    assert "Kick" in records("similar", answer["path"], "--taxonomy", "mine")[0]["path"]
    assert run("classify", "Samples/pluck", "-t", "mine").stdout.count("unknown") == 4


def test_the_library_option_works_on_either_side(run, records, samples, library):
    run("--library", "other.db", "scan", samples)
    assert records("status", "--library", "other.db")[0]["sounds"] == 12
    assert not library.path.exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["scan", "nowhere"], "There is no folder"),
        (["scan", "."], "There are no sound files there."),
        (["describe", "gone.wav"], "There is no such file."),
        (["describe", "gone.wav", "--set", "nope"], "There is no set 'nope'"),
        (["describe", "gone.wav", "-o", "out.wav"], "Name the file .csv, .jsonl or .parquet"),
        (["describe", "gone.wav", "-o", "nowhere/out.csv"], "nowhere/out.csv: No such file"),
        (["classify", "a.wav", "--taxonomy", "drums"], "There is no taxonomy drums"),
        (["train", "drums", "--from", "gone.csv"], "There is no file or folder"),
        (["status", "--library", "."], "is a folder"),
    ],
)
def test_a_run_that_can_do_nothing_says_one_sentence(run, arguments, message):
    done = run(*arguments, status=1)
    [line] = done.stderr.splitlines()
    assert message in line
    assert not done.stdout


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_scan_keeps_its_work_and_resumes(records, library, tmp_path, stop):
    write(tmp_path / "many" / "0.wav", 0.1 * noise(10))
    for n in range(1, 600):
        (tmp_path / "many" / f"{n}.wav").hardlink_to(tmp_path / "many" / "0.wav")
    command = [*TIMBRARY, "scan", tmp_path / "many", "--jobs", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as scan:
        while scan.poll() is None and not library.status().sounds:
            time.sleep(0.02)
        scan.send_signal(stop)
        errors = scan.communicate(timeout=60)[1]  # ends only when the workers have gone too
    assert stop == signal.SIGKILL or not errors
    kept = library.status().sounds
    [report] = records("scan", "many")
    assert 0 < kept < 600
    assert (report["analysed"], report["unchanged"]) == (600 - kept, kept)


def test_the_demo(records, run, library):
    [demo] = records("demo")
    answers = demo["classifications"]
    assert sum(each["label"] == demo["truth"][each["path"]] for each in answers) >= 0.8 * len(
        answers
    )
    assert {each["source"] for each in answers} == {"model"}
    assert f"of {len(answers)} right." in run("demo").stdout
    assert not library.path.exists()
    bundled = Path(timbrary.__file__).parent.glob("data/demo/**/*.*")
    assert sum(path.stat().st_size for path in bundled) < 2_000_000


@pytest.mark.parametrize("command", ["scan", "describe"])
def test_a_terminal_gets_a_progress_bar(samples, command):
    (samples / "bad.wav").touch()
    status, output, shown = on_a_terminal(*TIMBRARY, command, samples, "--json")
    assert status == 0
    assert "13 of 13; time left" in shown
    assert "The file is empty." in shown
    assert all(json.loads(line) for line in output.splitlines())
