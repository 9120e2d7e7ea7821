"""Classes, labels and learning, through the API."""

import itertools
import shutil
import time
import zipfile
from types import SimpleNamespace

import pytest

from signals import hat, kick, write


@pytest.fixture
def teach(client):
    def teach(route, **body):
        response = client.post(route, json={"taxonomy": "mine"} | body)
        assert response.is_success, response.text
        return response.json()

    return teach


def ids(client, start):
    """Of the files whose names start so."""
    rows = client.post("page", json={}).json()["rows"]
    return [row["id"] for row in rows if row["name"].lower().startswith(start.lower())]


def scheme(client):
    return client.get("library").json()["taxonomies"][-1]


def classes(client):
    return [(each["name"], each["labels"]) for each in scheme(client)["classes"]]


def answers(client):
    rows = client.post("page", json={"view": {"taxonomy": "mine"}}).json()["rows"]
    return {row["name"]: row["label"] for row in rows}


def test_classes_keep_their_keys_through_every_change_and_its_undoing(client, teach):
    steps = [
        ("classes/add", {}, []),
        (
            "classes/add",
            {"classes": ["zed", " kick", "hat", "ZED"]},
            [("zed", 0), ("kick", 0), ("hat", 0)],
        ),
        (
            "labels",
            {"label": "HAT", "files": ids(client, "hat")},
            [("zed", 0), ("kick", 0), ("hat", 4)],
        ),
        (
            "labels",
            {"label": "a", "files": ids(client, "Hat0")},
            [("zed", 0), ("kick", 0), ("hat", 3), ("a", 1)],
        ),
        (
            "classes/rename",
            {"old": "kick", "new": "bd"},
            [("zed", 0), ("bd", 0), ("hat", 3), ("a", 1)],
        ),
        ("classes/merge", {"old": "a", "new": "bd"}, [("zed", 0), ("bd", 1), ("hat", 3)]),
        ("classes/remove", {"classes": ["zed"]}, [("bd", 1), ("hat", 3)]),
        ("labels", {"label": None, "files": ids(client, "Hat0")}, [("bd", 0), ("hat", 3)]),
    ]
    for route, body, wanted in steps:
        teach(route, **body)
        assert classes(client) == wanted
    teach("classes/remove", classes=None)
    assert scheme(client)["name"] == "sounds"
    for *_, wanted in reversed(steps):
        teach("undo")
        assert (scheme(client)["name"], classes(client)) == ("mine", wanted)
    teach("undo")
    assert scheme(client)["name"] == "sounds"


def test_the_model_follows_the_labels_there_and_back(client, teach, scanned, samples):
    teach("classes/add", classes=["low", "high"])
    assert not scheme(client)["is_behind"]
    teach("labels", label="low", files=ids(client, "Kick0"))
    teach("labels", label="high", files=ids(client, "Hat0"))
    assert (scheme(client)["is_behind"], answers(client)["Kick1.wav"]) == (True, None)
    assert teach("learn") == {"problem": None}
    assert not scheme(client)["is_behind"]
    found = answers(client)
    assert (found["Kick1.wav"], found["Hat1.wav"]) == ("low", "high")
    assert list(found.values()) == [each.label for each in scanned.classify(samples, "mine")]
    teach("undo")
    teach("undo")
    assert teach("learn") == {"problem": None}
    assert set(answers(client).values()) == {None}
    assert (scheme(client)["is_behind"], scanned.taxonomy("mine").summary().trained) == (
        False,
        False,
    )


def test_the_method_is_kept_and_so_is_a_model_that_cannot_be_replaced(
    client, teach, scanned, samples
):
    scanned.train("mine", samples, method="rbf")
    teach("labels", label=None, files=ids(client, "Hat0"))
    teach("learn")
    assert scanned.explain("mine").method == "rbf"
    shutil.rmtree(samples)
    teach("labels", label=None, files=ids(client, "Hat1"))
    assert "Fewer than two classes" in teach("learn")["problem"]
    assert (scanned.explain("mine").method, scheme(client)["is_behind"]) == ("rbf", False)


def test_a_new_model_arrives_with_its_predictions(client, teach, scanned, monkeypatch):
    def cached():
        with scanned.connect() as db:
            return db.execute("SELECT * FROM cache WHERE name = 'verdicts mine'").fetchall()

    teach("labels", label="low", files=ids(client, "Kick0"))
    hours = itertools.count(1e9, 3600)
    monkeypatch.setattr(
        zipfile, "time", SimpleNamespace(time=hours.__next__, localtime=time.gmtime)
    )
    teach("learn")
    before = cached()
    assert answers(client)["Kick1.wav"] == "low"
    assert cached() == before != []


def test_offline_files_can_be_labelled(client, teach, scanned, samples):
    shutil.rmtree(samples / "pluck")
    scanned.scan()
    assert teach("labels", label="away", files=ids(client, "Pluck"))["sounds"] == 4


def test_the_review_offers_what_suggest_does_and_leaves_out_the_skipped(client, teach, scanned):
    teach("labels", label="low", files=ids(client, "Kick0"))
    teach("labels", label="high", files=ids(client, "Hat0"))
    teach("learn")
    view = {"taxonomy": "mine"}
    queue = client.post("review", json={"view": view, "count": 3}).json()
    rows = client.post("page", json={"view": {"only": queue}}).json()["rows"]
    assert [row["path"] for row in rows] == [each.path for each in scanned.suggest("mine", 3)]
    rest = client.post("review", json={"view": view, "skip": queue}).json()
    assert (len(rest), set(rest) & set(queue)) == (7, set())


def test_folder_names_seed_labels_across_packs(client, teach, scanned, samples):
    write(samples / "Pack B" / "KICK" / "a.wav", kick(8))
    write(samples / "Pack B" / "KICK" / "really a hat.wav", hat(0))
    write(samples / "drum" / "other" / "b.wav", hat(8))
    scanned.scan()
    found = client.post("folder-names", json={}).json()
    assert {each["value"].lower(): each["files"] for each in found}["kick"] == 6
    teach("labels", label="mine", files=ids(client, "Kick3"))
    seeds = {"kick": "bd", "hat": "hh", "drum": "perc"}
    assert client.post("seed", json={"view": {"taxonomy": "mine"}, "classes": seeds}).is_success
    assert dict(classes(client)) == {"mine": 1, "bd": 4, "hh": 3, "perc": 1}


def test_the_assessment_names_the_confusion_and_the_difference(client, teach):
    teach("labels", label="low", files=ids(client, "Kick0"))
    teach("labels", label="high", files=ids(client, "Hat0"))
    teach("learn")
    assert teach("assessment")["scores"] is None
    teach("labels", label="low", files=ids(client, "kick"))
    teach("labels", label="high", files=ids(client, "hat") + ids(client, "Kick2"))
    teach("learn")
    found = teach("assessment")
    assert (found["tested"], found["by_folder"]) == (8, False)
    assert found["scores"]["accuracy"] < 1  # it would be 1 if it were tested on what it had learned
    [mix_up] = found["mix_ups"]
    assert {mix_up["truth"], mix_up["answer"]} == {"high", "low"}
    assert mix_up["times"] == 8 * (1 - found["scores"]["accuracy"])
    [brightness] = (each for each in found["contrasts"] if each["more"] == "brighter")
    assert brightness["typical"]["high"] > 5000 > 500 > brightness["typical"]["low"]


def test_packs_are_held_out_whole_where_there_are_enough(client, teach, scanned, samples):
    for n in range(6):
        write(samples / f"pack {n % 3}" / f"low{n}.wav", kick(10 + n))
        write(samples / f"pack {n % 3}" / f"high{n}.wav", hat(10 + n))
    scanned.scan()
    for name in ("low", "high"):
        teach("labels", label=name, files=ids(client, name))
    teach("learn")
    found = teach("assessment")
    assert (found["by_folder"], found["scores"]["accuracy"], found["mix_ups"]) == (True, 1, [])
