"""Decide which sounds each split holds out."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from timbrary.arrays import Flags, Labels
from timbrary.errors import TimbraryError
from timbrary.evaluation.dataset import Dataset
from timbrary.learn.splits import deal_folds, draw_test_set

MOST_SPLITS = 1000
_FOLDS = 5
_SPLITS, _TEST_SIZE = 10, 0.2


@dataclass(frozen=True)
class RandomSplits:
    count: int
    test_size: float

    @classmethod
    def asked_for(cls, count: int | None, test_size: float | None) -> Self | None:
        """Either setting asks for them."""
        if count is None and test_size is None:
            return None
        if count is not None and not 1 <= count <= MOST_SPLITS:
            raise TimbraryError(f"Ask for 1 to {MOST_SPLITS:,} splits, not {count:,}.")
        if test_size is not None and not 0 < test_size < 1:
            raise TimbraryError(
                f"The test size is a share between 0 and 1, such as 0.2, not {test_size:g}."
            )
        return cls(count or _SPLITS, test_size or _TEST_SIZE)


@dataclass(frozen=True)
class Protocol:
    summary: str
    held_out: list[Flags]
    groups: Labels | None = None  # sounds that stayed together, and so tend to fail together
    notes: list[str] = field(default_factory=list)


def plan(data: Dataset, splits: RandomSplits | None, seed: int) -> Protocol:
    random = np.random.default_rng(seed)
    if splits:
        summary = f"{splits.count} random split{'s' * (splits.count > 1)}"
        held_out = [draw_test_set(data.y, splits.test_size, random) for _ in range(splits.count)]
        notes = []
        if data.folds is not None or data.groups is not None:
            notes.append("Random splits ignore the file's folds and groups, so they flatter.")
        summary += f", holding out {splits.test_size:.0%} of each class"
        return Protocol(summary, held_out, notes=notes)
    if data.folds is not None:
        return _given_folds(data.folds, data.groups)
    held_out = _each_fold(deal_folds(data.y, data.groups, _FOLDS, random), "group")
    if data.groups is not None:
        return Protocol(f"{len(held_out)} folds, each group kept whole", held_out, data.groups)
    note = (
        "Sounds from one pack or recording may be on both sides of a split, which flatters. "
        'To keep them together, use a CSV file with a "group" column.'
    )
    return Protocol(f"{len(held_out)} random folds", held_out, notes=[note])


def _given_folds(folds: Labels, groups: Labels | None) -> Protocol:
    held_out, notes = _each_fold(folds, "fold"), []
    if groups is not None and len(set(zip(groups, folds, strict=True))) > len(set(groups)):
        notes.append("Some groups lie in more than one fold. The folds were obeyed.")
    summary = f"the file's {len(held_out)} folds"
    return Protocol(summary, held_out, folds if groups is None else groups, notes)


def _each_fold(folds: Labels, column: str) -> list[Flags]:
    names = np.unique(folds)
    if len(names) < 2:
        raise TimbraryError(
            f"Every sound has the same {column}, so none can be held out; give them two or more, "
            "or ask for random splits with --splits."
        )
    if len(names) > MOST_SPLITS:
        raise TimbraryError(
            f"There are {len(names):,} folds and the limit is {MOST_SPLITS:,}; "
            'call that column "group" instead.'
        )
    return [folds == name for name in names]
