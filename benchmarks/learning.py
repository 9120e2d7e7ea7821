"""Time the learning methods: `python benchmarks/learning.py CORPORA`.

First beside scikit-learn on cuidado16, then each method on 50,000 examples. Those are the task's
rows blended in pairs, and their classes are paths of two steps. This needs a Unix.
"""

import resource
import sys
import time
import timeit
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from scoring import Task, column
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_selection import mutual_info_classif
from sklearn.impute import SimpleImputer

from timbrary import DescriptorExtractor, SoundClassifier
from timbrary.learn import MutualInformationSelector
from timbrary.learn.methods import METHODS, Method

EXAMPLES = 50_000


def compare(title, ours, theirs, X, y):
    """On one matrix, whose gaps are filled because scikit-learn's methods refuse them."""
    X = SimpleImputer().fit_transform(X)
    times = [min(timeit.repeat(partial(fit, X, y), number=1, repeat=7)) for fit in (ours, theirs)]
    print(
        f"{title}, {X.shape[1]} columns: {1000 * times[0]:.1f} ms against "
        f"{1000 * times[1]:.1f} ms, {times[1] / times[0]:.1f} times as fast"
    )


def fit_many(name, X, y):
    random = np.random.default_rng(0)
    rows = random.integers(len(X), size=EXAMPLES)
    # Each row is blended with one of any class, which leaves errors for NCC to cluster.
    many, blend = X[rows], random.uniform(0, 0.6, (EXAMPLES, 1))
    many += blend * (X[random.permutation(rows)] - many)
    start = time.perf_counter()
    Method.named(name).fit(many, y[rows]).log_probabilities(many)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return time.perf_counter() - start, peak / (1e6 if sys.platform == "darwin" else 1e3)


def measure(file):
    task = Task.read(file)
    sets = {
        name: DescriptorExtractor(name, n_jobs=-1).transform(task.paths)
        for name in ("cuidado", "park", "timbre")
    }
    for name in ("cuidado", "timbre"):
        selector = MutualInformationSelector().fit
        compare("Mutual information", selector, mutual_info_classif, sets[name], task.labels)
    peer = LinearDiscriminantAnalysis(solver="lsqr", shrinkage="auto").fit
    compare("The default fit", SoundClassifier().fit, peer, sets["timbre"], task.labels)

    paths = np.strings.add(np.strings.add(column(file, "family"), "/"), task.labels)
    for name, usual in METHODS.items():
        for set_name in dict.fromkeys([usual, "timbre"]):
            with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
                seconds, megabytes = fresh.submit(fit_many, name, sets[set_name], paths).result()
            print(f"{name} on {set_name}: {seconds:.1f} s, {megabytes:.0f} MB", flush=True)


if __name__ == "__main__":
    measure(Path(sys.argv[1], "cuidado16.csv"))
