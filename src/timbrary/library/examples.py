"""Read which files belong to which classes, from a folder per class or from a CSV file."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from timbrary.audio.files import PathLike, absolute, walk
from timbrary.errors import TimbraryError
from timbrary.library.names import class_path, folded, spellings
from timbrary.library.results import Problem
from timbrary.library.tables import locate, read_table

AUDIO_PREFIX = "id-"  # keeps a spreadsheet from taking a digest for a number
_DIGEST = re.compile(f"{AUDIO_PREFIX}([0-9a-f]{{32}})")
_Audio = TypeVar("_Audio")


class Example(NamedTuple):
    path: str
    label: str
    fold: str = ""
    group: str = ""
    digest: bytes = b""  # of its audio, only where that has to stand in for a missing file


def read_examples(
    source: PathLike, target: str | None = None, by_audio: bool = False
) -> tuple[list[Example], list[Problem]]:
    """The examples, and whatever had to be left out. `target` is as for `Library.train`.

    With `by_audio`, a row whose file is missing counts if the table says which audio it held.
    """
    path = absolute(source)
    if not os.path.exists(path):
        raise TimbraryError(f"There is no file or folder {path}.")
    if not os.path.isdir(path):
        targets = [name.strip() for name in (target or "label").split(",")]
        return _from_table(path, targets, by_audio)
    if target is not None:
        raise TimbraryError(f"A target is a column of a CSV file, but {path} is a folder.")
    return _from_folders(path)


def respelled(examples: list[Example], in_use: Iterable[str] = ()) -> list[Example]:
    """With one spelling for each class: that in use, or else the commonest."""
    by_frequency = Counter(example.label for example in examples).most_common()
    spelling = spellings([*in_use, *(label for label, _ in by_frequency)])
    return [example._replace(label=spelling[example.label]) for example in examples]


def settle(
    claims: dict[_Audio, list[Example]],
) -> tuple[dict[_Audio, list[Example]], list[Problem]]:
    """Keep the audio whose examples agree on its class, and name the files of the rest."""
    agreed, problems = {}, []
    for audio, examples in claims.items():
        classes = sorted({example.label for example in examples})
        if len(classes) == 1:
            agreed[audio] = examples
        else:
            reason = f"The same audio is listed as {' and as '.join(classes)}; choose one."
            paths = dict.fromkeys(example.path for example in examples)
            problems += [Problem(path, reason) for path in paths]
    return agreed, problems


def _from_folders(root: str) -> tuple[list[Example], list[Problem]]:
    examples, problems, listings = [], [], list(walk(root))
    routes = {listing.route for listing in listings if listing.sounds}
    on_a_route = {route[:depth] for route in routes for depth in range(len(route) + 1)}
    # A folder without sounds was meant as a class if it stands among classes.
    forks = {route[:-1] for route in on_a_route if route}
    for listing in listings:
        if listing.error:
            problems.append(Problem(listing.folder, listing.error))
        elif listing.route not in on_a_route and listing.route[:-1] in forks:
            reason = "It holds no sounds, so it is not a class; add some, or remove it."
            problems.append(Problem(listing.folder, reason))
        for sound in listing.sounds:
            if listing.route:
                examples.append(Example(sound.path, class_path("/".join(listing.route))))
            else:
                problems.append(Problem(sound.path, "It is not inside a class's folder."))
    if not examples:
        raise TimbraryError(f"Give {root} a folder for each class, with that class's sounds in it.")
    return examples, problems


def _from_table(
    path: str, targets: list[str], by_audio: bool
) -> tuple[list[Example], list[Problem]]:
    examples, problems, missing = [], [], []
    folder, needed = os.path.dirname(path), ["path", *targets]
    for line, (*cells, fold, group, audio) in read_table(path, needed, ["fold", "group", "audio"]):
        digest = _DIGEST.fullmatch(audio.lower()) if by_audio else None
        empty = [name for name, cell in zip(needed, cells, strict=True) if not cell.strip("/ ")]
        if lacking := empty[1:] if digest and empty[:1] == ["path"] else empty:
            if any(cells):
                problems.append(Problem(path, f"Line {line} has no {lacking[0]}."))
        elif (exists := os.path.exists(file := locate(cells[0], folder)) and not empty) or digest:
            label = class_path("/".join(cells[1:]))
            stand_in = bytes.fromhex(digest[1]) if digest and not exists else b""
            examples.append(Example(file, label, folded(fold), folded(group), stand_in))
        else:
            missing.append(file)
            advice = f"correct or delete line {line} of {os.path.basename(path)}"
            problems.append(Problem(file, f"There is no such file; {advice}."))
    if missing and not examples:
        raise TimbraryError(
            f"No file in {path} exists, such as {missing[0]}; write each path in full, or "
            "relative to the table's folder."
        )
    if not examples:
        raise TimbraryError(f"{path} has no row with both a path and a label.")
    return examples, problems
