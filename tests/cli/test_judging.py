from signals import kick, write


def test_evaluate(run, records, samples, tmp_path):
    write(samples / "pluck" / "odd.wav", kick(5))
    lines = run("evaluate", samples, "--report", "report.html").stdout.splitlines()
    assert ["3", "pluck", "80%", ".", "1", "4"] in [line.split() for line in lines]
    assert "Balanced accuracy  93.3%" in lines
    assert "odd.wav" in (tmp_path / "report.html").read_text("utf-8")

    options = ["--method", "gaussian-mi", "--set", "park", "--splits", 2, "--test-size", 0.5]
    [record] = records("evaluate", samples / "drum", *options)
    assert (record["accuracy"], record["balanced_accuracy"]) == (1, 1)
    assert (record["descriptors"], record["confusion"]["hat"]) == ("park", {"hat": 4})


def test_explain(run, records, samples):
    run("train", "kinds", "--from", samples, "--method", "gaussian", "--set", "pitch,duration")
    assert "Median fundamental" in run("explain", "kinds").stdout
    path = samples / "pluck" / "Pluck0.wav"
    assert "You labelled it pluck" in run("explain", "kinds", path).stdout
    [record] = records("explain", "kinds", path)
    typical = {each["name"]: each["typical"] for each in record["separators"]}
    assert (typical["pitch"]["drum/hat"], round(typical["pitch"]["pluck"])) == (None, 260)
    assert record["decision"]["label"] == "pluck"


def test_an_empty_folder_gets_one_sentence(run, tmp_path):
    (tmp_path / "empty").mkdir()
    done = run("evaluate", "empty", status=1)
    assert done.stderr.endswith("a folder for each class, with that class's sounds in it.\n")
