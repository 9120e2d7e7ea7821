"""Time each feature through each interface: `python benchmarks/features.py CORPORA WORK [SIZE]`.

The library is a copy of that of scale.py, 100,000 sounds by default. Beside each feature is a floor
or a peer: the least work that it needs, or what a user would run instead.
"""

import csv
import io
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path

import numpy as np
import scale
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from timing import IMPORTS, command, page_client, print_table, python, timed

from timbrary import Library, descriptor_names

QUERY = scale.QUERIES["seven terms"]


class Floors:
    """Each is a name and a function to time."""

    def __init__(self, root, sounds, size):
        random = np.random.default_rng(0)
        self.points = random.standard_normal((size, 128), np.float32)
        self.X = random.standard_normal((size, len(descriptor_names("timbre"))), np.float32)
        self.y = np.arange(size) % 2
        self.paths = [str(path) for path in sounds.rglob("*.wav")]
        self.db = sqlite3.connect(root / "floor.db")
        self.db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE t (path, words)")
        self.db.executemany("INSERT INTO t VALUES (?, 0)", zip(self.paths))
        self.db.commit()
        self.sounds = sounds
        self.model = LinearDiscriminantAnalysis(solver="lsqr", shrinkage="auto")
        self.model.fit(self.X[:20], self.y[:20])

    def count(self):
        """SQLite counts the rows"""
        self.db.execute("SELECT count(words) FROM t").fetchall()

    def like(self):
        """SQLite's `LIKE` on the paths"""
        self.db.execute("SELECT count(*) FROM t WHERE path LIKE '%kick%'").fetchall()

    def product(self):
        """One matrix-vector pass"""
        self.points @ self.points[0]

    def commit(self):
        """One SQLite commit"""
        with self.db:
            self.db.execute("UPDATE t SET words = words + 1 WHERE rowid = 1")

    def relearn(self):
        """That LDA learns from 20, and predicts all from memory"""
        self.model.fit(self.X[:20], self.y[:20]).predict_proba(self.X)

    def one(self):
        """scikit-learn's LDA, already fitted, predicts one"""
        self.model.predict_proba(self.X[:1])

    def folds(self):
        """That LDA learns and predicts as many, five times"""
        for _ in range(5):
            self.model.fit(self.X[:1600], self.y[:1600]).predict_proba(self.X[1600:2000])

    def pairs(self):
        """All distances, at the rate of the first 1,000 rows"""
        self.points[:1000] @ self.points.T

    def table(self):
        """Python's `csv` writes as many rows"""
        csv.writer(io.StringIO()).writerows([path, "a", "b", 0.1234, 0.5] for path in self.paths)

    def find(self):
        """`find`, with sizes and dates"""
        subprocess.run(["find", self.sounds, "-printf", r"%s %T@\n"], stdout=subprocess.DEVNULL)


def features(library, client, root, floors):
    """For each: a call, a command's arguments, the page's requests, a floor, and how many runs."""
    files, numbers = iter(floors.paths[::7]), count()
    ids = iter(client.post("/ids", json={"limit": 1000}).json()[::7])
    mine, sounds = {"taxonomy": "mine"}, floors.sounds
    with open(listed := root / "listed.csv", "w", newline="") as table:
        rows = [(path, "Kick" in path) for path in floors.paths[:: len(floors.paths) // 2000]]
        csv.writer(table).writerows([("path", "label"), *rows])

    def post(path, **body):
        return client.post(path, json=body)

    def label_in_page():
        post("/labels", **mine, label="dusty", files=[next(ids)])

    def label():
        library.label("mine", "clean", next(files))

    def table():
        return str(root / f"{next(numbers)}.csv")

    return {
        "`status`": (library.status, lambda: ["status"], lambda: client.get("/library"), "count"),
        "`search`, a word": (
            lambda: library.search("kick", 50),
            lambda: ["search", "kick"],
            lambda: post("/page", view={"query": "kick"}, limit=50),
            "like",
        ),
        "`search`, seven terms": (
            lambda: library.search(QUERY, 50),
            lambda: ["search", QUERY],
            lambda: post("/page", view={"query": QUERY}, limit=50),
            "like",
        ),
        "`similar`": (
            lambda: library.similar(next(files)),
            lambda: ["similar", next(files)],
            lambda: post("/page", view={"like": next(ids)}, limit=10),
            "product",
        ),
        "`classify` a known file": (
            lambda: library.classify(next(files), "mine"),
            lambda: ["classify", next(files), "-t", "mine"],
            None,
            "one",
        ),
        "`explain` a known file": (
            lambda: library.explain("mine", next(files)),
            lambda: ["explain", "mine", next(files)],
            lambda: client.get(f"/files/{next(ids)}/details", params=mine),
            "one",
        ),
        "`label`": (
            label,
            lambda: ["label", "mine", "clean", next(files)],
            label_in_page,
            "commit",
        ),
        "`train`, and classify all": (
            lambda: (label(), library.train("mine")),
            lambda: (label(), ["train", "mine"])[1],
            lambda: (label_in_page(), post("/learn", **mine)),
            "relearn",
        ),
        "`suggest`, after a label": (
            lambda: (label(), library.suggest("mine")),
            lambda: (label(), ["suggest", "mine"])[1],
            lambda: (label_in_page(), post("/learn", **mine), post("/review", view=mine)),
            "relearn",
        ),
        "`evaluate` on 2,000": (
            lambda: library.evaluate(listed),
            lambda: ["evaluate", listed],
            None,
            "folds",
        ),
        "`export` all as CSV": (
            lambda: library.export("", table()),
            lambda: ["export", "--to", table()],
            lambda: post("/export", to=table()),
            "table",
        ),
        "`duplicates`": (library.duplicates, lambda: ["duplicates"], None, "pairs"),
        "`scan`, nothing changed": (library.scan, lambda: ["scan", sounds], None, "find"),
    }


def measure(folder, root, size):
    os.environ["TIMBRARY_LIBRARY"] = shutil.copy(folder / "library.db", root)
    library, floors = Library(), Floors(root, folder / "sounds", size)
    imports = 1000 * python(*IMPORTS, runs=9).seconds
    helping = 1000 * command("--help", runs=9).seconds
    yield "`--help`", None, helping, None, imports, "Python imports NumPy, Typer and `rich.table`"
    with page_client(library.path) as client:
        for title, (call, arguments, request, name) in features(
            library, client, root, floors
        ).items():
            runs = 9 if timed(call, 1) < 0.5 else 3
            floor = getattr(floors, name)
            yield (
                title,
                1000 * timed(call, runs),
                1000 * sorted(command(*arguments()).seconds for _ in range(runs))[runs // 2],
                request and 1000 * timed(request, runs),
                1000 * timed(floor, 3) * (size / 2000 if name == "pairs" else 1),
                floor.__doc__,
            )


def main(corpora, work, size=100_000):
    folder = scale.prepared(corpora, work, int(size))
    with tempfile.TemporaryDirectory() as root:
        headings = ["ms", "Python", "Command", "Page", "Floor or peer", "Which is"]
        print_table(headings, measure(folder, Path(root), int(size)))


if __name__ == "__main__":
    main(*sys.argv[1:])
