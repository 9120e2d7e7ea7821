"""`Library`: one method for each command.

Each imports what it needs, so that a search does not wait for the analysis or the estimators.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from timbrary.arrays import reuse_freed_memory
from timbrary.audio.files import PathLike, Paths, absolute, each_path, real_path, sound_files
from timbrary.descriptors.sets import Selection
from timbrary.errors import TimbraryError
from timbrary.learn.methods import Method
from timbrary.library import folders, schema, store, taxonomies
from timbrary.library.memory import Memory
from timbrary.library.names import BUILT_IN, class_path, folded, tidy_name
from timbrary.library.results import Change, Match, Status
from timbrary.streams import Progress

if TYPE_CHECKING:
    from timbrary.descriptors.describing import Description
    from timbrary.library.classifying import Classification
    from timbrary.library.copying import Export
    from timbrary.library.demo import Demo
    from timbrary.library.duplicates import Duplicates
    from timbrary.library.editing import Taxonomy
    from timbrary.library.evaluating import Evaluation
    from timbrary.library.explaining import Explanation
    from timbrary.library.labelling import Labelling
    from timbrary.library.models import Trained
    from timbrary.library.neighbours import Neighbour
    from timbrary.library.scanning import ScanReport
    from timbrary.library.suggesting import Suggestion
    from timbrary.library.training import Training


class Library:
    """A library of sounds, kept in one SQLite file. The sounds' own files are only ever read.

    Without `path`, it is the one that TIMBRARY_LIBRARY names, or else the one in the user's data
    folder. `n_jobs` processes analyse files, by default one for each core; None means this
    process. `progress` is told how many files are done out of how many. Up to `memory_mb` is kept
    between calls, to speed up the next. Each call opens the file for itself, so there is nothing
    to close and threads can share a `Library`.
    """

    def __init__(
        self,
        path: PathLike | None = None,
        *,
        n_jobs: int | None = -1,
        progress: Progress | None = None,
        memory_mb: float = 1000,
    ) -> None:
        default = platformdirs.user_data_path("timbrary", appauthor=False) / "library.db"
        self.path = Path(absolute(path or os.environ.get("TIMBRARY_LIBRARY") or default))
        if self.path.is_dir():
            raise TimbraryError(
                f"{self.path} is a folder; a library is a file, such as library.db."
            )
        self.n_jobs, self.progress = n_jobs, progress
        self._memory = Memory(max(0, int(memory_mb * 1e6)))
        reuse_freed_memory()

    def __repr__(self) -> str:
        return f"Library({str(self.path)!r})"

    @contextmanager
    def connect(self, create: bool = False) -> Iterator[store.Database]:
        """For Timbrary's own modules: the tables are no public interface."""
        with store.connect(self.path, self._memory, create) as db:
            schema.prepare(db, self.path)
            yield db

    def scan(
        self, *paths: Paths, max_seconds: float | None = None, scheduler: str | None = None
    ) -> ScanReport:
        """Add folders or bring them up to date; with none, all that were scanned before.

        `max_seconds` changes how much of a long file this library analyses, from now on.
        `scheduler` is the address of a Dask cluster to do the analysis, in place of this machine.
        """
        from timbrary.library import cluster, reading, scanning, upkeep

        reader: scanning.Reader = partial(reading.read_here, n_jobs=self.n_jobs)
        if scheduler:
            reader = partial(cluster.read_on_cluster, address=scheduler)
        with self.connect(create=True) as db:
            wanted = (
                [path for some in paths for path in each_path(some)] if paths else folders.roots(db)
            )
            if not wanted:
                raise TimbraryError("Name a folder to scan.")
            if max_seconds is not None:
                scanning.set_max_seconds(db, max_seconds)
            report = scanning.scan(db, wanted, reader, self.progress)
            upkeep.after_scanning(db, self.n_jobs, self.progress)
            return report

    def forget(self, paths: Paths = (), *, offline: bool = False) -> int:
        """Take folders out of the library, keeping their labels. Returns the number of files.

        With `offline`, only the offline files go: those in these folders, or with none, all.
        """
        wanted = [real_path(path) for path in each_path(paths)]
        if not (wanted or offline):
            raise TimbraryError("Name a folder to forget, or ask for the offline files.")
        with self.connect() as db:
            return folders.forget(db, wanted, offline)

    def status(self) -> Status:
        """What the library holds, and what failed."""
        with self.connect() as db, store.transaction(db, write=False):
            sounds, offline = db.execute(
                "SELECT count(sound), total(offline) FROM files"
            ).fetchone()
            failures = folders.failures(db)
            return Status(
                str(self.path),
                sounds,
                int(offline),
                len(failures),
                folders.roots(db),
                taxonomies.summaries(db),
                failures,
            )

    def search(self, query: str = "", n: int | None = None) -> list[Match]:
        """The files that match words and filters, best first. An empty query matches all."""
        from timbrary.library import matches, searching

        _check_count(n)
        with self.connect() as db:
            blocks = matches.in_blocks(db, searching.find(db, query).best(n).files)
            return [match for rows in blocks for match in matches.present(db, rows)]

    def similar(
        self,
        file: PathLike,
        n: int = 10,
        *,
        by: str | None = None,
        taxonomy: str | None = None,
        where: str | None = None,
    ) -> list[Neighbour]:
        """The nearest sounds to any file, nearest first, the file itself left out.

        `by` stresses one aspect: "spectrum", "envelope", "pitch" or "texture". `taxonomy` goes by
        what tells that taxonomy's classes apart. `where` is a query that the results must match.
        """
        from timbrary.library import files, neighbours, searching, spaces

        _check_count(n)
        if by is not None and taxonomy is not None:
            raise TimbraryError("Similarity can go by an aspect or by a taxonomy, but not both.")
        with self.connect() as db:
            values = files.describe_one(db, path := absolute(file))[0]
            if (space := spaces.similarity(db, by)) is None:
                raise TimbraryError(
                    "The library has no analysed sounds to compare with; run `scan` first."
                )
            if taxonomy is not None:
                space = spaces.discriminant(self._over_all(db, taxonomy))
            among = searching.find(db, where).unordered() if where else None
            return neighbours.nearest(db, space, values, path, n, among)

    def duplicates(self, query: str = "", *, near: bool = True) -> list[Duplicates]:
        """Groups of files with identical audio, and then of near copies. Nothing is deleted."""
        from timbrary.library import duplicates, searching

        with self.connect() as db:
            return duplicates.groups(db, searching.find(db, query).unordered(), near)

    def export(
        self,
        query: str,
        to: PathLike,
        *,
        n: int | None = None,
        taxonomy: str = BUILT_IN,
        link: bool = False,
        descriptors: Selection | None = None,
        dry_run: bool = False,
    ) -> Export:
        """Copy or link the matches into a folder per class, or list them in a new file.

        `to` is a folder, unless it ends in .csv, .parquet, .m3u or .m3u8. A table can also have
        `descriptors`. With `dry_run` nothing is written. No file is ever replaced.
        """
        from timbrary.library import exporting, models, searching

        _check_count(n)
        name = tidy_name(taxonomy, "taxonomy")
        request = exporting.Request(absolute(to), name, link, descriptors, dry_run)
        with self.connect() as db:
            if models.is_trained(db, name):
                models.load(db, name, self.n_jobs, self.progress)  # renews an outdated one
            return exporting.export(db, searching.find(db, query).best(n).files, request)

    def label(self, taxonomy: str, label: str, paths: Paths) -> Labelling:
        """Put files, or all sounds below folders, in a class such as "drum/kick"."""
        from timbrary.library import labelling
        from timbrary.library.examples import Example

        name, label = tidy_name(taxonomy, "taxonomy"), class_path(label)
        examples = [Example(path, label) for path in sound_files(paths)]
        with self.connect(create=True) as db:
            summary = f"label as {label}"
            return labelling.add_labels(db, name, summary, examples, self.n_jobs, self.progress)

    def unlabel(self, taxonomy: str, paths: Paths) -> int:
        """Take back labels. Returns how many there were."""
        from timbrary.library import labelling

        with self.connect() as db:
            return labelling.remove_labels(
                db, tidy_name(taxonomy, "taxonomy"), sound_files(paths), self.n_jobs
            )

    def taxonomy(self, name: str) -> Taxonomy:
        """A taxonomy, whose classes can be listed, renamed, merged, removed and passed on."""
        from timbrary.library.editing import Taxonomy

        return Taxonomy(self, name)

    def undo(self, taxonomy: str | None = None) -> Change:
        """Take back the latest change to a taxonomy's labels, or by default to those of any."""
        from timbrary.library import labels, upkeep

        with self.connect() as db:
            undone = labels.undo(db, taxonomy and tidy_name(taxonomy, "taxonomy"))
            upkeep.after_editing(db, undone.taxonomy, self.n_jobs, self.progress)
            return undone

    def train(
        self,
        taxonomy: str,
        source: PathLike | None = None,
        *,
        method: str = "auto",
        descriptors: Selection | None = None,
        target: str | None = None,
    ) -> Training:
        """Learn a taxonomy from its labels, after adding those of a folder per class or a CSV.

        `descriptors` replaces the method's usual set. `target` names the CSV's column of classes,
        or several that make a path, as in "family,label".
        """
        from timbrary.library import labelling, training, upkeep
        from timbrary.library.examples import read_examples

        name, chosen = tidy_name(taxonomy, "taxonomy"), Method.named(method, descriptors)
        if folded(name) == BUILT_IN:
            raise TimbraryError(
                f"The taxonomy {BUILT_IN} is built in and trained; give yours another name."
            )
        if source is None and target is not None:
            raise TimbraryError("A target is a column of a CSV file; name the file with --from.")
        examples, problems = ([], []) if source is None else read_examples(source, target, True)
        with self.connect(create=bool(examples)) as db:
            if examples:
                problems += labelling.add_labels(
                    db, name, "add examples", examples, self.n_jobs, self.progress
                ).failures
            done = training.train(db, name, chosen, self.n_jobs, self.progress)
            upkeep.after_editing(db, name, self.n_jobs, self.progress)
        return replace(done, failures=problems + done.failures)

    def classify(self, paths: Paths, taxonomy: str = BUILT_IN) -> list[Classification]:
        """The class of each file, by its audio alone. The files need not be in the library."""
        from timbrary.library import classifying, models

        name, paths = tidy_name(taxonomy, "taxonomy"), sound_files(paths)
        with self.connect() as db:
            trained = models.load(db, name, self.n_jobs, self.progress)
            return list(classifying.classify(db, trained, paths, self.n_jobs, self.progress))

    def suggest(self, taxonomy: str, n: int = 10, *, where: str = "") -> list[Suggestion]:
        """The sounds whose labels would teach a taxonomy most, among those that match `where`.

        The taxonomy is first trained again, by the same method, so that it knows the latest labels.
        """
        from timbrary.learn.suggestions import MOST_SUGGESTIONS
        from timbrary.library import models, searching, suggesting, training

        if not 0 < n <= MOST_SUGGESTIONS:
            raise TimbraryError(f"Ask for 1 to {MOST_SUGGESTIONS} suggestions, not {n}.")
        name = tidy_name(taxonomy, "taxonomy")
        with self.connect() as db:
            if folded(name) != BUILT_IN:
                training.train(db, name, models.last_method(db, name), self.n_jobs, self.progress)
            trained = self._over_all(db, name)
            return suggesting.suggestions(db, trained, n, searching.find(db, where).unordered())

    def _over_all(self, db: store.Database, name: str) -> Trained:
        """A taxonomy's model, for use on every sound in the library."""
        from timbrary.library import models

        trained = models.load(db, tidy_name(name, "taxonomy"), self.n_jobs, self.progress)
        if not trained.is_stored:
            raise TimbraryError(
                f"{name} was trained on the set {trained.set_name}, which the library does not "
                "store; train it on another set."
            )
        return trained

    def explain(self, taxonomy: str, file: PathLike | None = None) -> Explanation:
        """The descriptors that separate a taxonomy's classes, and those that decided a file."""
        from timbrary.library import explaining, models

        name, path = tidy_name(taxonomy, "taxonomy"), None if file is None else absolute(file)
        with self.connect() as db:
            return explaining.explain(db, models.load(db, name, self.n_jobs, self.progress), path)

    def evaluate(
        self,
        source: PathLike,
        *,
        method: str = "auto",
        descriptors: Selection | None = None,
        target: str | None = None,
        splits: int | None = None,
        test_size: float | None = None,
        seed: int = 0,
        report: PathLike | None = None,
    ) -> Evaluation:
        """Cross-validate a method on a folder per class or a CSV. The library is left as it is.

        A CSV's folds or groups are obeyed, unless `splits` or `test_size` asks for random splits.
        `report` is an HTML file to write. The other arguments are as for `train`.
        """
        from timbrary.evaluation.protocols import RandomSplits
        from timbrary.library import evaluating

        request = evaluating.Request(
            absolute(source),
            target,
            Method.named(method, descriptors),
            RandomSplits.asked_for(splits, test_size),
            seed,
            None if report is None else absolute(report),
        )
        with self.connect() as db:
            return evaluating.evaluate(db, request, self.n_jobs, self.progress)

    def describe(
        self,
        paths: Paths,
        descriptors: Selection = "all",
        *,
        frames: bool = False,
        max_seconds: float | None = None,
    ) -> Generator[Description, None, None]:
        """`describe_files`, with this library's settings."""
        from timbrary.descriptors.describing import describe_files

        if max_seconds is None:
            with self.connect() as db:
                max_seconds = store.max_seconds(db)
        return describe_files(
            paths,
            descriptors,
            frames=frames,
            max_seconds=max_seconds,
            n_jobs=self.n_jobs,
            progress=self.progress,
        )

    def serve(
        self,
        port: int | None = None,
        *,
        open_page: bool = True,
        announce: Callable[[str], object] = print,
    ) -> None:
        """Run the sample browser until Ctrl-C. `announce` is told its address once it answers.

        Without `port` it takes 8462, or any other if that is in use.
        """
        from timbrary.web.serving import serve

        serve(self, port, open_page, announce)

    @classmethod
    def demo(cls) -> Demo:
        """Run the main job on the bundled sounds, in a library of its own that is then deleted."""
        from timbrary.library.demo import run_demo

        return run_demo(cls)


def _check_count(n: int | None) -> None:
    if n is not None and not 0 < n < 2**63:
        raise TimbraryError(f"The number of results must be at least 1, not {n}.")
