"""Calibration, parents and "unknown": `python benchmarks/trust.py CORPORA`."""

import sys
from pathlib import Path

import numpy as np
from scoring import Task, column

from timbrary import DescriptorExtractor, SoundClassifier
from timbrary.evaluation.scores import calibration_error
from timbrary.learn.answers import Tree
from timbrary.learn.territory import Territory

TASKS = ("park12", "cuidado16", "libraries", "drums", "esc10", "patches")
FOREIGN = [("drums", "libraries"), ("libraries", "drums"), ("cuidado16", "drums")]


def held_out_probabilities(X, y, folds):
    found = np.empty((len(X), len(set(y))))
    for fold in set(folds):
        test = folds == fold
        found[test] = SoundClassifier().fit(X[~test], y[~test]).predict_proba(X[test])
    return found


def calibration(name, X, task):
    found = held_out_probabilities(X, task.labels, task.folds)
    is_right = np.unique(task.labels)[found.argmax(axis=1)] == task.labels
    confidence, error = found.max(axis=1).mean(), calibration_error(found.max(axis=1), is_right)
    print(f"{name}: {is_right.mean():.1%} right, {confidence:.1%} confident, error {error:.3f}")


def parents(X, task, families):
    y = np.array([f"{families[label]}/{label}" for label in task.labels])
    found, tree = held_out_probabilities(X, y, task.folds), Tree(np.unique(y))
    answers = np.array(tree.nodes)[tree.choose(found)[0]]
    is_parent, is_right = ~np.isin(answers, y), np.strings.startswith(y, answers)
    is_leaf_right = np.unique(y)[found.argmax(axis=1)] == y
    print(
        f"libraries: {is_parent.mean():.1%} of answers are families, and "
        f"{is_right[is_parent].mean():.1%} of those are right, where the likeliest instrument "
        f"is right in {is_leaf_right[is_parent].mean():.1%}"
    )


def unknown(title, X, task, foreign):
    kept, rejected = np.empty(len(X), bool), []
    for fold in set(task.folds):
        test = task.folds == fold
        territory = Territory.fit(X[~test], task.labels[~test])
        kept[test] = territory.holds(X[test])
        rejected.append(1 - territory.holds(foreign).mean())
    whole = 1 - Territory.fit(X, task.labels).holds(foreign).mean()
    print(
        f"{title}: keeps {kept.mean():.1%} of the fold left out, and rejects "
        f"{np.mean(rejected):.1%} of the foreign sounds ({whole:.1%} if trained on every fold)"
    )


if __name__ == "__main__":
    tasks = {name: Task.read(Path(sys.argv[1], f"{name}.csv")) for name in TASKS}
    X = {name: DescriptorExtractor(n_jobs=-1).transform(task.paths) for name, task in tasks.items()}
    for name in TASKS:
        calibration(name, X[name], tasks[name])
    manifest = Path(sys.argv[1], "manifest.csv")
    families = dict(zip(column(manifest, "instrument"), column(manifest, "family"), strict=True))
    parents(X["libraries"], tasks["libraries"], families)
    for own, other in FOREIGN:
        unknown(f"{own} against {other}", X[own], tasks[own], X[other])
