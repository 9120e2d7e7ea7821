"""Fit a method inside each split, and keep its answers for the sounds held out."""

from dataclasses import dataclass

import numpy as np

from timbrary.arrays import Floats, Integers, blocks
from timbrary.errors import TimbraryError
from timbrary.evaluation.dataset import Dataset
from timbrary.evaluation.protocols import Protocol
from timbrary.learn.methods import Method


@dataclass(frozen=True)
class Answers:
    """One for each time that a sound was held out. Classes are places in `classes`."""

    classes: list[str]
    rows: Integers
    truth: Integers
    predicted: Integers
    confidence: Floats
    notes: list[str]


def run_trials(data: Dataset, method: Method, protocol: Protocol) -> Answers:
    classes, members, counts = np.unique(data.y, return_inverse=True, return_counts=True)
    can_be_tested = counts[members] > 1
    if not can_be_tested.any():
        raise TimbraryError(
            "Each class has one sound, so none can be held out; add sounds to evaluate."
        )
    answers, unlearned = [], np.zeros(len(classes), bool)
    for held in protocol.held_out:
        tested = np.flatnonzero(held & can_be_tested)
        if not len(tested):
            continue
        groups = None if protocol.groups is None else protocol.groups[~held]
        model = method.fit(data.X[~held], data.y[~held], groups)
        learned = classes.searchsorted(model.classes)
        unlearned[np.setdiff1d(members[tested], learned)] = True
        for block in blocks(len(tested)):
            logs = model.log_probabilities(data.X[tested[block]])
            answers.append((tested[block], learned[logs.argmax(axis=1)], np.exp(logs.max(axis=1))))
    rows, predicted, confidence = map(np.concatenate, zip(*answers, strict=True))
    notes = [
        f"{reason}: {', '.join(classes[which])}."
        for which, reason in (
            (counts == 1, "Not scored, having only one sound"),
            (unlearned, "Always wrong, being held out whole in one fold"),
        )
        if which.any()
    ]
    return Answers(classes.tolist(), rows, members[rows], predicted, confidence, notes)
