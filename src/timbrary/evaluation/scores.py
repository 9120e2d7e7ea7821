"""Turn answers into scores. All are fractions, pooled over the splits."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from timbrary.arrays import Flags, Floats, Labels
from timbrary.evaluation.protocols import Protocol
from timbrary.evaluation.trials import Answers

MOST_CLASSES_IN_A_MATRIX = 64  # a larger one cannot be read, and is shown as a list


@dataclass(frozen=True)
class Scores:
    protocol: str
    accuracy: float
    interval: tuple[float, float]  # of the accuracy, at 95%
    balanced_accuracy: float  # the mean of the recalls
    calibration_error: float
    recall: dict[str, float | None]  # None for a class that was never held out
    confusion: dict[str, dict[str, int]]  # for each true class, how often each answer was given
    notes: list[str]

    def confusions(self, most: int) -> list[tuple[str, str, int]]:
        """The commonest mistakes: the true class, the answer, and how often."""
        mistakes = [
            (truth, answer, times)
            for truth, answers in self.confusion.items()
            for answer, times in answers.items()
            if answer != truth
        ]
        return sorted(mistakes, key=lambda mistake: -mistake[2])[:most]


def score(answers: Answers, protocol: Protocol) -> Scores:
    confusion: dict[str, dict[str, int]] = {name: {} for name in answers.classes}
    pairs = Counter(zip(answers.truth.tolist(), answers.predicted.tolist(), strict=True))
    for (truth, answer), times in sorted(pairs.items()):
        confusion[answers.classes[truth]][answers.classes[answer]] = times
    recall = {
        name: row.get(name, 0) / sum(row.values()) if row else None
        for name, row in confusion.items()
    }
    is_right = answers.truth == answers.predicted
    clusters = answers.rows if protocol.groups is None else protocol.groups[answers.rows]
    return Scores(
        protocol.summary,
        float(is_right.mean()),
        interval(is_right, clusters, len(np.unique(answers.rows))),
        float(np.mean([share for share in recall.values() if share is not None])),
        calibration_error(answers.confidence, is_right),
        recall,
        confusion,
        protocol.notes + answers.notes,
    )


def calibration_error(confidences: Floats, is_right: Flags) -> float:
    """How far confidence lies from accuracy, on average over ten bins of confidence."""
    bins = np.minimum(10 * confidences, 9).astype(int)
    return float(np.abs(np.bincount(bins, confidences - is_right)).sum() / len(bins))


def interval(is_right: Flags, clusters: Labels, sounds: int) -> tuple[float, float]:
    """Wilson's 95% interval, for as many independent answers as would vary this much.

    Answers in one cluster, such as a drum kit or one sound's repeated tests, tend to agree.
    """
    from scipy.special import stdtrit

    accuracy, cluster_of = is_right.mean(), np.unique(clusters, return_inverse=True)[1]
    surpluses = np.bincount(cluster_of, is_right - accuracy)
    freedom = max(1, len(surpluses) - 1)
    variance = len(surpluses) / freedom * np.square(surpluses).sum() / len(is_right) ** 2
    spread = accuracy * (1 - accuracy)
    n = spread / variance if variance * sounds > spread else sounds
    doubt = stdtrit(freedom, 0.975) ** 2 / n
    middle, half = accuracy + doubt / 2, np.sqrt(doubt * (spread + doubt / 4))
    low, high = np.clip([middle - half, middle + half] / (1 + doubt), 0, 1)
    return float(min(low, accuracy)), float(max(high, accuracy))
