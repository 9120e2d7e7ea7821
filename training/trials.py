"""The scores of recordings whose library the model had not heard."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from examples import Examples

from timbrary.arrays import Flags, Floats, Integers, Labels
from timbrary.learn.model import log_softmax

_SHARPNESSES = np.geomspace(0.1, 2, 40)
_KNOWN_SHARE = 0.995  # with classes this broad, even far sounds are more often right than wrong


@dataclass(frozen=True)
class Trial:
    examples: Examples
    scores: Floats  # a column for each class
    distances: Floats  # from the nearest class

    @cached_property
    def classes(self) -> Labels:
        return np.unique(self.examples.labels)

    @cached_property
    def truth(self) -> Integers:
        return self.classes.searchsorted(self.examples.labels)

    @cached_property
    def is_known(self) -> Flags:
        """A library's limit comes from the others."""
        limits, libraries = np.empty_like(self.distances), self.examples.libraries
        for library in np.unique(libraries):
            rows = libraries == library
            limits[rows] = best_limit(self, ~rows)
        return self.distances <= limits

    def recall(self, rows: Flags, among: Flags | None = None, by_family: bool = False) -> float:
        """Mean recall per class in some rows, choosing among all the classes or only some."""
        scores = self.scores[rows] if among is None else np.where(among, self.scores[rows], -np.inf)
        names = np.strings.partition(self.classes, "/")[0] if by_family else self.classes
        truth, answers = names[self.truth[rows]], names[scores.argmax(axis=1)]
        return float(np.mean([np.mean(answers[truth == name] == name) for name in set(truth)]))

    def calibrated(self) -> Self:
        """With probabilities as scores. A library's sharpness is fitted on the others."""
        logs, libraries = np.empty_like(self.scores), self.examples.libraries
        for library in np.unique(libraries):
            rows = libraries == library
            logs[rows] = log_softmax(best_sharpness(self, ~rows) * self.scores[rows])
        return replace(self, scores=np.exp(logs))


def best_limit(trial: Trial, rows: Flags | slice = slice(None)) -> float:
    return float(np.quantile(trial.distances[rows], _KNOWN_SHARE))


def best_sharpness(trial: Trial, rows: Flags | slice = slice(None)) -> float:
    """The one with the least log loss, when every class counts the same."""
    scores, truth = trial.scores[rows], trial.truth[rows]
    weights, places = 1 / np.bincount(truth)[truth], (np.arange(len(truth)), truth)
    losses = [-weights @ log_softmax(each * scores)[places] for each in _SHARPNESSES]
    return float(_SHARPNESSES[np.argmin(losses)])
