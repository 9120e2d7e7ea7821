"""Train a network in rounds of NCC, for as long as they help on sounds held out."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from timbrary.arrays import Flags, Floats, Integers, Labels, Random, at_most
from timbrary.learn.centroids import k_means, spawn
from timbrary.learn.model import log_softmax
from timbrary.learn.network import Bases, Network, NetworkModel, Round
from timbrary.learn.scaling import Scaler
from timbrary.learn.splits import deal_folds

_VALIDATION_FOLDS = 5  # one of them is held out
_FEWEST_HELD_OUT = 10  # fewer say nothing about when to stop
_MOST_CHECKED = 5000  # more say nothing new
_PATIENCE = 2
_MOST_ERRORS = 4096  # clustered in one round, which takes time as their square
_SHARPNESSES = np.geomspace(1, 32, 21)
_USUAL_SHARPNESS = 6.0


@dataclass(frozen=True)
class Growth:
    """How to train a network. `RBFNetwork` explains each setting."""

    basis: str = "radial"
    n_centroids: int | None = None
    max_rounds: int = 10
    early_stopping: bool = True
    alpha: float = 0.5
    reach: float = 0.35
    drop_lone_children: bool = False
    max_centroids: int = 1000
    steps: int = 200
    learning_rate: float = 0.01
    box_cox: bool = True
    random_state: int | None = 0

    def fit(self, X: Floats, y: Labels, groups: Labels | None = None) -> NetworkModel:
        classes, members = np.unique(y, return_inverse=True)
        scaler, random = Scaler.fit(X, self.box_cox), np.random.default_rng(self.random_state)
        points = scaler.apply(X)
        rounds, sharpness = self.max_rounds, _USUAL_SHARPNESS
        trial: list[Round] = []
        if self.early_stopping:
            held = _held_out(members, groups, random)
            if held.sum() >= _FEWEST_HELD_OUT:
                rounds, sharpness, trial = self._try_rounds(points, members, held, random)
        # The network that is kept learns from every sound, those that were held out included.
        grown = list(islice(self._grow(points, members, random), rounds + 1))
        history = trial or [Round(len(each.bases.centres), score, None) for each, score in grown]
        return NetworkModel(classes, scaler, grown[-1][0], sharpness, len(grown) - 1, history)

    def _try_rounds(
        self, points: Floats, members: Integers, held: Flags, random: Random
    ) -> tuple[int, float, list[Round]]:
        """The round with the least loss on the points `held` out, its sharpness, and all rounds."""
        checked = at_most(_MOST_CHECKED, np.flatnonzero(held))
        truth, history = members[checked], []
        least, best, sharpness = np.inf, 0, _USUAL_SHARPNESS
        growing = self._grow(points[~held], members[~held], random)
        for number, (network, score) in enumerate(islice(growing, self.max_rounds + 1)):
            outputs = network.outputs(points[checked])
            accuracy = float(np.mean(outputs.argmax(axis=1) == truth))
            history.append(Round(len(network.bases.centres), score, accuracy))
            losses = [_log_loss(each * outputs, truth) for each in _SHARPNESSES]
            if min(losses) < least:
                least, best, sharpness = min(losses), number, _SHARPNESSES[np.argmin(losses)]
            elif number - best >= _PATIENCE:
                break
        return best, float(sharpness), history

    def _grow(
        self, points: Floats, members: Integers, random: Random
    ) -> Iterator[tuple[Network, float]]:
        """Each round's network and training accuracy, until there are no more children."""
        classes = int(members.max()) + 1
        count = self.n_centroids or max(classes, round(len(points) ** 0.5))
        bases = k_means(points, count, self.basis == "elliptical", int(random.integers(2**31)))
        while True:
            network = Network.solve(bases, points, members, classes)  # step vi
            network = network.descend(points, members, self.steps, self.learning_rate, random)
            wrong = np.flatnonzero(network.answers(points) != members)
            yield network, 1 - len(wrong) / len(points)
            mothers, wrong = network.bases, at_most(_MOST_ERRORS, wrong)
            children = spawn(
                mothers,
                points[wrong],
                members[wrong],
                alpha=self.alpha,
                reach=self.reach,
                drop_lone=self.drop_lone_children,
                room=max(0, self.max_centroids - len(mothers.centres)),
            )
            if not len(children.centres):
                return
            bases = Bases(
                np.vstack([mothers.centres, children.centres]),
                np.vstack([mothers.spreads, children.spreads]),
            )


def _held_out(members: Integers, groups: Labels | None, random: Random) -> Flags:
    """A fifth of the points or groups, but never the whole of a class."""
    held = deal_folds(members, groups, _VALIDATION_FOLDS, random) == 0
    return np.asarray(held & np.isin(members, members[~held]))


def _log_loss(scores: Floats, truth: Integers) -> float:
    return float(-log_softmax(scores)[np.arange(len(truth)), truth].mean())
