"""Learning from few labels: `python benchmarks/teaching.py CORPORA`.

Scores are per cent. Models are tested on groups that gave them no example.
"""

import sys
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import patch

import numpy as np
from scoring import Task, few_shot
from sklearn.cluster import KMeans

from timbrary import DescriptorExtractor, SimilaritySpace, SoundClassifier
from timbrary.learn import RBFNetwork
from timbrary.learn.detector import REST, Detector
from timbrary.learn.suggestions import margins, suggest

TASKS = ("cuidado16", "libraries", "drums", "esc10", "patches")
DRAWS = 10
MACHINES = ("ElectricEmpireKit", "HardElectro1", "TR808EmulationKit")


def recall(truth, answers):
    return np.mean([np.mean(answers[truth == label] == label) for label in np.unique(truth)])


def split(task, random):
    """Two thirds of the groups to take examples from, and the rest to test on."""
    groups = np.unique(task.groups)
    pool = np.isin(task.groups, random.permutation(groups)[: 2 * len(groups) // 3])
    return np.flatnonzero(pool), np.flatnonzero(~pool & np.isin(task.labels, task.labels[pool]))


def examples(labels, pool, each, random):
    members = (pool[labels[pool] == label] for label in np.unique(labels[pool]))
    return np.concatenate([random.permutation(rows)[:each] for rows in members])


def with_suggestions(X, task, seed, is_random):
    """From one example a class to five on average, in eight rounds."""
    random, y = np.random.default_rng(seed), task.labels
    pool, test = split(task, random)
    points, taught = SimilaritySpace().fit(X[pool]).transform(X), examples(y, pool, 1, random)
    count = len(taught) // 2
    for _ in range(8):
        left = np.setdiff1d(pool, taught)
        closeness = margins(SoundClassifier().fit(X[taught], y[taught]).predict_log_proba(X[left]))
        chosen = suggest(closeness, points[left].__getitem__, count)
        taught = np.r_[taught, random.permutation(left)[:count] if is_random else left[chosen]]
    return recall(y[test], SoundClassifier().fit(X[taught], y[taught]).predict(X[test]))


def single_class(X, labels, count):
    """Precision and recall among the library's other sounds, on average over the classes."""
    random, scores = np.random.default_rng(0), []
    for label in np.unique(labels).repeat(3):
        y = np.full(len(X), REST, labels.dtype)
        y[random.permutation(np.flatnonzero(labels == label))[:count]] = label
        is_found = Detector.fit(X, y).log_probabilities(X[y == REST]).argmax(axis=1) == 1
        is_true = labels[y == REST] == label
        hits = np.sum(is_found & is_true)
        scores.append((hits / max(1, is_found.sum()), hits / is_true.sum()))
    return np.mean(scores, axis=0)


def one_kind(points, members):
    return members, np.unique(members)


def two_means(points, members):
    kinds = 2 * members
    for member in np.flatnonzero(np.bincount(members) > 1):
        rows = members == member
        kinds[rows] += KMeans(2, n_init=1, random_state=0).fit_predict(points[rows])
    used, kinds = np.unique(kinds, return_inverse=True)
    return kinds, used // 2


WAYS = {
    "one centroid a class": (SoundClassifier, one_kind),
    "two by k-means": (SoundClassifier, two_means),
    "spawned, as in auto": (SoundClassifier, None),
    "RBFNetwork": (RBFNetwork, None),
}


def merged(model, X, task, kinds, seed):
    """Each class is made of `kinds` of the task's, drawn at random, with five examples of each."""
    random = np.random.default_rng(seed)
    members = np.unique(task.labels, return_inverse=True)[1]
    y = (random.permutation(members.max() + 1) % ((members.max() + 1) // kinds))[members]
    pool, test = split(task, random)
    taught = examples(task.labels, pool, 5, random)
    return recall(y[test], model().fit(X[taught], y[taught]).predict(X[test]))


def kicks(model, X, task):
    """Recall of the drum machines' kicks and of the others, with each kit left out in turn."""
    answers = np.empty_like(task.labels)
    for fold in np.unique(task.folds):
        test = task.folds == fold
        answers[test] = model().fit(X[~test], task.labels[~test]).predict(X[test])
    is_kick, is_machine = task.labels == "kick", np.isin(task.folds, MACHINES)
    return [np.mean(answers[is_kick & rows] == "kick") for rows in (is_machine, ~is_machine)]


def show(title, scores):
    print(f"{title}:", *(f"{100 * score:.1f}" for score in scores), flush=True)


if __name__ == "__main__":
    tasks = [Task.read(Path(sys.argv[1], f"{name}.csv")) for name in TASKS]
    data = [(DescriptorExtractor(n_jobs=-1).transform(task.paths), task) for task in tasks]
    print(*TASKS)
    show("one example a class", [few_shot(SoundClassifier(), *each, shots=1) for each in data])
    for title, is_random in (("random labels", True), ("suggested labels", False)):
        draws = [[with_suggestions(*each, n, is_random) for each in data] for n in range(DRAWS)]
        show(title, np.mean(draws, axis=0))
    for title, (model, finder) in WAYS.items():
        with patch("timbrary.learn.prototypes.find_kinds", finder) if finder else nullcontext():
            for kinds in (1, 3):
                draws = [[merged(model, *each, kinds, n) for each in data] for n in range(DRAWS)]
                show(f"{kinds} kinds a class, {title}", np.mean(draws, axis=0))
            show(f"machine and other kicks, {title}", kicks(model, *data[TASKS.index("drums")]))
    mixed = [data[TASKS.index(name)] for name in ("cuidado16", "drums", "esc10")]
    X, labels = np.vstack([X for X, _ in mixed]), np.concatenate([t.labels for _, t in mixed])
    for count in (1, 3, 10):
        show(f"a single class from {count}, precision and recall", single_class(X, labels, count))
