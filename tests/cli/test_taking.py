import shutil

from processes import TIMBRARY, on_a_terminal


def test_terms_that_look_like_options(records, library, samples):
    library.train("kinds", samples)
    assert len(records("search", "-hat", "-snare", "-808", "-n", 99)) == 8
    assert len(records("search", "-hat -sounds:kick", "-n3")) == 3


def test_a_bad_query_is_pointed_at(run):
    [line] = run("search", "kick", "durtion:<1", status=1).stderr.splitlines()
    assert line.endswith("did you mean duration?")
    *_, shown = on_a_terminal(*TIMBRARY, "search", "kick durtion:<1")
    assert shown.splitlines()[1:] == ["  kick durtion:<1", "       ^^^^^^^^^^"]


def test_export_and_duplicates(run, records, library, samples, tmp_path):
    shutil.copy(samples / "pluck" / "Pluck0.wav", samples / "pluck" / "Twin.wav")
    library.train("kinds", samples)
    assert run("export", "twin", "--to", "out", "-t", "kinds", "--dry-run").stdout.splitlines() == [
        "Samples/pluck/Twin.wav -> out/pluck/Twin.wav",
        "Would export 1 sound to out.",
    ]
    assert records("export", "-pluck", "-o", "a.csv", "--set", "cuidado")[0]["exported"] == 8
    assert "Nothing matches" in run("export", "zither", "--to", "out", status=1).stderr
    assert not (tmp_path / "out").exists()
    assert run("duplicates", "--identical").stdout.splitlines() == [
        "Identical audio",
        "  Samples/pluck/Pluck0.wav",
        "  Samples/pluck/Twin.wav",
    ]


def test_taxonomy(run, records, library, samples):
    library.train("kinds", samples)
    assert "kinds          4  drum/hat" in run("taxonomy").stdout
    run("taxonomy", "rename", "kinds", "pluck", "string")
    assert records("taxonomy", "merge", "kinds", "drum", "--into", "hit")[0]["sounds"] == 8
    assert "--all" in run("taxonomy", "remove", "kinds", status=1).stderr
    run("taxonomy", "remove", "kinds", "--all")
    assert run("taxonomy", "undo").stdout == "Undone in kinds: remove kinds (12 sounds).\n"
    for file, name in (("a.timbrary", "whole"), ("a.csv", "labels")):
        run("taxonomy", "export", "kinds", file)
        run("--library", "other.db", "taxonomy", "import", name, file)
    assert records("taxonomy", "list", "--library", "other.db") == [
        {"name": name, "classes": {"hit": 8, "string": 4}, "trained": name == "whole"}
        for name in ("labels", "whole")
    ]
