"""The fundamental of each frame, from its spectral peaks.

The strongest peak is taken to be some harmonic n. Each candidate f/n is scored by the
autocorrelation that the peaks alone would have at its period. Subharmonics of the answer score as
well as it does, so the highest candidate that comes close to the best score wins.
"""

from dataclasses import dataclass

import numpy as np

from timbrary.arrays import Floats, Integers
from timbrary.descriptors.front.peaks import Peaks
from timbrary.kernels import kernel

LOWEST_PITCH, HIGHEST_PITCH = 26.0, 4700.0  # a little beyond A0 and C#8
_CANDIDATES = 24
_MARGIN = 0.18  # how far below the best score a higher candidate may fall and still win
_LOYALTY = 0.2  # the same, for a candidate at the pitch of the sound as a whole
_LEAST_CLARITY = 0.35  # share of a frame's energy that must repeat at the period
_LEAST_PITCHED = 0.25  # share of a sound that must be pitched for it to have a pitch


@dataclass(frozen=True)
class Pitch:
    track: Floats  # Hz, NaN in unpitched frames
    clarity: Floats  # share of each frame's energy that repeats at its best period
    overall: float  # Hz, or NaN


def find_pitch(peaks: Peaks, energy: Floats, weights: Floats) -> Pitch:
    """`energy` is each frame's whole energy, on the scale of the peaks' amplitudes."""
    anchors, scores = _score_candidates(peaks.frequencies, peaks.amplitudes)

    def decide(expected: float) -> Pitch:
        track, clarity = _choose(
            peaks.frequencies, peaks.amplitudes, anchors, scores, energy, weights, expected
        )
        return Pitch(track, clarity, _overall(track, track.argsort(), weights, clarity))

    return decide(decide(np.nan).overall)


@kernel
def _overall(track: Floats, order: Integers, weights: Floats, clarity: Floats) -> float:
    """The weighted median of the pitched frames, which come first in `order`."""
    total = pitched = remaining = 0.0
    for m in range(len(track)):
        total += weights[m]
        if track[m] > 0:
            pitched += weights[m]
            remaining += weights[m] * clarity[m] / 2
    if pitched > _LEAST_PITCHED * total:
        for m in order:
            remaining -= weights[m] * clarity[m]
            if remaining <= 0:
                return float(track[m])
    return np.nan


@kernel
def _fit(ratio: np.float32) -> np.float32:
    """Close to cos(2π ratio): 1 on a harmonic and -1 midway. Rumble below the first counts 0."""
    miss = np.float32(2) * abs(ratio - np.rint(ratio))
    cosine = np.float32(1) + miss * miss * (np.float32(4) * miss - np.float32(6))
    return cosine if ratio > 0.5 else np.float32(0)


@kernel
def _score_candidates(frequencies: Floats, amplitudes: Floats) -> tuple[Floats, Floats]:
    anchors = np.zeros(len(frequencies))
    scores = np.empty((len(frequencies), _CANDIDATES), np.float32)
    weights = np.empty(frequencies.shape[1], np.float32)
    for m in range(len(frequencies)):
        total, strongest = np.float32(0), np.float32(0)
        for i in range(len(weights)):
            # Rumble is often the strongest thing in a quiet recording.
            frequency = frequencies[m, i]
            weights[i] = amplitudes[m, i] * frequency / (frequency + 100)
            total += weights[i]
            if weights[i] > strongest and frequency >= LOWEST_PITCH:
                strongest, anchors[m] = weights[i], frequency
        for n in range(_CANDIDATES):
            scores[m, n] = -1
            candidate = anchors[m] / (n + 1)
            if LOWEST_PITCH <= candidate <= HIGHEST_PITCH:
                period, score = np.float32(1 / candidate), np.float32(0)
                for i in range(len(weights)):
                    score += weights[i] * _fit(frequencies[m, i] * period)
                scores[m, n] = score / total
    return anchors, scores


@kernel
def _choose(
    frequencies: Floats,
    amplitudes: Floats,
    anchors: Floats,
    scores: Floats,
    energy: Floats,
    weights: Floats,
    expected: float,
) -> tuple[Floats, Floats]:
    """Each frame's fundamental, and its clarity."""
    track, clarity = np.empty(len(anchors)), np.empty(len(anchors))
    for m in range(len(anchors)):
        track[m], clarity[m] = np.nan, 0.0 if energy[m] > 0 else np.nan
        best = np.float32(0)
        for score in scores[m]:
            best = max(best, score)
        if best <= 0:
            continue
        number = 1
        while scores[m, number - 1] < max(0.0, best - _MARGIN):
            number += 1
        usual = np.rint(anchors[m] / expected)
        is_near = 1 <= usual <= _CANDIDATES and abs(anchors[m] / usual / expected - 1) < 0.04
        if is_near and usual <= 2 * number and scores[m, int(usual) - 1] >= best - _LOYALTY:
            number = int(usual)

        period = np.float32(number / anchors[m])
        repeating = total = moment = np.float32(0)
        for i in range(frequencies.shape[1]):
            ratio = frequencies[m, i] * period
            power, fit = amplitudes[m, i] * amplitudes[m, i], _fit(ratio)
            harmonic = max(np.float32(1), np.rint(ratio))
            # Low harmonics count most, since those of a stiff string run sharp.
            weight = power / harmonic if fit > 0.5 else np.float32(0)
            repeating += power * fit
            total += weight
            moment += weight * frequencies[m, i] / harmonic
        clarity[m] += min(1.0, max(0.0, repeating / 2 / energy[m]))
        if clarity[m] >= _LEAST_CLARITY and weights[m] > 0:
            track[m] = moment / total
    return track, clarity
