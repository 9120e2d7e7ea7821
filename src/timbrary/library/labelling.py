"""Label files, by way of their audio."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from timbrary.errors import TimbraryError
from timbrary.library import labels, taxonomies
from timbrary.library.examples import Example, respelled, settle
from timbrary.library.files import Stamp, current_sound, recall_or_describe
from timbrary.library.names import BUILT_IN, class_path, folded, spellings
from timbrary.library.recording import add_sound
from timbrary.library.results import Change, Problem
from timbrary.library.scanning import add_files
from timbrary.library.store import Database, scalar, split_path, transaction
from timbrary.streams import Progress


@dataclass(frozen=True)
class Labelling:
    taxonomy: str
    labelled: int  # files
    failures: list[Problem]


def add_labels(
    db: Database,
    name: str,
    summary: str,
    examples: list[Example],
    n_jobs: int | None,
    progress: Progress | None,
) -> Labelling:
    """Add the files to the library, and label their audio. A new label replaces an older one."""
    labels.check_classes(len({folded(label) for label in {each.label for each in examples}}))
    paths = dict.fromkeys(each.path for each in examples if not each.digest)
    failures = add_files(db, paths, n_jobs, progress)
    failed = {problem.path for problem in failures}
    with transaction(db):
        claims: dict[int, list[Example]] = {}
        for example in respelled(examples, taxonomies.palette(db, taxonomies.look_up(db, name))):
            if sound := _sound_of(db, example):
                claims.setdefault(sound, []).append(example)
            elif example.path not in failed:
                failures.append(Problem(example.path, "It changed while it was being read."))
        agreed, disputed = settle(claims)
        failures += disputed
        if not agreed:
            raise TimbraryError(f"Nothing was labelled. {failures[0].path}: {failures[0].reason}")
        labels.change(db, name, summary, {sound: each[0].label for sound, each in agreed.items()})
    files = {example.digest or example.path for claimed in agreed.values() for example in claimed}
    return Labelling(name, len(files), failures)


def extended_palette(
    db: Database, name: str, classes: Iterable[str]
) -> tuple[list[str], dict[str, str]]:
    """A taxonomy's classes with any new ones last, and how each of `classes` is spelled there."""
    known = taxonomies.palette(db, taxonomies.look_up(db, name))
    paths = {given: class_path(given) for given in classes}
    spelling = spellings([*known, *paths.values()])
    palette = list(dict.fromkeys(spelling.values()))
    return palette, {given: spelling[path] for given, path in paths.items()}


def label_sounds(db: Database, name: str, summary: str, new: Mapping[int, str | None]) -> Change:
    """By their ids, so their files may be offline. The classes keep their order."""
    with transaction(db):
        palette, spelling = extended_palette(db, name, filter(None, dict.fromkeys(new.values())))
        spelled = {sound: spelling.get(label or "") for sound, label in new.items()}
        has_keys = palette and folded(name) != BUILT_IN
        return labels.change(db, name, summary, spelled, palette=palette if has_keys else "kept")


def remove_labels(db: Database, name: str, paths: list[str], n_jobs: int | None) -> int:
    if folded(name) != BUILT_IN:
        taxonomies.find(db, name)
    # By the path alone where there is no file to read, as on an unplugged drive.
    absent = {path: _last_seen(db, path) for path in paths if Stamp.of(path).size < 0}
    sounds = list(recall_or_describe(db, [path for path in paths if not absent.get(path)], n_jobs))
    if all(found.error for found in sounds) and not any(absent.values()):
        raise TimbraryError(f"No label was removed. {sounds[0].path}: {sounds[0].error}")
    ids = [scalar(db, "SELECT id FROM sounds WHERE digest = ?", found.digest) for found in sounds]
    removed = dict.fromkeys(filter(None, [*ids, *absent.values()]))
    return labels.change(db, name, "unlabel", removed).sounds


def _sound_of(db: Database, example: Example) -> int | None:
    if example.digest:
        return add_sound(db, example.digest)
    return current_sound(db, example.path, Stamp.of(example.path))


def _last_seen(db: Database, path: str) -> int | None:
    query = (
        "SELECT sound FROM folders JOIN files ON folder = folders.id WHERE (path, name) = (?, ?)"
    )
    sound: int | None = scalar(db, query, *split_path(path))
    return sound
