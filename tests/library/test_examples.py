import pytest

from timbrary import TimbraryError
from timbrary.library.examples import read_examples


def read(tmp_path, content):
    for name in ("a.wav", "b.wav", "pack/a.wav"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "labels.csv").write_bytes(
        content if isinstance(content, bytes) else content.encode()
    )
    return read_examples(tmp_path / "labels.csv")


@pytest.mark.parametrize(
    "text",
    [
        "path,label\npack/a.wav,drum/kick\nb.wav,café\n",
        "\ufeffpath;label\r\npack\\a.wav;drum/kick\r\nb.wav;café",
        "Label\tgroup\tPATH\ndrum/kick\t1\tpack/a.wav\ncafe\u0301\t2\tb.wav\n",
        'My drums, 2024\n\n"File", "Class"\n,\n pack/a.wav , drum / kick\n\n"./b.wav","café",,\n',
        "sep=;\npath;label\rpack/a.wav;drum/kick\rb.wav;café\r",
    ],
)
def test_tables_as_people_save_them(tmp_path, text):
    expected = [(str(tmp_path / "pack" / "a.wav"), "drum/kick"), (str(tmp_path / "b.wav"), "café")]
    examples, problems = read(tmp_path, text)
    assert ([(each.path, each.label) for each in examples], problems) == (expected, [])


def test_incomplete_rows_are_named(tmp_path):
    examples, problems = read(tmp_path, "path,label\na.wav,kick\nb.wav\n,snare\n")
    assert len(examples) == 1
    assert [each.reason for each in problems] == ["Line 3 has no label.", "Line 4 has no path."]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a.wav,kick\n", 'columns "path" and "label"'),
        ("path,label\n", "no row with both"),
        ("path,label\ngone.wav,kick\n", "such as .*gone.wav; write each path in full, or relative"),
        ("path,label,Label\na.wav,kick,snare\n", 'more than one column called "label"'),
        ("path,label\nloud, dry.wav,kick\n", "Line 2 .* more cells than the header"),
        ('path,label\na.wav,"kick\nb.wav,snare\n', "Line 2 .* quote"),
        ("path,label\na.wav,café\n".encode("latin-1"), "save it as CSV UTF-8"),
    ],
)
def test_ambiguous_tables_are_refused(tmp_path, content, message):
    with pytest.raises(TimbraryError, match=message):
        read(tmp_path, content)


def test_a_linked_folder_takes_its_class_from_the_link(tmp_path, samples):
    (root := tmp_path / "classes").mkdir()
    (root / "boom").symlink_to(samples / "drum" / "kick")
    (root / "stray.wav").touch()
    examples, [problem] = read_examples(root)
    assert [each.label for each in examples] == ["boom"] * 4
    assert problem.path == str(root / "stray.wav")


def test_a_folder_without_classes(samples):
    with pytest.raises(TimbraryError, match="a folder for each class"):
        read_examples(samples / "pluck")


def test_an_empty_class_is_named_but_not_a_folder_of_extras(samples):
    (samples / "drum" / "snare" / "dry").mkdir(parents=True)
    (samples / "pluck" / "Artwork").mkdir()
    [problem] = read_examples(samples)[1]
    assert problem.path == str(samples / "drum" / "snare")
    assert "add some, or remove it" in problem.reason
