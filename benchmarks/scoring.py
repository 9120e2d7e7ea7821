"""The three ways a task file is scored, for the peers and for Timbrary alike."""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.base import clone
from sklearn.metrics import balanced_accuracy_score


@dataclass
class Task:
    paths: np.ndarray
    labels: np.ndarray
    groups: np.ndarray
    folds: np.ndarray

    @classmethod
    def read(cls, file):
        paths = [str(Path(file).parent / path) for path in column(file, "path")]
        return cls(np.array(paths), *(column(file, name) for name in ("label", "group", "fold")))


def column(file, name):
    with open(file, newline="", encoding="utf-8") as text:
        return np.array([row[name] for row in csv.DictReader(text)])


def cross_validated(model, features, task):
    """Mean recall per class over the pooled predictions, each fold left out in turn."""
    predicted = np.empty_like(task.labels)
    for fold in np.unique(task.folds):
        test = task.folds == fold
        predicted[test] = (
            clone(model).fit(features[~test], task.labels[~test]).predict(features[test])
        )
    return balanced_accuracy_score(task.labels, predicted)


def few_shot(model, features, task, shots=5, draws=20):
    """Mean recall per class from `shots` examples a class, tested on groups that gave none."""
    random, scores = np.random.RandomState(0), []
    for _ in range(draws):
        names = np.unique(task.groups)
        pool = np.isin(task.groups, random.permutation(names)[: (len(names) + 1) // 2])
        members = [np.flatnonzero(pool & (task.labels == c)) for c in np.unique(task.labels)]
        train = np.concatenate([random.permutation(m)[:shots] for m in members])
        test = ~pool & np.isin(task.labels, task.labels[train])
        predicted = clone(model).fit(features[train], task.labels[train]).predict(features[test])
        truth = task.labels[test]
        scores.append(np.mean([(predicted[truth == c] == c).mean() for c in np.unique(truth)]))
    return float(np.mean(scores))


def precision_at_5(vectors, task):
    """Share of the five nearest sounds from other groups that have the query's label."""
    if not np.isfinite(vectors).all():
        raise ValueError("similarity vectors must be finite")
    squares = (vectors**2).sum(1)
    distances = squares[None] - 2 * vectors @ vectors.T
    distances[task.groups[:, None] == task.groups] = np.inf
    nearest = np.argsort(distances, axis=1)[:, :5]
    return float((task.labels[nearest] == task.labels[:, None]).mean())
