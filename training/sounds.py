"""Rebuild the built-in taxonomy: `python training/sounds.py CORPORA WORK`.

Gathers the recordings into WORK, scores the model on each library left out, trains it on them all,
and rewrites the model and the tables of docs/sounds.md. Needs `pip install ".[training]"`, and
the programs that `sources` names.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import torch
from examples import Examples
from fitting import fit_committee
from page import rewrite_page
from sources import gather
from trials import Trial, best_limit, best_sharpness

from timbrary.descriptors.subsets import in_units
from timbrary.learn.explanation import Profile
from timbrary.learn.judge import Judge
from timbrary.learn.storage import save_model
from timbrary.learn.territory import Territory

ROOT = Path(__file__).parents[1]
_SHARED_RECORDINGS = {"Gimme A Hand 1.0": "GMRockKit"}  # the same clap is in both


def rounds(examples: Examples) -> list[set[str]]:
    """Libraries that have no class in common can be left out together, which saves time."""
    planned: list[tuple[set[str], set[str]]] = []
    classes = {
        name: set(examples.labels[examples.libraries == name]) for name in set(examples.libraries)
    }
    for name in sorted(classes, key=lambda name: (-len(classes[name]), name)):
        if all(taken & classes[name] for _, taken in planned):
            planned.append((set(), set()))
        names, taken = next(each for each in planned if not each[1] & classes[name])
        names.add(name)
        taken |= classes[name]
    return [names for names, _ in planned]


def leave_out(examples: Examples, libraries: set[str]) -> tuple[np.ndarray, ...]:
    """The rows of those libraries' recordings, their scores, and their distances."""
    torch.set_num_threads(1)
    is_out = np.isin(examples.libraries, list(libraries))
    kept, rows = examples.where(~is_out), np.flatnonzero(is_out & examples.is_original)
    X = examples.where(rows).X
    return rows, fit_committee(kept).points(X), Territory.fit(kept.X, kept.labels).distances(X)


def rebuild(examples: Examples, corpora: Path) -> None:
    names = [_SHARED_RECORDINGS.get(name, name) for name in examples.libraries]
    examples = replace(examples, libraries=np.array(names))
    with ProcessPoolExecutor() as pool:
        results = pool.map(partial(leave_out, examples), rounds(examples))
        rows, scores, distances = map(np.concatenate, zip(*results, strict=True))
    trial = Trial(examples.where(rows), scores, distances)

    committee = replace(fit_committee(examples), sharpness=best_sharpness(trial))
    originals = examples.where(examples.is_original)
    values = in_units(originals.values, "timbre")
    profile = Profile.of(committee, originals.X, values, originals.labels)
    territory = replace(Territory.fit(examples.X, examples.labels), limit=best_limit(trial))
    save_model(Judge(committee, profile, territory), ROOT / "src/timbrary/data/sounds.npz")
    rewrite_page(ROOT / "docs/sounds.md", trial, corpora)


if __name__ == "__main__":
    corpora, work = map(Path, sys.argv[1:])
    rebuild(Examples.of(gather(corpora, work)), corpora)
