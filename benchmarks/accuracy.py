"""Score the default model on task files: `python benchmarks/accuracy.py TASK.csv ...`."""

import sys
from pathlib import Path

import numpy as np
from scoring import Task, cross_validated, few_shot, precision_at_5

from timbrary import DescriptorExtractor, SimilaritySpace, SoundClassifier


def scores(task):
    features = DescriptorExtractor(n_jobs=-1).transform(task.paths)
    return (
        cross_validated(SoundClassifier(), features, task),
        few_shot(SoundClassifier(), features, task),
        precision_at_5(SimilaritySpace().fit_transform(features), task),
    )


if __name__ == "__main__":
    print("task all-examples five-examples precision@5")
    rows = []
    for file in sys.argv[1:]:
        rows.append(scores(Task.read(file)))
        print(Path(file).stem, *(f"{100 * score:.1f}" for score in rows[-1]), flush=True)
    print("mean", *(f"{100 * score:.1f}" for score in np.mean(rows, axis=0)))
