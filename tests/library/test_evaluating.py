import shutil

import pytest

from timbrary import TimbraryError

from signals import hat, kick, write

CLASSES = ["drum/hat", "drum/kick", "pluck"]


@pytest.fixture
def table(samples):
    """Writes the twelve sounds as a CSV file, with more columns from a function of their number."""

    def table(headings="", cells=lambda number: ""):
        rows = [
            f"{path.relative_to(samples)},{path.parent.name},{cells(int(path.stem[-1]))}"
            for path in sorted(samples.rglob("*.wav"))
        ]
        (samples / "t.csv").write_text("\n".join([f"path,label,{headings}", *rows]))
        return samples / "t.csv"

    return table


def test_a_folder_per_class_leaves_the_library_alone(library, samples):
    done = library.evaluate(samples)
    assert (done.sounds, done.accuracy, done.protocol) == (12, 1, "5 random folds")
    assert done.confusion == {name: {name: 4} for name in CLASSES}
    assert not library.path.exists()


@pytest.mark.parametrize(
    ("headings", "cells", "settings", "protocol"),
    [
        ("Fold", lambda n: "ABab"[n], {}, "the file's 2 folds"),
        ("group,fold", lambda n: f"{n},{n % 3}", {}, "the file's 3 folds"),
        ("group,fold", lambda n: f"kit{n},", {}, "4 folds, each group kept whole"),
        ("group", lambda n: ["kit", ""][n > 0], {}, "5 folds, each group kept whole"),
        ("fold", str, {"splits": 3}, "3 random splits, holding out 20% of each class"),
        ("fold", str, {"test_size": 0.5}, "10 random splits, holding out 50% of each class"),
    ],
)
def test_which_splits_are_used(library, table, headings, cells, settings, protocol):
    assert library.evaluate(table(headings, cells), **settings).protocol == protocol


def test_copies_cannot_vouch_for_each_other(library, tmp_path):
    # Each class has a kick and a hat, so only a copy among the examples could make an answer right.
    sounds = {"a": [kick(0), hat(0)], "b": [hat(1), kick(1)]}
    rows = ["path,label,fold"]
    for label, pair in sounds.items():
        for fold, sound in enumerate(pair):
            path = write(tmp_path / f"{label}{fold}.wav", sound)
            shutil.copy(path, f"{path}.wav")
            rows += [f"{path},{label},{fold}", f"{path}.wav,{label},{1 - fold}"]
    (tmp_path / "t.csv").write_text("\n".join(rows))
    done = library.evaluate(tmp_path / "t.csv")
    assert (done.sounds, done.accuracy) == (4, 0)
    assert "leaves out 4" in done.notes[-1]


def test_targets_make_a_path(library, table):
    source = table("Register", lambda n: ["low", "HIGH", "low", "high"][n])
    assert list(library.evaluate(source, target="register").recall) == ["HIGH", "low"]
    assert "kick/low" in library.evaluate(source, target="label, register").recall
    assert "low/kick" in library.train("kinds", source, target="register,label").classes


def test_bad_files_are_named_and_left_out(library, samples, table):
    source = table()
    (samples / "pluck" / "Pluck0.wav").unlink()
    (samples / "pluck" / "Pluck1.wav").write_bytes(b"")
    shutil.copy(samples / "drum" / "hat" / "Hat0.wav", samples / "drum" / "kick" / "Kick0.wav")
    done = library.evaluate(source)
    assert done.sounds == 8
    assert [each.reason for each in done.failures] == [
        "There is no such file; correct or delete line 10 of t.csv.",
        "The file is empty.",
        *["The same audio is listed as hat and as kick; choose one."] * 2,
    ]


def test_the_report_does_not_give_away_where_the_sounds_are(library, samples, tmp_path):
    write(samples / "pluck" / "odd.wav", kick(5))
    library.evaluate(samples, report=tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "odd.wav" in page
    assert tmp_path.name not in page


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"method": "svm"}, "choose from auto, gaussian"),
        ({"descriptors": ["pich"]}, "did you mean 'pitch'"),
        ({"target": "family"}, 'columns "path" and "family"; it has path, label, fold'),
        ({"splits": 0}, "1 to 1,000 splits"),
        ({"test_size": 20}, "between 0 and 1"),
        ({"seed": -1}, "0 or more"),
        ({"report": "t.csv"}, "must end in .html"),
        ({"report": "nowhere/r.html"}, "no folder"),
        ({}, "Hat0.wav has no fold"),
    ],
)
def test_what_cannot_be_done_says_what_to_do(library, table, settings, message):
    with pytest.raises(TimbraryError, match=message):
        library.evaluate(table("fold", lambda n: n or ""), **settings)


def test_a_single_class(library, samples):
    shutil.rmtree(samples / "drum")
    with pytest.raises(TimbraryError, match="only the class pluck; give it sounds of two"):
        library.evaluate(samples)
