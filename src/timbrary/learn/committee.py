"""The model of the built-in taxonomy: prototypes for each register, and small neural networks.

Weights are stored at half precision, and used at single.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from timbrary.arrays import Floats, Integers, Labels, by_blocks
from timbrary.learn.model import log_softmax
from timbrary.learn.scaling import Scaler, with_sizes

# Places on the scale of `pitch` in the set "timbre", four semitones apart from about A0 to C8.
REGISTERS = 1 + np.arange(23) * np.log(2) / 3
REGISTER_WIDTH = REGISTERS[1] - REGISTERS[0]


def register_of(pitch: Floats) -> Integers:
    """The nearest register, or one past the last for a sound without a pitch."""
    return np.where(np.isnan(pitch), len(REGISTERS), np.abs(pitch[:, None] - REGISTERS).argmin(1))


def network_inputs(scores: Floats, pitch: Floats) -> Floats:
    """The scores, and how near the pitch is to each register."""
    nearness = 2 * np.exp(-np.square((pitch[:, None] - REGISTERS) / REGISTER_WIDTH) / 2)
    return np.hstack([scores, np.nan_to_num(nearness)], dtype=np.float32)


@dataclass(frozen=True)
class Layer:
    weights: Floats
    biases: Floats

    @cached_property
    def _single(self) -> Floats:
        return self.weights.astype(np.float32)

    def apply(self, inputs: Floats) -> Floats:
        return inputs @ self._single + self.biases


@dataclass(frozen=True)
class Committee:
    classes: Labels
    scaler: Scaler
    pitch_column: int
    registers: list[Layer]  # an instrument's low notes and its high ones hardly sound alike
    families: Layer  # strings, woodwind or brass; a column for each of their classes
    orchestra: Integers  # those classes
    networks: list[tuple[Layer, Layer]]  # a hidden layer and an output layer
    sharpness: float = 1.0

    def points(self, X: Floats) -> Floats:
        """Each class's score, against their mean."""
        return by_blocks(self._scores, X)

    def log_probabilities(self, X: Floats) -> Floats:
        return log_softmax(self.sharpness * self.points(X).astype(float))

    def _scores(self, X: Floats) -> Floats:
        scores, pitch = self.scaler.soften(X).astype(np.float32), X[:, self.pitch_column]
        total = np.empty((len(X), len(self.classes)), np.float32)
        features, registers = with_sizes(scores), register_of(pitch)
        for register in np.unique(registers):
            rows = registers == register
            total[rows] = self.registers[register].apply(features[rows])
        families = self.families.apply(features)
        total[:, self.orchestra] += families - families.max(axis=1, keepdims=True)
        inputs = network_inputs(scores, pitch)
        for hidden, output in self.networks:
            total += output.apply(np.maximum(hidden.apply(inputs), 0)) / len(self.networks)
        return np.asarray(total - total.mean(axis=1, keepdims=True))
