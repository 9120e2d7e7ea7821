"""Park and Cook's network: a layer of Gaussian bases, then a weighted sum for each class."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from timbrary.arrays import Floats, Integers, Labels, Random, blocks, by_blocks
from timbrary.learn.model import log_softmax
from timbrary.learn.scaling import Scaler

RIDGE = 0.1  # AᵀA is often singular, and large weights do not carry over to new sounds
_BATCH = 256
_WEIGHTS_PACE = 0.2  # they start at their optimum, and only have to follow the bases
_FARTHEST = 400.0  # a squared distance; beyond it activations would be denormal numbers, and slow


@dataclass(frozen=True)
class Bases:
    centres: Floats  # (centroids, columns)
    spreads: Floats  # the same shape if elliptical, and (centroids, 1) if radial

    def squared_distances(self, points: Floats) -> Floats:
        """From each point to each centre, in units of its spreads: their equations 1 and 3."""
        precisions = np.broadcast_to(self.spreads**-2, self.centres.shape)
        pulls = self.centres * precisions
        squares = np.c_[np.square(points), points] @ np.c_[precisions, -2 * pulls].T
        squares += (self.centres * pulls).sum(axis=1)
        return np.asarray(squares)

    def activations(self, points: Floats) -> Floats:
        """Their equation 2."""
        exponents = self.squared_distances(points)
        np.clip(exponents, 0, _FARTHEST, out=exponents)
        exponents *= -0.5
        return np.exp(exponents, out=exponents)


@dataclass(frozen=True)
class Network:
    bases: Bases
    weights: Floats  # (centroids + 1, classes); the last row is the bias

    @classmethod
    def solve(cls, bases: Bases, points: Floats, members: Integers, classes: int) -> Self:
        """Their equation 4: least-squares weights for outputs of 1 in a point's class, else 0."""
        size = len(bases.centres) + 1
        products, sums = np.diag([RIDGE] * (size - 1) + [0.0]), np.zeros((size, classes))
        for rows in blocks(len(points)):
            design = np.insert(bases.activations(points[rows]), size - 1, 1, axis=1)
            products += design.T @ design
            sums += design.T @ (members[rows, None] == np.arange(classes))
        return cls(bases, np.linalg.solve(products, sums))

    def outputs(self, points: Floats) -> Floats:
        weights, bias = self.weights[:-1], self.weights[-1]
        return by_blocks(lambda rows: self.bases.activations(rows) @ weights + bias, points)

    def answers(self, points: Floats) -> Integers:
        each = [self.outputs(points[rows]).argmax(axis=1) for rows in blocks(len(points))]
        return np.concatenate(each)

    def gradients(self, points: Floats, members: Integers, ridge: float) -> list[Floats]:
        """Of half the squared error and ridge penalty: by centres, log spreads and weights."""
        centres, spreads, weights = self.bases.centres, self.bases.spreads, self.weights[:-1]
        activations = self.bases.activations(points)
        errors = activations @ weights + self.weights[-1]
        errors[np.arange(len(points)), members] -= 1
        blame = (errors @ weights.T) * activations
        total, first = blame.sum(axis=0)[:, None], blame.T @ points
        second = blame.T @ np.square(points) - 2 * centres * first + centres**2 * total
        if spreads.shape[1] == 1:
            second = second.sum(axis=1, keepdims=True)
        return [
            (first - centres * total) / spreads**2,
            second / spreads**2,
            np.vstack([activations.T @ errors + ridge * weights, errors.sum(axis=0)]),
        ]

    def descend(
        self,
        points: Floats,
        members: Integers,
        steps: int,
        rate: float,
        random: Random,
    ) -> "Network":
        """Gradient descent on random batches, with Adam's step sizes and a rate that falls to 0."""
        values = [self.bases.centres.copy(), np.log(self.bases.spreads), self.weights.copy()]
        means, squares = ([np.zeros_like(value) for value in values] for _ in range(2))
        batch, network = min(_BATCH, len(points)), self
        for step in range(1, steps + 1):
            rows = random.choice(len(points), batch, replace=False)
            slopes = network.gradients(points[rows], members[rows], RIDGE * batch / len(points))
            size = rate * (1 - (step - 1) / steps) * np.sqrt(1 - 0.99**step) / (1 - 0.9**step)
            for value, slope, mean, square, pace in zip(
                values, slopes, means, squares, (1, 1, _WEIGHTS_PACE), strict=True
            ):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope**2 - square)
                value -= pace * size * mean / (np.sqrt(square) + 1e-8)
            network = Network(Bases(values[0], np.exp(values[1])), values[2])
        return network


@dataclass(frozen=True)
class Round:
    """The network after a round of NCC. Round 0 is the network that k-means started."""

    centroids: int
    training_accuracy: float
    validation_accuracy: float | None


@dataclass(frozen=True)
class NetworkModel:
    classes: Labels
    scaler: Scaler
    network: Network
    sharpness: float  # turns outputs into log odds
    rounds: int
    history: list[Round]  # with validation, of the trial that chose `rounds`

    def points(self, X: Floats) -> Floats:
        return self.sharpness * self.network.outputs(self.scaler.apply(X))

    def log_probabilities(self, X: Floats) -> Floats:
        return log_softmax(self.points(X))
