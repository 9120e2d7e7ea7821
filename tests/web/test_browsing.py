"""Lists, facets, likeness and the map, through the API."""

import os
import shutil
from base64 import b64decode

import numpy as np
import pytest
from pytest import approx

from timbrary.library import spaces, upkeep
from timbrary.library.scanning import add_files

from signals import hat, kick, pluck, write


def rows(client, **view):
    return client.post("page", json={"view": view}).json()["rows"]


def names(client, **view):
    return [row["name"].removesuffix(".wav") for row in rows(client, **view)]


def counts(client, **view):
    found = client.post("facets", json={"view": view}).json()
    return {part: {each["value"]: each["files"] for each in found[part]} for part in found}


def test_pages_are_the_search_cut_up(client, scanned):
    wanted = [match.path for match in scanned.search("drum sort:-centroid")]
    view = {"query": "drum sort:-centroid"}
    pages = [
        client.post("page", json={"view": view, "offset": n, "limit": 3}).json()
        for n in (0, 3, 6, 9)
    ]
    assert [row["path"] for page in pages for row in page["rows"]] == wanted
    ids = client.post("ids", json={"view": view}).json()
    assert ids == [row["id"] for page in pages for row in page["rows"]]
    assert [client.post("page", json={"view": view, "follow": n}).json()["place"] for n in ids] == [
        *range(8)
    ]
    assert [row["id"] for row in rows(client, only=[ids[5], 999, ids[2], ids[5]])] == [
        ids[5],
        ids[2],
    ]


def test_a_mistake_is_an_answer_with_its_place(client):
    found = client.post("page", json={"view": {"query": "kick durtion:1"}}).json()
    assert (found["span"], found["mistake"].endswith("did you mean duration?")) == ([5, 14], True)


def test_each_column_sorts(client, scanned, samples):
    for n, name in enumerate(["kick 10", "KICK 9", "Kick 009b"]):
        write(samples / f"{name}.wav", kick(5 + n)[: 12000 - 1000 * n])
    scanned.scan()
    assert names(client, sort="name", query="kick")[:4] == [
        "KICK 9",
        "Kick 009b",
        "kick 10",
        "Kick0",
    ]
    assert names(client, sort="length", query="kick")[:3] == ["Kick 009b", "KICK 9", "kick 10"]
    assert names(client, sort="-note")[:4] == ["Pluck3", "Pluck2", "Pluck1", "Pluck0"]
    assert rows(client, sort="note")[-1]["note"] is None
    scanned.label("sounds", "aaa", samples / "kick 10.wav")
    by_class = [
        (row["label"], -row["confidence"]) for row in rows(client, sort="class") if row["label"]
    ]
    assert by_class == sorted(by_class)
    surest, *others = rows(client, sort="-confidence")
    assert (surest["name"], surest["is_labelled"]) == ("kick 10.wav", True)
    assert [row["confidence"] for row in others] == sorted(
        (row["confidence"] for row in others), reverse=True
    )


def test_every_count_is_what_choosing_it_shows(client, scanned, samples):
    # "drum kit" sorts between "drum" and "drum/hat", and "pluck/drum" is not below "drum".
    write(samples / "drum kit" / "deep" / "a.wav", kick(9))
    scanned.train("kinds", samples / "drum")
    scanned.label("kinds", "drum/kick", samples / "drum" / "kick")
    scanned.label("kinds", "pluck/drum", samples / "pluck" / "Pluck0.wav")
    scanned.scan()
    for view in (
        {},
        {"query": "-pluck2"},
        {"label": "drum"},
        {"folder": str(samples / "drum")},
        {"traits": ["short"]},
    ):
        view = {"taxonomy": "kinds", **view}
        found = counts(client, **view)
        for part, key in {
            "classes": "label",
            "sources": "source",
            "folders": "folder",
            "trail": "folder",
        }.items():
            for value, files in found[part].items():
                assert len(rows(client, **view | {key: value})) == files, (view, value)
        for trait, files in found["traits"].items():
            assert len(rows(client, **view | {"traits": [*view.get("traits", []), trait]})) == files
    found = counts(client, taxonomy="kinds")
    assert (found["classes"]["drum"], found["sources"]["labelled"]) == (4, 9)
    assert {os.path.basename(path): n for path, n in found["folders"].items()} == {
        "drum": 8,
        "drum kit": 1,
        "pluck": 4,
    }


@pytest.mark.parametrize(
    ("by", "options"),
    [(None, {}), ("pitch", {"by": "pitch"}), ("taxonomy", {"taxonomy": "sounds"})],
)
def test_likeness_is_that_of_the_similar_command(client, scanned, samples, tmp_path, by, options):
    def near(**view):
        return [
            (row["path"], approx(row["distance"], abs=1e-4)) for row in rows(client, by=by, **view)
        ]

    def wanted(path, **more):
        return [
            (each.path, each.distance) for each in scanned.similar(path, 200, **options, **more)
        ]

    row = rows(client, query="Kick2")[0]
    assert near(like=row["id"]) == wanted(row["path"])
    folder = str(samples / "pluck")
    assert near(like=row["id"], folder=folder) == wanted(row["path"], where=f'in:"{folder}"')
    write(outside := tmp_path / "outside.aiff", hat(9))
    key = client.post("uploads", content=outside.read_bytes()).json()["key"]
    assert near(upload=key, query="-kick") == wanted(outside, where="-kick")
    assert scanned.status().sounds == 12


def test_only_the_latest_uploads_are_kept(client, tmp_path):
    keys = []
    for n in range(17):
        write(path := tmp_path / "a.wav", hat(n))
        keys.append(client.post("uploads", content=path.read_bytes()).json()["key"])
    assert [client.get(f"uploads/{key}/audio").status_code for key in keys[:2]] == [404, 200]
    assert "not audio" in client.post("uploads", content=b"<html>" * 99).json()["message"]


@pytest.mark.parametrize("axes", ["similarity", "taxonomy"])
def test_the_map_keeps_classes_together(client, scanned, samples, axes):
    scanned.train("two", samples / "drum")  # which has only one axis
    view = {"taxonomy": "two", "folder": str(samples / "drum")}
    found = client.post("map", json={"view": view, "axes": axes}).json()
    places = np.frombuffer(b64decode(found["places"]), "<f4").reshape(-1, 2)
    classes = np.array(found["classes"])[np.frombuffer(b64decode(found["codes"]), "<i4")]
    assert classes.tolist() == [row["label"] for row in rows(client, **view)]
    gaps = np.linalg.norm(places[:, None] - places, axis=2) + 1e9 * np.eye(8)
    assert (classes[gaps.argmin(axis=1)] == classes).all()
    assert np.ptp(places, axis=0).all()
    for only in ([rows(client, **view)[0]["id"]], []):
        found = client.post("map", json={"view": view | {"only": only}, "axes": axes}).json()
        assert len(b64decode(found["places"])) == 8 * len(only)


def test_names_that_are_not_unicode_go_out_and_come_back(client, scanned, samples, tmp_path):
    path = samples / os.fsdecode(b'caf\xe9 12"') / os.fsdecode(b"\xff.wav")
    write(path, pluck(500))
    scanned.scan()
    [folder] = (name for name in counts(client)["folders"] if "caf" in name)
    [row] = rows(client, folder=folder)
    assert client.get(f"files/{row['id']}/original").content == path.read_bytes()
    assert client.post("folders", json={"path": folder}).json()["sounds"] == 1
    assert client.post(
        "export", json={"view": {"folder": folder}, "to": f"{folder}/a.m3u"}
    ).is_success
    assert path.with_name("a.m3u").exists()


def test_a_file_that_has_gone_is_still_explained(client, samples):
    row = rows(client, query="Kick1")[0]
    shutil.rmtree(samples)
    assert client.get(f"files/{row['id']}/audio").json() == {"message": "There is no such file."}
    assert client.get(f"files/{row['id']}/original").status_code == 404
    assert client.get(f"files/{row['id']}/portrait").json() == {"reason": "There is no such file."}
    assert client.get(f"files/{row['id']}/details").json()["decision"]["label"] == "drum/kick"


def test_during_a_scan_the_page_sees_what_was_last_prepared(client, scanned, services, samples):
    def add(n):
        with scanned.connect() as db:
            add_files(db, [write(samples / f"New{n}.wav", kick(n))], None, None)

    def space():
        with scanned.connect() as db:
            return spaces.similarity(db, is_growing=True).version

    fitted = space()
    add(5)
    with scanned.connect() as db:
        services.scanner.prepared = upkeep.while_scanning(db)
    assert names(client, query="new") == ["New5"]
    version = client.get("pulse").json()["version"]
    add(6)
    assert (names(client, query="new"), client.get("pulse").json()["version"]) == (
        ["New5"],
        version,
    )
    services.scanner.prepared = {}
    assert (names(client, query="new"), space()) == (["New5", "New6"], fitted)
    for n in range(7, 17):
        add(n)
    assert space() != fitted  # the library has doubled
