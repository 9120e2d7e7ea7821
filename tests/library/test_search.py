import pickle
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from timbrary import Library, QueryError, TimbraryError, describe

from signals import hat, kick, pluck, write, write_tagged

NAMES = [
    "Kicks/808/Boom01.wav",
    "Toms/DustyKick_02.wav",
    "OpenHiHat.wav",
    "Cafe\u0301 和太鼓 Bjørn.wav",
    "a AND 'b\".wav",
    "BD_Kickback 12:30.wav",
    "Vln/SDRoll.wav",
]


@pytest.fixture
def named(library, tmp_path, monkeypatch):
    home = tmp_path / "tom"
    monkeypatch.setenv("HOME", str(home))
    for name in NAMES:
        write(home / name, pluck())
    library.scan(home)
    return lambda query: [
        NAMES.index(str(Path(match.path).relative_to(home))) for match in library.search(query)
    ]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("kick", [1, 5, 0]),
        ("KICK dus", [1]),
        ("kick -808", [1, 5]),
        ("boom01", [0]),
        ("boom 1", [0]),
        ("dustykick", [1]),
        ("hihat", [2]),
        ("hi-hat open", [2]),
        ("-hi-hat hat", []),
        ("café", [3]),
        ("cafe 太鼓 bjorn", [3]),
        ("tom", [1]),
        ("AND", [4]),
        ("\"b' NOT( *", []),
        ("a & 'b\"", [4]),
        ("%", []),
        ("ick", []),
        ("-kick -hat -cafe -violin", [4]),
        ("bd", [5, 1, 0]),
        ("hh", [2]),
        ("snares violin", [6]),
        ('"kick"', [1]),
        ('"12:30"', [5]),
        ("in:~/Kicks", [0]),
        ('-in:"~/Kicks" kick', [1, 5]),
    ],
)
def test_words(named, query, expected):
    assert named(query) == expected


def test_an_empty_query_matches_all_in_the_order_of_their_paths(named, library):
    assert named(" ") == [5, 3, 2, 4, 0, 1, 6]
    assert library.search(n=2) == library.search()[:2]


def test_the_longest_query(named):
    assert named("a " * 500) == [4]
    with pytest.raises(TimbraryError, match="at most 1,000 characters"):
        named("a " * 501)


@pytest.fixture
def heard(library, tmp_path):
    """Nothing in these names says what the sounds are."""
    sounds = {"1": kick(), "2": hat(), "3": pluck(65.4, 1), "4": pluck(133, 0.6), "5": pluck(440)}
    paths = {name: write(tmp_path / "x" / f"{name}.wav", sound) for name, sound in sounds.items()}
    write_tagged(tmp_path / "x" / "6.flac", kick(3), comment="Rusty Thümp")
    library.scan(tmp_path / "x")
    library.label("mine", "lo fi/dusty", paths["2"])
    library.label("Pitch", "low", paths["3"])
    return lambda query: "".join(Path(match.path).stem for match in library.search(query))


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("kick", "16"),
        ("bd dark", "16"),
        ('"kick"', ""),
        ("thump", "6"),
        ("dust", "2"),
        ('mine:"lo fi"', "2"),
        ("MINE:Dusty", "2"),
        ("-mine:dusty sounds:drum", "16"),
        ("bright", "2"),
        ("is:bright is:one-shot", "2"),
        ("is:loop", ""),
        ("one-shots brig", "2"),
        ("one", ""),
        ("is:offline", ""),
        ("duration:<0.5", "126"),
        ("duration<0.5", "126"),
        ("duration:<=300ms", "126"),
        ("duration:<0.3", "2"),
        ("duration:>0.5s", "34"),
        ("duration:0.5..0.6", "45"),
        ("duration:..0.2", "2"),
        ("duration:0.6", "4"),
        ("pitch:C2..C3", "34"),
        ("pitch:a4", "5"),
        ("pitch:>C3", "5"),
        ("pitch:B1..Db2", "3"),
        ("pitch:440", "5"),
        ("pitch:low", "3"),
        ("centroid:>5k", "2"),
        ("-kick sort:duration", "2543"),
        ("-kick sort:-pitch", "5432"),
        ("-kick sort:pitch", "3452"),
        ("kick dark -808 duration:<0.5 -pitch:C2..C3 sounds:drum -mine:dusty", "16"),
    ],
)
def test_what_is_heard_and_written(heard, query, expected):
    assert heard(query) == expected


@pytest.mark.parametrize(
    ("term", "message"),
    [
        ("durtion:<1", "did you mean duration?"),
        ("mien:dusty", "did you mean mine?"),
        ("-mine:dsuty", "did you mean dusty?"),
        ("mine:lofi", 'did you mean "lo fi"?'),
        ("sounds:kcik", "did you mean kick?"),
        ("is:lop", "did you mean loop?"),
        ("sort:centriod.std", "did you mean spectral_centroid.std?"),
        ("duration:long", "a number in s"),
        ("duration:0,5", "a number in s"),
        ("duration:C2", "a number in s"),
        ("duration:", "a number in s"),
        ("pitch:H2", "or a note"),
        ("duration:2..1", "did you mean 1..2?"),
        ("in:/nowhere", "no such folder"),
        ("12:30", "put it in quotes"),
    ],
)
def test_a_mistake_is_pointed_at(heard, term, message):
    with pytest.raises(QueryError, match=re.escape(message)) as raised:
        heard(f"nothing {term} dark")
    assert raised.value.query[raised.value.start : raised.value.stop] == term
    assert f"In {term}, at character 9" in str(raised.value)


_PIECES = [*'-:"<>=. \0*^(é٣²', "..", "1e99", "9" * 60, "C2", "\udcff", "sort", "in", "is", "~"]
_PIECES += ["pitch", "duration", "mine", "sounds", "kick", "NEAR", "unknown", "/"]


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(_PIECES) | st.text(max_size=2), max_size=8).map("".join))
@example("in:\ud800")
@example("in:~\0")
@example("duration:1e99..1e99")
def test_any_query_is_answered_or_refused(library, heard, query):
    try:
        assert set(heard(query)) <= set("123456")
    except QueryError as error:
        assert query[error.start : error.stop].strip()  # noqa: PT017


def test_any_descriptor_filters_and_sorts(library, samples):
    library.scan(samples)
    described = describe(samples)
    for name in ("mfcc_3.std", "roughness.mean", "onset_level_5"):
        values = {path: np.float32(found[name]) for path, found in described.items()}
        middle = sorted(values.values())[5]
        found = [match.path for match in library.search(f"{name}:>{middle:.9e} sort:-{name}")]
        assert found == sorted((p for p in values if values[p] > middle), key=lambda p: -values[p])
        assert library.search(f"sort:-{name}", 3) == library.search(f"sort:-{name}")[:3]


def test_an_open_library_sees_what_another_has_changed(library, samples):
    def found(query):
        return [Path(match.path).stem for match in library.search(query)]

    library.scan(samples / "pluck")
    assert (found("dusty"), found("duration:<0.3"), found("hinge")) == ([], [], [])
    write_tagged(samples / "pluck" / "Pluck1.wav", pluck(240), title="Hinge")
    Library().scan(samples)
    Library().label("mine", "dusty", samples / "pluck" / "Pluck0.wav")
    assert (found("dusty"), found("hinge")) == (["Pluck0"], ["Pluck1"])
    assert found("duration:<0.3") == ["Hat0", "Hat1", "Hat2", "Hat3"]
    assert library.search("hinge")[0].description == "Hinge"


def test_a_library_can_be_sent_to_another_process(library, samples):
    library.scan(samples)
    assert library.search("hat") == pickle.loads(pickle.dumps(library)).search("hat")


def test_searching_needs_no_lock(library, samples):
    library.scan(samples)
    with closing(sqlite3.connect(library.path)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert len(library.search("sort:roughness")) == 12
        assert len(library.similar(samples / "pluck" / "Pluck0.wav", 3, by="texture")) == 3


@pytest.mark.parametrize("memory_mb", [0, 1000])
def test_ids_that_span_many_chunks(library, samples, tmp_path, memory_mb):
    library.scan(samples)
    spread = Library(tmp_path / "spread.db", memory_mb=memory_mb)
    for path in sorted(samples.rglob("*.wav"), reverse=True):
        spread.scan(path)
        with closing(sqlite3.connect(spread.path)) as db, db:
            db.execute("UPDATE sqlite_sequence SET seq = seq + 3000")
    for query in ("", "hat", "sounds:drum sort:-spectral_centroid"):
        assert [m.path for m in spread.search(query)] == [m.path for m in library.search(query)]
    one, other = (each.similar(path, 11, where="-pluck") for each in (library, spread))
    assert [each.path for each in one] == [each.path for each in other]
