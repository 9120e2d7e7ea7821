"""From the probabilities of a taxonomy's classes to the node of its tree that is worth naming."""

import numpy as np

from timbrary.arrays import Floats, Integers, Labels

UNKNOWN = -1  # in place of a node
SURE = 0.6  # above a half, so that the nodes that reach it lie on one path


class Tree:
    """Every class, such as "brass/horn", and every node above one, such as "brass"."""

    def __init__(self, classes: Labels) -> None:
        paths = [tuple(str(name).split("/")) for name in classes]
        # In this order, the classes below any node are neighbours.
        self._order = sorted(range(len(paths)), key=paths.__getitem__)
        spans: dict[tuple[str, ...], list[int]] = {}
        for place, path in enumerate(sorted(paths)):
            for depth in range(1, len(path) + 1):
                spans.setdefault(path[:depth], [place, place])[1] = place + 1
        self.nodes = ["/".join(path) for path in spans]
        self._starts, self._stops = np.array(list(spans.values())).T
        self._depths = np.array([len(path) for path in spans])
        places = {path: place for place, path in enumerate(spans)}
        self._of_classes = np.array([places[path] for path in paths])

    def choose(self, probabilities: Floats) -> tuple[Integers, Floats]:
        """The deepest node that is sure, or else the likeliest class; and its probability."""
        running = np.zeros((len(probabilities), len(self._order) + 1))
        np.cumsum(probabilities[:, self._order], axis=1, out=running[:, 1:])
        of_nodes = running[:, self._stops] - running[:, self._starts]
        depths = self._depths * (of_nodes >= SURE)
        likeliest = self._of_classes[probabilities.argmax(axis=1)]
        chosen = np.where(depths.any(axis=1), depths.argmax(axis=1), likeliest)
        return chosen, of_nodes[np.arange(len(chosen)), chosen].clip(0, 1)
