"""`Taxonomy`: add, rename, merge and remove classes, and pass them on."""

import os
from collections.abc import Callable, Iterable
from itertools import zip_longest
from typing import TYPE_CHECKING

from timbrary.audio.files import PathLike, absolute
from timbrary.errors import TimbraryError
from timbrary.library import labels, sharing, taxonomies, upkeep
from timbrary.library.examples import read_examples
from timbrary.library.labelling import Labelling, add_labels, extended_palette
from timbrary.library.names import BUILT_IN, class_path, folded, spellings, tidy_name
from timbrary.library.query import hint
from timbrary.library.results import Change, TaxonomySummary
from timbrary.library.store import Database, transaction

if TYPE_CHECKING:
    from timbrary.library.library import Library


class Taxonomy:
    """One of a library's taxonomies, as `Library.taxonomy` gives it.

    A class stands for those below it too. After a change, a trained taxonomy is trained again.
    """

    def __init__(self, library: "Library", name: str) -> None:
        self.library, self.name = library, tidy_name(name, "taxonomy")

    def __repr__(self) -> str:
        return f"{self.library!r}.taxonomy({self.name!r})"

    def summary(self) -> TaxonomySummary:
        """Its classes, with the number of your labels in each."""
        with self.library.connect() as db:
            if folded(self.name) != BUILT_IN:
                taxonomies.find(db, self.name)
            return taxonomies.summary(db, self.name)

    def add(self, classes: Iterable[str] = ()) -> Change:
        """Set out classes that have no labels yet, making the taxonomy if it is new."""
        new = [classes] if isinstance(classes, str) else list(classes)
        summary = f"add {', '.join(map(class_path, new)) or self.name}"
        with self.library.connect(create=True) as db, transaction(db):
            palette, _ = extended_palette(db, self.name, new)
            return labels.change(db, self.name, summary, {}, palette=palette)

    def rename(self, old: str, new: str) -> Change:
        """Give a class an unused name. With "drum" to "hit", "drum/kick" becomes "hit/kick"."""
        old, new = class_path(old), class_path(new)

        def renamed(inside: list[str], others: list[str]) -> list[str]:
            names = ["/".join([new, *name.split("/")[old.count("/") + 1 :]]) for name in inside]
            if taken := {*map(folded, names)} & {*map(folded, others)}:
                raise TimbraryError(f"{self.name} already has {min(taken)}; `merge` joins classes.")
            return names

        return self._edit(f"rename {old} to {new}", [old], renamed)

    def merge(self, classes: Iterable[str], into: str) -> Change:
        """Put all the sounds of some classes in one, which may be new."""
        chosen, into = _classes(classes), class_path(into)
        summary = f"merge {', '.join(chosen)} into {into}"
        return self._edit(summary, chosen, lambda inside, _: [into] * len(inside))

    def remove(self, classes: Iterable[str] | None = None) -> Change:
        """Take away the labels of some classes, or the whole taxonomy. `undo` brings them back."""
        chosen = None if classes is None else _classes(classes)
        return self._edit(f"remove {', '.join(chosen or [self.name])}", chosen, lambda *_: [])

    def export(self, path: PathLike) -> int:
        """Write the labels to a new .csv file, or the whole taxonomy to any other new file.

        Returns the number of labels.
        """
        library, path = self.library, absolute(path)
        with library.connect() as db:
            if _is_table(path):
                return sharing.write_labels(db, self.name, path)
            return sharing.write_taxonomy(db, self.name, path, library.n_jobs, library.progress)

    def import_from(self, path: PathLike) -> Labelling:
        """Add the labels in a .csv file, or become the taxonomy in any other file from `export`."""
        library, path = self.library, absolute(path)
        summary = f"import {tidy_name(os.path.basename(path)[:200], 'file')}"
        if not _is_table(path):
            package = sharing.Package.read(path)
            with library.connect(create=True) as db:
                done = Labelling(self.name, package.install(db, self.name, summary), [])
                self._settle(db)
                return done
        examples, problems = read_examples(path, by_audio=True)
        with library.connect(create=True) as db:
            done = add_labels(db, self.name, summary, examples, library.n_jobs, library.progress)
        return Labelling(self.name, done.labelled, problems + done.failures)

    def _edit(
        self,
        summary: str,
        chosen: list[str] | None,
        names_for: Callable[[list[str], list[str]], list[str]],
    ) -> Change:
        """`names_for` takes the classes affected and the others, and gives new names or none."""
        with self.library.connect() as db:
            with transaction(db):
                known = list(taxonomies.palette(db, taxonomies.find(db, self.name)))
                inside = known if chosen is None else self._below(chosen, known)
                others = sorted(set(known) - set(inside))
                names = [class_path(name) for name in names_for(inside, others)]
                spelling = spellings([*others, *names])
                renamed = dict(zip_longest(inside, map(spelling.get, names)))
                members = labels.members(db, self.name).items()
                new = {
                    s: renamed[old] for old, of in members if old in renamed for s in of.tolist()
                }
                palette = [*filter(None, dict.fromkeys(renamed.get(old, old) for old in known))]
                done = labels.change(db, self.name, summary, new, True, palette or None)
            self._settle(db)
            return done

    def _below(self, chosen: list[str], known: list[str]) -> list[str]:
        found: dict[str, None] = {}
        for node in chosen:
            inside = [name for name in known if f"{folded(name)}/".startswith(f"{folded(node)}/")]
            if not inside:
                raise TimbraryError(f"{self.name} has no labels in {node}{hint(node, known)}")
            found |= dict.fromkeys(inside)
        return list(found)

    def _settle(self, db: Database) -> None:
        upkeep.after_editing(db, self.name, self.library.n_jobs, self.library.progress)


def _classes(classes: Iterable[str]) -> list[str]:
    if not (chosen := [classes] if isinstance(classes, str) else list(classes)):
        raise TimbraryError("Name at least one class.")
    return [class_path(name) for name in chosen]


def _is_table(path: str) -> bool:
    return path.lower().endswith((".csv", ".tsv", ".txt"))
