"""A model at each fork of a taxonomy's tree, whose classes are paths such as "brass/horn"."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Self

import numpy as np

from timbrary.arrays import Floats, Integers, Labels
from timbrary.learn.selection import Selected, by_inertia_ratio

COUNT_AT_A_NODE = 80
SHRINKAGE_AT_A_NODE = 0.1


@dataclass(frozen=True)
class Node:
    path: str  # empty at the root
    leaves: Integers  # the places, among the hierarchy's classes, of those below this node
    branches: Labels  # the child that leads to each of them
    model: Selected

    def examples(self, members: Integers) -> tuple[Integers, Labels]:
        return _examples(self.leaves, self.branches, members)


@dataclass(frozen=True)
class Hierarchy:
    classes: Labels
    nodes: list[Node]

    @classmethod
    def fit(
        cls,
        X: Floats,
        y: Labels,
        count: int = COUNT_AT_A_NODE,
        shrinkage: float = SHRINKAGE_AT_A_NODE,
    ) -> Self:
        classes, members = np.unique(y, return_inverse=True)
        nodes = []
        for path, children in _forks(classes).items():
            leaves, branches = np.array(list(children)), np.array(list(children.values()))
            rows, labels = _examples(leaves, branches, members)
            below = X[rows]
            columns: Integers = np.arange(X.shape[1])
            if len(rows) > count:  # on fewer, any choice would fit the examples perfectly
                columns = by_inertia_ratio(below, labels, count).columns
            model = Selected.fit(below, labels, columns, shrinkage)
            nodes.append(Node(path, leaves, branches, model))
        return cls(classes, nodes)

    def points(self, X: Floats) -> Floats:
        return np.hstack([node.model.points(X) for node in self.nodes])

    def log_probabilities(self, X: Floats) -> Floats:
        """The product of the probabilities along each class's path."""
        total = np.zeros((len(X), len(self.classes)))
        for node in self.nodes:
            places = node.model.classes.searchsorted(node.branches)
            total[:, node.leaves] += node.model.log_probabilities(X)[:, places]
        return total


def _examples(leaves: Integers, branches: Labels, members: Integers) -> tuple[Integers, Labels]:
    """The rows below a node, each with the child that it belongs to."""
    rows = np.flatnonzero(np.isin(members, leaves))
    return rows, branches[leaves.searchsorted(members[rows])]


def _forks(classes: Labels) -> dict[str, dict[int, str]]:
    """Each node that has a choice to make, with the child that leads to each class below it.

    A class that also has classes below it is one of its own children.
    """
    nodes: dict[tuple[str, ...], dict[int, str]] = defaultdict(dict)
    for place, name in enumerate(classes):
        steps = tuple(str(name).split("/"))
        for depth in range(len(steps) + 1):
            nodes[steps[:depth]][place] = "/".join(steps[: depth + 1])
    return {
        "/".join(steps): children
        for steps, children in nodes.items()
        if len(set(children.values())) > 1
    }
