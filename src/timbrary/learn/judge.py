"""All that a taxonomy has learned: its model, where its classes end, and what they are like."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from timbrary.arrays import Floats, Integers
from timbrary.learn.answers import UNKNOWN, Tree
from timbrary.learn.detector import REST
from timbrary.learn.explanation import Profile
from timbrary.learn.model import Model
from timbrary.learn.suggestions import margins
from timbrary.learn.territory import Territory


class Verdicts(NamedTuple):
    nodes: Integers  # places in the judge's tree, or UNKNOWN
    confidences: Floats  # 0 for an unknown sound
    margins: Floats  # infinite for a sound outside the territory, which is no close call
    probabilities: Floats


@dataclass(frozen=True)
class Judge:
    model: Model
    profile: Profile
    territory: Territory | None  # None where the rest of the library is a class itself

    @cached_property
    def tree(self) -> Tree:
        return Tree(self.model.classes)

    def verdicts(self, X: Floats) -> Verdicts:
        logs = self.model.log_probabilities(X)
        probabilities, closeness = np.exp(logs), margins(logs)
        nodes, confidences = self.tree.choose(probabilities)
        if self.territory is None:
            is_unknown = nodes == self.tree.nodes.index(REST)
        else:
            is_unknown = ~self.territory.holds(X)
            closeness[is_unknown] = np.inf
        nodes[is_unknown], confidences[is_unknown] = UNKNOWN, 0
        return Verdicts(nodes, confidences, closeness, probabilities)
